from pyopt.ir.core cimport Operation, Value
from pyopt.syntax.lexer cimport Token
from pyopt.opdef.fields cimport AttributeField, PartField, ValueField

cdef class Draft:
    cdef public object parser, kind
    cdef public dict parts, types, attributes
    cdef public Py_ssize_t child
