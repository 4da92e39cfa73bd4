"""The `ethosu` dialect: what Arm's Ethos-U NPU computes, and how it moves data.

`PoolingOp` is an op's class, and `pooling` its builder; see `__init__.pyi`.
"""

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import exports_of, ops_in
from edgeir.dialects.ethosu import compute, dma, elementwise, memory, windows
from edgeir.dialects.ethosu.memory import const as const

EthosU = Dialect("ethosu", ops_in(memory, dma, compute, windows, elementwise))

globals().update(exports_of(EthosU))
