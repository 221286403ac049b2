from pyopt.ir.core cimport Block, Operation, Region, Value
from pyopt.syntax.driver cimport State
from pyopt.syntax.lexer cimport Token
from pyopt.syntax.phrases cimport PhraseReader
from pyopt.syntax.scopes cimport RegionScope

cdef class CustomForm:
    cdef public object name, build, default_dialect
    cdef public State state

cdef class Parser(PhraseReader):
    cdef public object op_name, op_token, default_dialect, repeats, given_locations
    cdef public object has_deferred_locations, may_keep_as_text, _region_arguments, _dictionary_start

    cpdef Operation parse_operation(self)
