"""A small shop in three layers."""
