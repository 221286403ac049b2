"""What other dialects use of the gpu dialect, and its modules. Most of its ops are not known."""
