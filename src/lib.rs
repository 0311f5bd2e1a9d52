//! Mutation testing for architecture rules. This library serves the `archmutant` command; it is not a stable API.

pub mod audit;
pub mod catalog;
pub mod checker;
pub mod cli;
pub mod discover;
pub mod domain;
pub mod lab;
pub mod plan;
pub mod project;
pub mod report;
pub mod review;
pub mod scratch;
pub mod survey;
