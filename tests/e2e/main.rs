//! End-to-end tests: the built command, on copies of real projects.

mod support;

mod ci;
mod detection;
mod engine;
mod first_audit;
mod generated;
mod go;
mod holes;
mod java;
mod python;
mod reports;
mod rust;
mod typescript;
