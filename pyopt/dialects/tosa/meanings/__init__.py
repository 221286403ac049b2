"""What the tosa ops compute, by their specification. It shares no arithmetic with the folds."""
