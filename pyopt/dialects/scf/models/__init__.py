"""The answers of the scf dialect, a file for each interface."""
