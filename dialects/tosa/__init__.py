"""The `tosa` dialect: the ops of TOSA 1.0, as MLIR 22 spells them.

`Conv2DOp` is an op's class, and `conv2d` its builder; see `__init__.pyi`.
See the [specification](https://www.mlplatform.org/tosa/tosa_spec.html).
"""

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, exports_of, modules_of, ops_in
from edgeir.dialects.tosa import attributes
from edgeir.dialects.tosa.attributes import ShapeType as ShapeType
from edgeir.dialects.tosa.builder import TosaBuilder
from edgeir.dialects.tosa.ops.constants import const as const
from edgeir.dialects.tosa.ops.constants import const_shape as const_shape
from edgeir.dialects.tosa.ops.control_flow import cond_if as cond_if
from edgeir.dialects.tosa.ops.control_flow import while_loop as while_loop
from edgeir.dialects.tosa.ops.variables import variable as variable

TOSA = Dialect("tosa", ops_in(*modules_of(f"{__name__}.ops")), attributes_in(attributes))

globals().update(exports_of(TOSA, TosaBuilder))
