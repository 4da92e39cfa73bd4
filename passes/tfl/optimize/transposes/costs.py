"""Which tensors may be transposed, and at what cost."""

from typing import TypeGuard

from xdsl.dialects.builtin import IntegerType, f16, f32
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import bytes_of, storage_of
from edgeir.dialects.core.shapes import element_of, permuted, shape_of, tensor_type
from edgeir.dialects.tfl.targets.litert import is_portable
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.permutations import Perm, is_identity, moves_data
from edgeir.passes.tfl.views import has_one_scale

_OVERHEAD = 64
"""What any op costs, as a number of bytes moved."""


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


def cost(value: SSAValue, perm: Perm, start: Perm | None = None) -> int:
    """The cost of transposing the value, once permuted by any `start`. A `?` counts as 1."""
    if is_identity(perm):
        return 0
    shape = dims(value) if start is None else permuted(dims(value), start)
    size = bytes_of(element_of(value), [size or 1 for size in shape])
    return _OVERHEAD + (size if moves_data(shape, perm) else 0)
