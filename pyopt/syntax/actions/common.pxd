from pyopt.syntax.lexer cimport Token
