"""Facts about a program, worked out from the interfaces alone."""
