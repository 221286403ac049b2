"""Making, splitting and simplifying loops."""
