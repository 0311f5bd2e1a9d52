pub mod form;
pub mod lang;
