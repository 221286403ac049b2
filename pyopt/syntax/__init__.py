"""The parser and the printer."""

from pyopt.syntax.actions.table import dialect_action
from pyopt.syntax.directives import Directive, Draft, directive
from pyopt.syntax.lexer import Token
from pyopt.syntax.parser import Parser
from pyopt.syntax.printer import Printer, PrintOptions, print_op
from pyopt.syntax.scopes import Argument

__all__ = [
    "Argument",
    "Directive",
    "Draft",
    "Parser",
    "PrintOptions",
    "Printer",
    "Token",
    "dialect_action",
    "directive",
    "print_op",
]
