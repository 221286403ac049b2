"""The folds of the vector dialect."""
