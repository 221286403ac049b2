"""The spellings of 2021 and 2023, translated on reading and on printing."""
