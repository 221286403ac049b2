import shutil

import pytest

from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.posix_regex import compile_posix
from pyopt.support.strings import quote

MATCHES = [
    ("[[:alpha:]]+", "word", "w0rd"),
    ("[^[:digit:][:space:]]", "a", "1"),
    ("[[:punct:]x-z]+", "[y]", "a"),
    (r"\d", "d", "1"),
    (r"[\d]+", "\\d", "1"),
    ("[]a]+", "]a", "b"),
    ("[^]]", "a", "]"),
    ("[a&&b~~-]+", "&~-", "c"),
    ("[[a]+", "[a", "]"),
    ("[[.-.][=a=]]+", "-a", "."),
    ("a{2,3}b", "aab", "ab"),
    ("a{,2}b", "a{,2}b", "ab"),
    (r"(a|b)c\.", "bc.", "bcd"),
    ("[[:<:]]a[[:>:]].*", "a b", "ab"),
]
INVALID = ["(?:a)", "a*?", "*a", "[a", "[[:word:]]", "(a", "a|", "[z-a]", "a{3,1}b", "a{1b"]


@pytest.mark.parametrize(("expression", "fits", "differs"), MATCHES)
def test_an_expression_has_its_posix_meaning(expression, fits, differs):
    assert compile_posix(expression).fullmatch(fits)
    assert not compile_posix(expression).fullmatch(differs)


@pytest.mark.parametrize("expression", INVALID)
def test_an_invalid_expression_is_refused(expression):
    with pytest.raises(InvalidValueError, match="invalid regex"):
        compile_posix(f"({expression})")


@pytest.mark.parametrize("tool", [name for name in ("pyopt", "mlir-opt-22") if shutil.which(name)])
def test_expectations_use_them(run_command, tool):
    def status(*cases):
        parts = [
            f"func.func @f() {{\n// expected-error-re @+1 {{{{op '{{{{{expression}}}}}' does}}}}\n"
            f"func.call @{quote(name)}() : () -> ()\nreturn }}\n"
            for expression, name in cases
        ]
        flags = "--verify-diagnostics", "--split-input-file"
        run = run_command(tool, *flags, stdin="// -----\n".join(parts))
        return (
            run.returncode,
            run.stderr.count("was not produced"),
            run.stderr.count("invalid regex"),
        )

    assert status(*[(expression, fits) for expression, fits, _ in MATCHES]) == (0, 0, 0)
    assert status(*[(text, differs) for text, _, differs in MATCHES]) == (1, len(MATCHES), 0)
    assert status(*[(expression, "a") for expression in INVALID])[::2] == (1, len(INVALID))
