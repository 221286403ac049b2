"""The util dialect of IREE: functions, globals and hints."""
