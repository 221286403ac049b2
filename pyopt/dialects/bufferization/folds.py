"""The folds of the bufferization dialect."""
