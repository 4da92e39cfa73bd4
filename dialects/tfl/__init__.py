"""The `tfl` dialect: TensorFlow Lite's operators, in Google's spelling.

`TransposeOp` is an op's class, and `transpose` its builder. Both come from the op's definition;
`__init__.pyi`, which is generated, spells them out for editors and type checkers.
"""

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, exports_of, modules_of, ops_in
from edgeir.dialects.tfl.companions.stablehlo import composite as composite
from edgeir.dialects.tfl.companions.tf import if_ as if_
from edgeir.dialects.tfl.ops.base import HasActivation as HasActivation
from edgeir.dialects.tfl.ops.base import PureOp as PureOp
from edgeir.dialects.tfl.ops.base import TflOp as TflOp
from edgeir.dialects.tfl.ops.base import activation_of as activation_of
from edgeir.dialects.tfl.ops.binary import BinaryOp as BinaryOp
from edgeir.dialects.tfl.ops.comparison import ComparisonOp as ComparisonOp
from edgeir.dialects.tfl.ops.constants import const as const
from edgeir.dialects.tfl.ops.control_flow import while_ as while_
from edgeir.dialects.tfl.ops.convolution import ConvolutionOp as ConvolutionOp
from edgeir.dialects.tfl.ops.pooling import Pool2DOp as Pool2DOp
from edgeir.dialects.tfl.ops.reduction import ReductionOp as ReductionOp
from edgeir.dialects.tfl.ops.rules import UnaryOp as UnaryOp
from edgeir.dialects.tfl.ops.window import WindowOp as WindowOp

_FAMILIES = modules_of(f"{__name__}.ops")
TFL = Dialect("tfl", ops_in(*_FAMILIES), attributes_in(*_FAMILIES))

globals().update(exports_of(TFL))
