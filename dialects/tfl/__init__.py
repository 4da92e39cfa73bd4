"""The `tfl` dialect: TensorFlow Lite's operators, in Google's spelling.

`TransposeOp` is an op's class, and `transpose` its builder. Both come from the op's definition;
`__init__.pyi`, which is generated, spells them out for editors and type checkers.
"""

from importlib import import_module

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, exports_of, ops_in
from edgeir.dialects.tfl.companions.stablehlo import composite as composite
from edgeir.dialects.tfl.companions.tf import if_ as if_
from edgeir.dialects.tfl.ops.constants import const as const
from edgeir.dialects.tfl.ops.control_flow import while_ as while_

_FAMILIES = [
    import_module(f"{__name__}.ops.{family}")
    for family in (
        "activation",
        "casting",
        "comparison",
        "constants",
        "control_flow",
        "convolution",
        "elementwise",
        "filling",
        "indexing",
        "joining",
        "lstm",
        "matmul",
        "opaque",
        "padding",
        "pooling",
        "quantization",
        "recurrent",
        "reduction",
        "reshaping",
        "resize",
        "slicing",
        "sparsity",
        "state",
        "suppression",
        "text_features",
    )
]

TFL = Dialect("tfl", ops_in(*_FAMILIES), attributes_in(*_FAMILIES))

globals().update(exports_of(TFL))
