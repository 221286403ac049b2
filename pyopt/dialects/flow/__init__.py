"""The flow dialect of IREE, as far as it appears before dispatches are formed."""
