package shop.application;

import shop.domain.Order;
import shop.domain.Orders;

public class Checkout {
  private final Orders orders;

  public Checkout(Orders orders) {
    this.orders = orders;
  }

  public int place(Order order) {
    orders.save(order);
    return order.total();
  }
}
