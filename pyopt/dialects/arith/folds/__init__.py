"""The folds of the arith dialect."""
