package shop.testing;

import shop.domain.Order;

public final class SampleOrders {
  private SampleOrders() {}

  public static Order threeBooks() {
    return new Order("books", 3, 12);
  }
}
