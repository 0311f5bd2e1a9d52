use crate::domain::order::{Order, Orders};

/// Stores the order and returns what is due.
pub fn checkout(order: Order, orders: &mut impl Orders) -> u32 {
    let due = order.total();
    orders.save(order);
    due
}
