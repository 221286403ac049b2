"""Seeded programs and pipelines, with which pyopt checks itself."""
