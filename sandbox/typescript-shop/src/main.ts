import { placeOrder } from "./application/place-order";
import { FileOrderRepository } from "./infrastructure/file-order-repository";

const orders = new FileOrderRepository("orders.jsonl");
const lines = [{ product: "tea", price: { cents: 450 }, quantity: 2 }];
console.log(placeOrder(orders, { id: "1", lines }));
