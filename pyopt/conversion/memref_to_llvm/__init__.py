"""Lowers the memref dialect to llvm. Subviews and reshapes must have been expanded."""
