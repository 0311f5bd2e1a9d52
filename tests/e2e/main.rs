//! End-to-end tests: the built command, on copies of real projects.

mod support;

// go

mod java;

mod python;

// rust

mod typescript;
