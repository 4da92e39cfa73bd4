"""Which tensors may be transposed, and what a layout costs on LiteRT's default kernels."""

from functools import lru_cache
from typing import NamedTuple, TypeGuard

from xdsl.dialects.builtin import IntegerType, f16, f32
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, IRNode, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import storage_of
from edgeir.dialects.core.graph import all_ops
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.shapes import Dims, element_of, permuted, shape_of, tensor_type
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
LEAST_OVERHEAD, _OVERHEAD_SHARE = 500 * _STEPS_PER_NS, 0.1


def has_plain_elements(value: SSAValue | Attribute) -> bool:
    """Whether its elements are numbers that mean the same wherever they lie, and are not packed."""
    element = element_of(value)
    return has_one_scale(element) and is_unpacked(element)


@kept_with_attribute
def is_unpacked(element: Attribute) -> bool:
    storage = storage_of(element)
    if isinstance(storage, IntegerType):
        return storage.bitwidth in (1, 8, 16, 32, 64)
    return storage in (f16, f32)


def is_transposable(value: SSAValue) -> bool:
    return _can_transpose(value.type) and not is_variable(value)


@kept_with_attribute
def _can_transpose(type: Attribute) -> bool:
    if (shape := shape_of(type)) is None or 0 in shape:
        return False
    return has_plain_elements(type) and is_portable("transpose", element_of(type), len(shape))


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


def overhead_near(value: SSAValue) -> int:
    """What it is worth to have one op fewer: a tenth fewer ops may take a hundredth more time."""
    scope: IRNode = value.owner
    while not isinstance(scope, FuncOp) and (parent := scope.parent_node) is not None:
        scope = parent
    if scope not in (known := cached_analysis(_overheads, scope)):
        ops = all_ops(scope) if isinstance(scope, Operation) else ()
        times = list(filter(None, map(CostModel(XNNPACK).of, ops)))
        share = _OVERHEAD_SHARE * sum(times) / (len(times) or 1)
        known[scope] = max(round(_STEPS_PER_NS * share), LEAST_OVERHEAD)
    return known[scope]


class Cost(NamedTuple):
    ops: int
    time: int

    def total(self, overhead: int) -> int:
        return self.ops * overhead + self.time


def cost(value: SSAValue, perm: Perm, start: Perm | None = None) -> Cost:
    """That of transposing the value, once permuted by any `start`. A `?` counts as 1."""
    if is_identity(perm):
        return Cost(0, 0)
    shape = dims(value) if start is None else permuted(dims(value), start)
    return _transpose_cost(element_of(value), shape, perm)


@lru_cache(maxsize=1024)
def _transpose_cost(element: Attribute, shape: Dims, perm: Perm) -> Cost:
    if not moves_data(shape, perm):
        return Cost(1, 0)  # It will become a reshape.
    sizes = [size or 1 for size in shape]
    return Cost(1, round(_STEPS_PER_NS * _COSTS.of_transpose(element, sizes, perm)))


def slowdown(op: Operation, order: Perm | None) -> int:
    """The time that an op loses with its axes in another order; negative if it gains."""
    if order is None or (is_elementwise(op) and len(set(map(shape_of, op.operands))) == 1):
        return 0
    return round(_STEPS_PER_NS * ((_COSTS.of(op, order) or 0) - (_COSTS.of(op) or 0)))
