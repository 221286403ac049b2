"""The pass manager, and thin named passes over `pyopt.transforms`."""
