package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import shop.application.Checkout;
import shop.infrastructure.InMemoryOrders;
import shop.testing.SampleOrders;

class CheckoutTest {
  @Test
  void charges_the_total() {
    assertEquals(36, new Checkout(new InMemoryOrders()).place(SampleOrders.threeBooks()));
  }
}
