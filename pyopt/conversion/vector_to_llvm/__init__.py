"""Lowers the vector dialect to llvm: first to simple vector ops, and then those."""
