"""The ops of the vector dialect."""
