//! The use cases.

pub mod checkout;
