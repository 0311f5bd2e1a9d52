//! End-to-end tests: the built command, on copies of real projects.

mod support;
