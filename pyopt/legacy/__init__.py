"""The spellings of 2021 and 2023, translated on reading and on printing."""

AUTO = "auto"
CURRENT = "current"
YEAR_2023 = "2023"  # Read, but printed as CURRENT.
LLVM_14 = "llvm14"
DECEMBER_2021 = "2021-12"
SEPTEMBER_2021 = "2021-09"  # Also stands for LLVM 13.

OLD_ERAS = (LLVM_14, DECEMBER_2021, SEPTEMBER_2021)
ERAS = (CURRENT, YEAR_2023, *OLD_ERAS)  # Newest first.
PRINT_SYNTAXES = (AUTO, CURRENT, *OLD_ERAS)
