"""One-shot bufferization: decide which operands need a copy, make those, then rewrite every op."""
