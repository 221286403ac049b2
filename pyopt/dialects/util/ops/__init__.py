"""The ops of the util dialect."""
