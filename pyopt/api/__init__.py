"""The functions of the public API. Users reach them as `pyopt.NAME`."""
