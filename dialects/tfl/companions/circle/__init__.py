"""The `circle` dialect: the operators that Samsung ONE's format adds to TFLite's.

`RmsNormOp` is an op's class, and `rms_norm` its builder; see `__init__.pyi`.
"""

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import exports_of, ops_in
from edgeir.dialects.tfl.companions.circle import formulas, opaque

Circle = Dialect("circle", ops_in(formulas, opaque))

globals().update(exports_of(Circle))
