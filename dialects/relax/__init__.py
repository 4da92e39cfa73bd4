"""The `relax` dialect: TVM's graph IR, whose types have symbolic dims and virtual devices.

`PermuteDimsOp` is an op's class, and `permute_dims` its builder; see `__init__.pyi`.
"""

from importlib import import_module

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, exports_of, ops_in
from edgeir.dialects.relax import options, struct_info
from edgeir.dialects.relax.builder import RelaxBuilder
from edgeir.dialects.relax.ops.attention import attention as attention
from edgeir.dialects.relax.ops.attention import attention_var_len as attention_var_len
from edgeir.dialects.relax.ops.calls import call as call
from edgeir.dialects.relax.ops.structure import const as const
from edgeir.dialects.relax.ops.structure import match_cast as match_cast
from edgeir.dialects.relax.struct_info import info_of as info_of
from edgeir.dialects.relax.struct_info import prim_type as prim_type
from edgeir.dialects.relax.struct_info import shape_type as shape_type
from edgeir.dialects.relax.struct_info import tensor_type as tensor_type
from edgeir.dialects.relax.struct_info import tuple_type as tuple_type
from edgeir.dialects.relax.symbolic import symbol as symbol
from edgeir.dialects.relax.tvm_bridge import from_tvm as from_tvm
from edgeir.dialects.relax.tvm_bridge import to_tvm as to_tvm

_FAMILIES = [
    import_module(f"{__name__}.ops.{family}")
    for family in (
        "structure",
        "calls",
        "activation",
        "attention",
        "binary",
        "broadcasting",
        "collectives",
        "convolution",
        "indexing",
        "joining",
        "losses",
        "normalization",
        "reduction",
        "resampling",
        "reshaping",
        "unary",
    )
]

Relax = Dialect("relax", ops_in(*_FAMILIES), attributes_in(struct_info, options))

globals().update(exports_of(Relax, RelaxBuilder))
