"""The hal dialect of IREE, as far as the boundary of a program needs it."""
