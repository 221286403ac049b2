"""Runs IR on NumPy. It shares no arithmetic with the folds, so it can check them."""
