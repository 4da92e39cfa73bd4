"""Scaled dot-product attention, on tensors of (batch, sequence, heads, depth)."""

from abc import ABC
from typing import ClassVar, Literal, get_args

from xdsl.ir import SSAValue
from xdsl.irdl import irdl_op_definition, operand_def

from edgeir.dialects.core.builder import Operand, ResultType
from edgeir.dialects.relax.info import TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.builder import RelaxBuilder
from edgeir.dialects.relax.ops.rules import require_multiple, require_rank, require_same
from edgeir.dialects.relax.properties import FLOAT, INT, one_of
from edgeir.dialects.relax.struct_info import TENSOR

CausalMask = Literal["TopLeft", "BottomRight"]


class AnyAttentionOp(Operator, ABC):
    scale = FLOAT.optional()
    causal_mask = one_of(*get_args(CausalMask)).optional()
    window_size = INT.optional()

    def infer(
        self, query: TensorInfo, key: TensorInfo, value: TensorInfo, *_: TensorInfo
    ) -> TensorInfo:
        q, k, v = (spec.name for spec in self.operand_specs()[:3])
        require_rank(4, **{q: query, k: key, v: value})
        if query.dims is None or key.dims is None or value.dims is None:
            return TensorInfo(4, query.dtype)
        require_same("batch size", **{q: query.dims[0], k: key.dims[0], v: value.dims[0]})
        require_same("sequence length", **{k: key.dims[1], v: value.dims[1]})
        require_same("head depth", **{q: query.dims[3], k: key.dims[3]})
        for name, heads in (k, key.dims[2]), (v, value.dims[2]):
            require_multiple(query.dims[2], f"the heads of '{q}'", heads, f"those of '{name}'")
        return TensorInfo((*query.dims[:3], value.dims[3]), query.dtype)


@irdl_op_definition
class AttentionOp(AnyAttentionOp):
    """softmax(query @ key.T * scale) @ value for each head. Heads may share keys and values."""

    name = "relax.nn.attention"
    HAS_BUILDER: ClassVar[bool] = False

    query = operand_def(TENSOR)
    key = operand_def(TENSOR)
    value = operand_def(TENSOR)


@irdl_op_definition
class AttentionBiasOp(AnyAttentionOp):
    """Attention that adds a bias of (batch, heads, queries, keys) to the scores."""

    name = "relax.nn.attention_bias"

    query = operand_def(TENSOR)
    key = operand_def(TENSOR)
    value = operand_def(TENSOR)
    bias = operand_def(TENSOR)

    def infer(
        self, query: TensorInfo, key: TensorInfo, value: TensorInfo, *rest: TensorInfo
    ) -> TensorInfo:
        result, (bias,) = super().infer(query, key, value), rest
        require_rank(4, bias=bias)
        if bias.dims and query.dims:
            batch, length, heads, _ = query.dims
            sizes = {"batch size": batch, "count of heads": heads, "sequence length": length}
            for (what, size), dim in zip(sizes.items(), bias.dims, strict=False):
                require_same(what, query=size, bias=None if dim == 1 else dim)
        if bias.dims and key.dims:
            require_same("sequence length", key=key.dims[1], bias=bias.dims[3])
        return result


@irdl_op_definition
class AttentionVarLenOp(AnyAttentionOp):
    """Attention within each of the sequences that are packed into one."""

    name = "relax.nn.attention_var_len"
    HAS_BUILDER: ClassVar[bool] = False

    queries = operand_def(TENSOR)
    keys = operand_def(TENSOR)
    values = operand_def(TENSOR)
    seqstart_q = operand_def(TENSOR)
    seqstart_k = operand_def(TENSOR)
    max_seqlen_q = operand_def(TENSOR)
    max_seqlen_k = operand_def(TENSOR)


_build_plain, _build_biased, _build_packed = map(
    RelaxBuilder, (AttentionOp, AttentionBiasOp, AttentionVarLenOp)
)


def attention(
    query: Operand,
    key: Operand,
    value: Operand,
    bias: Operand | None = None,
    scale: float | None = None,
    causal_mask: CausalMask | None = None,
    window_size: int | None = None,
    *,
    result_type: ResultType = None,
) -> SSAValue:
    """Builds `relax.nn.attention`, or `relax.nn.attention_bias` if there is a bias."""
    build, biases = (_build_plain, []) if bias is None else (_build_biased, [bias])
    result: SSAValue = build(
        query, key, value, *biases, scale, causal_mask, window_size, result_type=result_type
    )
    return result


def attention_var_len(
    queries: Operand,
    keys: Operand,
    values: Operand,
    seqstart_q: Operand,
    max_seqlen_q: Operand,
    seqstart_k: Operand | None = None,
    max_seqlen_k: Operand | None = None,
    scale: float | None = None,
    causal_mask: CausalMask | None = None,
    window_size: int | None = None,
    *,
    result_type: ResultType = None,
) -> SSAValue:
    """Builds `relax.nn.attention_var_len`. By default the keys are packed like the queries."""
    starts = seqstart_q, seqstart_q if seqstart_k is None else seqstart_k
    lengths = max_seqlen_q, max_seqlen_q if max_seqlen_k is None else max_seqlen_k
    properties = scale, causal_mask, window_size
    result: SSAValue = _build_packed(
        queries, keys, values, *starts, *lengths, *properties, result_type=result_type
    )
    return result
