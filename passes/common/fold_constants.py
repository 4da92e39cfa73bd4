"""Constant folding, on the evaluator's kernels."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import AnyFloat, IntegerType, NoneType
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.traits import ConstantLike

from edgeir.dialects.core import (
    Array,
    DiagnosticError,
    QuantizedType,
    TensorOp,
    Unsupported,
    dtype_of,
    element_of,
    present,
    shape_of,
    static_shape,
    storage_of,
)
from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.constraints import constraint_of
from edgeir.dialects.core.elements import StringType, bytes_of
from edgeir.dialects.core.evaluation import evaluate_op
from edgeir.dialects.core.graph import ops_behind, producers, reachable
from edgeir.dialects.core.limits import MAX_FOLDED_ELEMENTS
from edgeir.dialects.core.lookups import has_trait
from edgeir.dialects.core.shapes import compatible, is_tensor, merge_shapes
from edgeir.dialects.core.staging import stage
from edgeir.passes import PatternPass, constant, decline, pattern, require
from edgeir.passes.analysis.duplicate_constants import has_duplicate
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.rewrite.indexing import offered_if

_SHAPE_LENGTH = 8
"""Vectors of so few integers hold sizes or axes, and are often all that keeps a shape dynamic."""
_BUFFER = 32
"""The most bytes that a buffer takes besides its data."""
_OPTIONS = 16
"""The least bytes that an operator's options take. The rest of it makes room for a buffer."""


def _may_fold(kind: type[Operation], producers: frozenset[type]) -> bool:
    """Whether the op may fold from its types, or every operand may be a constant or absent."""
    assert issubclass(kind, TensorOp)
    if kind.fold_from_types is not TensorOp.fold_from_types:
        return True
    return bool(producers) and all(map(_may_be_constant_or_absent, producers))


def _may_be_constant_or_absent(producer: type) -> bool:
    if not issubclass(producer, TensorOp):
        return True
    if producer.IS_SPARSE_CONSTANT or has_trait(producer, ConstantLike):
        return True
    results = (constraint_of(each) for _, each in producer.get_irdl_definition().results)
    return any(each is None or each.accepts(NoneType()) for each in results)


@offered_if(_may_fold)
@pattern
def fold_constant(op: TensorOp, options: "FoldConstants") -> list[SSAValue]:
    """op(constant, ...)  =>  constant"""
    require(op.operands and op.results, "it has no operands or no results")
    require(is_pure(op) and not op.regions, "it has state, or runs other ops")
    require(all(map(is_tensor, op.result_types)), "a result is no tensor")
    most = options.max_elements
    if (array := op.fold_from_types()) is not None:
        require(array.size <= most, f"{array.size} elements exceed max-elements={most}")
        return [_constant_for(op, op.results[0], array)]
    operands = [_operand_array(value, options.allow_growth) for value in op.operands]
    room = math.inf if options.allow_growth else _room(op, operands)

    def check_size(arrays: Sequence[Array]) -> None:
        count = sum(array.size for array in arrays)
        require(count <= most, f"{count} elements exceed max-elements={most}")
        if count <= _SHAPE_LENGTH and _is_index_arithmetic(op):
            return
        size = sum(map(_stored_bytes, arrays, op.results)) + _BUFFER * (len(arrays) - 1)
        require(size <= room, f"{size} bytes would take the place of {room}; see allow-growth")

    check_size(_foreseen_results(op))
    results = folded(op, *operands)
    check_size(results)
    return [_constant_for(op, *pair) for pair in zip(op.results, results, strict=True)]


