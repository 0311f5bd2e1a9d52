import type { Money } from "../domain/money";
import { total, type Order } from "../domain/order";
import type { OrderRepository } from "../domain/order-repository";

export function placeOrder(orders: OrderRepository, order: Order): Money {
  if (order.lines.length === 0) {
    throw new Error("An order needs at least one line.");
  }
  orders.save(order);
  return total(order);
}
