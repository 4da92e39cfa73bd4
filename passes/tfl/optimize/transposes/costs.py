"""Which tensors may be transposed, and what a layout costs on LiteRT's default kernels."""

from typing import TypeGuard

from xdsl.dialects.builtin import IntegerType, f16, f32
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, IRNode, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import storage_of
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.shapes import element_of, permuted, shape_of, tensor_type
from edgeir.dialects.tfl.targets import XNNPACK
from edgeir.dialects.tfl.targets.litert import is_portable
from edgeir.passes.analysis.cost import CostModel
from edgeir.passes.rewrite.analyses import cached_analysis
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.permutations import Perm, is_identity, moves_data
from edgeir.passes.tfl.views import has_one_scale

_COSTS = CostModel(XNNPACK)
_STEPS_PER_NS = 1000
"""Costs are integers, so that the minimum cut is exact."""
_LEAST_OVERHEAD_NS, _OVERHEAD_SHARE = 500, 0.1


def has_plain_elements(value: SSAValue) -> bool:
    """Whether its elements are numbers that mean the same wherever they lie, and are not packed."""
    element = element_of(value)
    return has_one_scale(element) and is_unpacked(element)


def is_unpacked(element: Attribute) -> bool:
    storage = storage_of(element)
    if isinstance(storage, IntegerType):
        return storage.bitwidth in (1, 8, 16, 32, 64)
    return storage in (f16, f32)


def is_transposable(value: SSAValue) -> bool:
    shape = shape_of(value)
    if shape is None or 0 in shape or is_variable(value):
        return False
    return has_plain_elements(value) and is_portable("transpose", element_of(value), len(shape))


def is_plain_transpose(op: object) -> TypeGuard[tfl.TransposeOp]:
    """Whether it does nothing but permute axes, in a way that is known."""
    return (
        isinstance(op, tfl.TransposeOp)
        and (perm := op.permutation) is not None
        and is_transposable(op.input)
        and op.output.type == transposed_type(op.input, perm)
    )


def transposed_type(value: SSAValue, perm: Perm) -> Attribute:
    return tensor_type(element_of(value), permuted(shape_of(value), perm))


def _overheads(_: Operation) -> dict[IRNode, int]:
    return {}


def _overhead(value: SSAValue) -> int:
    """What it is worth to have one op fewer: a tenth fewer ops may take a hundredth more time."""
    scope: IRNode = value.owner
    while not isinstance(scope, FuncOp) and (parent := scope.parent_node) is not None:
        scope = parent
    if scope not in (known := cached_analysis(_overheads, scope)):
        ops = scope.walk() if isinstance(scope, Operation) else ()
        times = list(filter(None, map(CostModel(XNNPACK).of, ops)))
        share = _OVERHEAD_SHARE * sum(times) / (len(times) or 1)
        known[scope] = round(_STEPS_PER_NS * max(share, _LEAST_OVERHEAD_NS))
    return known[scope]


def cost(value: SSAValue, perm: Perm, start: Perm | None = None) -> int:
    """The time to transpose the value, once permuted by any `start`. A `?` counts as 1."""
    if is_identity(perm):
        return 0
    shape = dims(value) if start is None else permuted(dims(value), start)
    overhead = _overhead(value)
    if not moves_data(shape, perm):
        return overhead  # It will become a reshape.
    sizes = [size or 1 for size in shape]
    return overhead + round(_STEPS_PER_NS * _COSTS.of_transpose(element_of(value), sizes, perm))


def slowdown(op: Operation, order: Perm | None) -> int:
    """The time that an op loses with its axes in another order; negative if it gains."""
    if order is None or (is_elementwise(op) and len(set(map(shape_of, op.operands))) == 1):
        return 0
    return round(_STEPS_PER_NS * ((_COSTS.of(op, order) or 0) - (_COSTS.of(op) or 0)))
