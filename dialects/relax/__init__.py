"""The `relax` dialect: TVM's graph IR, whose types have symbolic dims and virtual devices.

`PermuteDimsOp` is an op's class, and `permute_dims` its builder; see `__init__.pyi`.
"""

from edgeir.dialects.core.builder import exports_of
from edgeir.dialects.relax.dialect import Relax as Relax
from edgeir.dialects.relax.ops.attention import attention as attention
from edgeir.dialects.relax.ops.attention import attention_var_len as attention_var_len
from edgeir.dialects.relax.ops.builder import RelaxBuilder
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

globals().update(exports_of(Relax, RelaxBuilder))
