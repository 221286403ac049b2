"""One package for each dialect: `ops`, and beside it `folds` and `patterns`."""
