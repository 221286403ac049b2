cdef class NoMatch:
    cdef public object reason

cdef class Pattern:
    cdef public object function, roots, label, benefit
