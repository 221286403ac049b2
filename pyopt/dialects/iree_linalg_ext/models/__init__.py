"""The answers of the iree_linalg_ext dialect, a file for each interface."""
