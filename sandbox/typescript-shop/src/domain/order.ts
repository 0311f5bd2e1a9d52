import { sum, times, type Money } from "./money";

export interface OrderLine {
  readonly product: string;
  readonly price: Money;
  readonly quantity: number;
}

export interface Order {
  readonly id: string;
  readonly lines: readonly OrderLine[];
}

export function total(order: Order): Money {
  return sum(order.lines.map((line) => times(line.price, line.quantity)));
}
