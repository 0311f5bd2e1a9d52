import sqlite3

from shop.domain.order import Order

MAX_LINES = 100


class SqliteLedger:
    def __init__(self, path: str = ":memory:") -> None:
        self._connection = sqlite3.connect(path)
        self._connection.execute("CREATE TABLE IF NOT EXISTS sales (number, cents)")

    def record(self, order: Order) -> None:
        row = (order.number, order.total_cents())
        self._connection.execute("INSERT INTO sales VALUES (?, ?)", row)
