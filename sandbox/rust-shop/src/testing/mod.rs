//! Example data for tests. It is public so that `tests/` can use it.

use crate::domain::order::Order;

pub fn sample_order() -> Order {
    Order {
        prices: vec![250, 1200],
    }
}
