"""What the tensor, memref and linalg dialects share. It is not a dialect itself."""
