from pyopt.ir.core cimport Region, Value
from pyopt.opdef.layout cimport Layout
from pyopt.syntax.directives cimport Draft
