"""The answers of the tensor dialect, a file for each interface."""
