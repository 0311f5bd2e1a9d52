from shop.domain.order import Order


class MemoryLedger:
    def __init__(self) -> None:
        self.orders: list[Order] = []

    def record(self, order: Order) -> None:
        self.orders.append(order)
