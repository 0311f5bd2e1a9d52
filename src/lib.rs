pub mod catalog;
pub mod checker;
pub mod domain;
pub mod project;
