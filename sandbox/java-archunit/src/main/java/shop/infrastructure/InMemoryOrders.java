package shop.infrastructure;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import shop.domain.Order;
import shop.domain.Orders;

public class InMemoryOrders implements Orders {
  private final Map<String, Order> byId = new HashMap<>();

  @Override
  public void save(Order order) {
    byId.put(order.id(), order);
  }

  @Override
  public Optional<Order> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }
}
