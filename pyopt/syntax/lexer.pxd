cimport cython

cdef int _BARE_ID, _VALUE, _INT, _PUNCTUATION
cdef dict _NAMES

cdef class Token:
    cdef public str text
    cdef public Py_ssize_t end

cdef class Lexer:
    cdef public str text, word
    cdef public Py_ssize_t position, end, word_end, _scanned_from
    cdef public int kind
    cdef public bint scans_by_hand
    cdef object _match

    cpdef scan(self)
    @cython.locals(start=Py_ssize_t, stop=Py_ssize_t, after=Py_ssize_t, kind=int, takes_dash=bint)
    cdef bint _scan_common_token(self)
    cpdef Token take(self)
