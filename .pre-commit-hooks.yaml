- id: pyopt-checks
  name: CHECK lines are fresh
  description: Fail if pyopt-update-checks would change a lit test.
  entry: pyopt-update-checks --check
  language: python
  files: \.mlir$
- id: pyopt-update-checks
  name: update CHECK lines
  description: Write the CHECK lines of lit tests from what their RUN lines print.
  entry: pyopt-update-checks
  language: python
  files: \.mlir$
