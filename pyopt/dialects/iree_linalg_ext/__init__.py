"""The iree_linalg_ext dialect."""
