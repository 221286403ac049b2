"""The quantized types. pyopt has none of the dialect's ops."""
