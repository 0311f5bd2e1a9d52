use shop::application::checkout::checkout;
use shop::infrastructure::database::Database;
use shop::testing::sample_order;

#[test]
fn checkout_stores_the_order_and_returns_its_total() {
    let mut database = Database::default();
    assert_eq!(checkout(sample_order(), &mut database), 1450);
    assert_eq!(database.rows.len(), 1);
}
