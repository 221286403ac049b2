"""The tosa ops."""
