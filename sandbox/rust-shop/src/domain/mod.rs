//! The business rules.

pub mod order;
