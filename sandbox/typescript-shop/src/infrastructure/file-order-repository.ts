import { appendFileSync } from "node:fs";
import type { Order } from "../domain/order";
import type { OrderRepository } from "../domain/order-repository";

export class FileOrderRepository implements OrderRepository {
  constructor(private readonly path: string) {}

  save(order: Order): void {
    appendFileSync(this.path, `${JSON.stringify(order)}\n`);
  }
}
