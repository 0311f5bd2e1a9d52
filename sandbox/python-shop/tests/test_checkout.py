import unittest

from shop.application.checkout import check_out
from shop.domain.order import Line, Order
from tests.fakes import MemoryLedger


class CheckoutTest(unittest.TestCase):
    def test_records_the_order_and_returns_its_total(self):
        order = Order("A1", (Line("tea", 2, 350),))
        ledger = MemoryLedger()
        self.assertEqual(check_out(order, ledger), 700)
        self.assertEqual(ledger.orders, [order])
