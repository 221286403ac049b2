"""Rewrites the complex dialect as arith and math ops on the two parts."""
