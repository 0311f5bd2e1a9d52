package shop.domain;

import java.util.Optional;

public interface Orders {
  void save(Order order);

  Optional<Order> find(String id);
}
