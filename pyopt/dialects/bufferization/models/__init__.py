"""The answers of the bufferization dialect, a file for each interface."""
