from shop.domain.ledger import Ledger
from shop.domain.order import Order


def check_out(order: Order, ledger: Ledger) -> int:
    if not order.lines:
        raise ValueError(f"order {order.number} is empty")
    ledger.record(order)
    return order.total_cents()
