from pyopt.syntax.driver cimport State
from pyopt.syntax.lexer cimport Token
from pyopt.syntax.scopes cimport Scopes

cdef class PhraseReader(Scopes):
    cdef public dict aliases, resources, distinct, dialect_state, _remembered
    cdef public object open_alias, implied_type, affine_variables, affine_operands
