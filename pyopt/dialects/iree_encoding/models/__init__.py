"""The answers of the iree_encoding dialect, a file for each interface."""
