cimport cython

cdef class Native:
    pass

cdef class Value(Native):
    cdef public object type
    cdef public Operation op
    cdef public Py_ssize_t index
    cdef public dict[Operation, cython.py_int] users

cdef class BlockArgument(Value):
    cdef public Block block
    cdef public object location

@cython.trashcan(True)
cdef class Operation:
    cdef public list[Value] operands, results
    cdef public dict attributes
    cdef public object regions, successors, segments, loc
    cdef public Block parent
    cdef public Operation prev, next
    cdef public double order

    cpdef _assemble(
        self, list[Value] operands, result_types, dict attributes, regions, successors, tuple[cython.py_int, ...] segments
    )
    cpdef replace_operand(self, Value old, Value new)
    cpdef detach(self)
    cpdef list[Operation] walk(self)
    cpdef list[Operation] children(self)

@cython.trashcan(True)
cdef class Block:
    cdef public list[BlockArgument] arguments
    cdef public dict users
    cdef public Operation first, last
    cdef public Region parent
    cdef public Block prev, next
    cdef bint _numbered

    cpdef Operation insert(self, Operation op, Operation before)

cdef class Region:
    cdef public Block first, last
    cdef public Operation parent

    cpdef list[Operation] walk(self)

cdef _drop_user(dict[Operation, cython.py_int] users, Operation op)
