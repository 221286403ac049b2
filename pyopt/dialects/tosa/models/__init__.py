"""The answers of the tosa ops to interfaces."""
