cdef dict _INSTANCES

cdef bint _is_large(item)
