use crate::domain::order::{Order, Orders};

pub const MAX_ROWS: usize = 1000;

#[derive(Default)]
pub struct Database {
    pub rows: Vec<Order>,
}

impl Orders for Database {
    fn save(&mut self, order: Order) {
        assert!(self.rows.len() < MAX_ROWS, "the database is full");
        self.rows.push(order);
    }
}
