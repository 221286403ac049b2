"""The answers of the cf dialect, a file for each interface."""
