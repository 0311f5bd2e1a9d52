import type { Order } from "../src/domain/order";
import type { OrderRepository } from "../src/domain/order-repository";

export class FakeOrderRepository implements OrderRepository {
  readonly saved: Order[] = [];

  save(order: Order): void {
    this.saved.push(order);
  }
}
