export interface Money {
  readonly cents: number;
}

export function times(price: Money, quantity: number): Money {
  return { cents: price.cents * quantity };
}

export function sum(amounts: readonly Money[]): Money {
  return { cents: amounts.reduce((total, amount) => total + amount.cents, 0) };
}
