"""The ops of the memref dialect."""
