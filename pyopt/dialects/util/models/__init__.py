"""The dialect's answers to the interfaces, a file for each."""
