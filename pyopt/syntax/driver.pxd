cimport cython
from pyopt.syntax.lexer cimport Lexer, Token

cdef int _BY_LITERAL, _BY_PHRASE

cdef class Rule:
    cdef public object action, children, pick, symbol
    cdef public Py_ssize_t length
    cdef public bint passes_through

cdef class State:
    cdef public object _table, _number, detail, pattern, reader
    cdef public int entered
    cdef public bint accepts, is_complete
    cdef public dict[object, State] shifts, gotos
    cdef public dict[object, Rule] reductions
    cdef public list[State] contextual
    cdef public Rule default
    cdef public State sole_phrase

cdef class Driver(Lexer):
    cdef public object source
    cdef public Py_ssize_t depth
    cdef Rule _rule
    cdef list _starts

    @cython.locals(length=Py_ssize_t, rule=Rule, target=State)
    cpdef run(self, State state, str expected=*)
    cdef State _match_in_context(self, State state)
