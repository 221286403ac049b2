"""Lowerings from one dialect to others, each in a module or folder named X_to_Y."""
