import assert from "node:assert/strict";
import { test } from "node:test";
import { placeOrder } from "../src/application/place-order";
import { FakeOrderRepository } from "./fake-order-repository";

test("placing an order saves it and returns its total", () => {
  const orders = new FakeOrderRepository();
  const lines = [{ product: "tea", price: { cents: 450 }, quantity: 2 }];

  assert.deepEqual(placeOrder(orders, { id: "1", lines }), { cents: 900 });
  assert.equal(orders.saved.length, 1);
});
