from pyopt.ir.core cimport Block, Operation, Region
from pyopt.syntax.lexer cimport Token
