pub struct Order {
    pub prices: Vec<u32>,
}

impl Order {
    pub fn total(&self) -> u32 {
        self.prices.iter().sum()
    }
}

pub trait Orders {
    fn save(&mut self, order: Order);
}
