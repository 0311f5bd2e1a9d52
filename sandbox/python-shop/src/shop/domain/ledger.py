from typing import Protocol

from shop.domain.order import Order


class Ledger(Protocol):
    def record(self, order: Order) -> None: ...
