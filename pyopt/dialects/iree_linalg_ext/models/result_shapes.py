"""The result shapes of the iree_linalg_ext ops."""

from pyopt.dialects.iree_encoding.models.result_shapes import source_shape
from pyopt.dialects.iree_linalg_ext.ops import SetEncodingOp, UnsetEncodingOp
from pyopt.interfaces.result_shapes import ResultShapes
from pyopt.opdef.models import implements

implements(ResultShapes, SetEncodingOp, UnsetEncodingOp)(source_shape)
