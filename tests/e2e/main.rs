//! End-to-end tests: the built command, on copies of real projects.

mod support;

// go

// java

// python

// rust

// typescript
