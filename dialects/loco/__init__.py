"""The `loco` dialect: the canonical nodes of Samsung ONE's graph IR.

`TensorReduceOp` is an op's class, and `tensor_reduce` its builder; see `__init__.pyi`.
See the [upstream definitions](https://github.com/Samsung/ONE/blob/master/compiler/loco/include/loco/IR/Nodes.h).
"""

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, exports_of, ops_in
from edgeir.dialects.loco import codecs, domains, elementwise, linear, tensor, windows
from edgeir.dialects.loco.domains import BiasType as BiasType
from edgeir.dialects.loco.domains import DepthwiseFilterType as DepthwiseFilterType
from edgeir.dialects.loco.domains import FeatureType as FeatureType
from edgeir.dialects.loco.domains import FilterType as FilterType
from edgeir.dialects.loco.domains import MatrixType as MatrixType
from edgeir.dialects.loco.tensor import const_gen as const_gen

Loco = Dialect("loco", ops_in(tensor, codecs, elementwise, windows, linear), attributes_in(domains))

globals().update(exports_of(Loco))
