"""The ops of the llvm dialect."""
