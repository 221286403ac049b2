from pyopt.ir.core cimport Operation, Value
from pyopt.opdef.layout cimport Layout
from pyopt.opdef.fields cimport AttributeField, PartField, ValueField