@dataclass(frozen=True)
class FoldConstants(PatternPass):
    """Replaces ops on constants by their results, unless the model would grow.

    Shapes, and integer arithmetic that gives up to 8 elements, fold even at the cost of some bytes.
    """

    name = "fold-constants"
    patterns = (fold_constant,)

    max_elements: int = MAX_FOLDED_ELEMENTS
    """The most elements that the results of one op may have."""
    allow_growth: bool = False
    """Whether to fold even where the results take more room than the constants that they free."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_elements < 0:
            raise ValueError(f"'max-elements' cannot be {self.max_elements}")


def _operand_array(value: SSAValue, allow_growth: bool) -> Array | None:
    if present(value) is None:
        return None
    if isinstance(value.owner, TensorOp) and value.owner.IS_SPARSE_CONSTANT:
        require(allow_growth, "sparse weights stay packed; see allow-growth")
        return folded(value.owner)[0]
    return constant(value)


def _blank(shape: Sequence[int]) -> Array:
    """An array that has a shape, and takes no memory."""
    require(math.prod(size or 1 for size in shape) < 2**63, "the tensor is too large")
    return np.broadcast_to(np.int8(0), shape)


def _foreseen_results(op: TensorOp) -> list[Array]:
    """Stand-ins for the results, to judge their size before they exist. Unknown ones are empty."""
    inferred = op.infer_shapes() or [None] * len(op.results)
    pairs = zip(inferred, map(shape_of, op.results), strict=True)
    shapes = (static_shape(merge_shapes(a, b, "the results")) for a, b in pairs)
    return [_blank((0,) if shape is None else shape) for shape in shapes]


def folded(op: Operation, *operands: Array | None) -> list[Array]:
    """What the op's kernel gives for these arrays; decline if it has none, or refuses them."""
    try:
        return evaluate_op(op, operands)
    except Unsupported as reason:
        decline(f"it has no kernel: {reason}".removesuffix(": "))
    except DiagnosticError as refusal:
        decline(refusal.diagnostics[0].message)


def computed_array(value: SSAValue) -> Array | None:
    """The elements of a value that follows from constants alone."""
    arrays: dict[SSAValue, Array] = {}
    with suppress(Unsupported, DiagnosticError):
        for op in ops_behind(producers([value]), is_pure):
            if all(operand in arrays for operand in op.operands):
                results = evaluate_op(op, [arrays[v] for v in op.operands])
                arrays.update(zip(op.results, results, strict=True))
    return arrays.get(value)


def _room(op: TensorOp, operands: Sequence[Array | None]) -> float:
    """The bytes that the results may take: those of the constants that only this op uses."""
    arrays = {v: array for v, array in zip(op.operands, operands, strict=True) if array is not None}
    freed = [
        _stored_bytes(array, value)
        for value, array in arrays.items()
        if all(use.operation is op for use in value.uses) and not has_duplicate(value)
    ]
    spare = _BUFFER * len(freed) or _OPTIONS * bool(op.properties)
    # However few they are, weights that were made small on purpose stay so.
    if any(_is_compact(element_of(value)) for value in arrays):
        spare = min(spare, _BUFFER * (len(op.results) - 1))
    return sum(freed) + spare


def _is_index_arithmetic(op: TensorOp) -> bool:
    elements = (element_of(value) for value in (*op.operands, *op.results))
    return all(isinstance(e, IntegerType) and not _is_compact(e) for e in elements)


def _is_compact(element: Attribute) -> bool:
    if isinstance(element, IntegerType):
        return 1 < element.bitwidth < 8
    return isinstance(element, QuantizedType) or (
        isinstance(element, AnyFloat) and element.bitwidth < 32
    )


def _stored_bytes(array: Array, value: SSAValue) -> int:
    storage = storage_of(element_of(value))
    if isinstance(storage, StringType):  # each has an offset
        return 4 * array.size + (sum(map(len, array.flat)) if array.dtype.kind == "O" else 0)
    size = bytes_of(storage, array.shape)
    require(size or not array.size, f"elements of type {storage} have no NumPy type")
    return size


def _constant_for(op: TensorOp, result: OpResult, array: Array) -> SSAValue:
    element = element_of(result)
    require(
        compatible(array.shape, shape_of(result)) and array.dtype == dtype_of(element),
        f"its kernel gives {array.dtype}{list(array.shape)}, which is no {result.type}",
    )
    try:
        return stage(op.make_constant(array, element)).results[0]
    except TypeError as fault:
        decline(str(fault))


def is_foldable(value: SSAValue) -> bool:
    """Whether it is a constant, or is computed from constants alone and so will be folded."""
    values = reachable([value], _operands_behind)
    return all(_operands_behind(each) or is_constant(each) for each in values)


def _operands_behind(value: SSAValue) -> Sequence[SSAValue]:
    return value.op.operands if isinstance(value, OpResult) else ()
