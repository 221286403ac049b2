"""The attributes of the gpu dialect that other dialects use. Its ops are not known."""
