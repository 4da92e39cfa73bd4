"""What a runtime's kernel for one operator takes.

Types are spelled as in MLIR, in one string. `i8` stands for all that is stored so, and `qi8` only
for what is also quantised.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.irdl import IRDLOperation

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_attr
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.ops import TensorOp, present
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.core.xdsl_compat import operands_of
from edgeir.dialects.tfl.ops.constants import SparseConstant
from edgeir.dialects.tfl.versions import storage_name

_INDICES = (
    "axes axis begin block_shape crops depth dilations dim dims end fft_length indices k lookup "
    "multiples num_segments output_shape padding paddings perm segment_ids seq_lengths shape size "
    "size_splits sparse_indices split_dim start_indices strides"
)
"""The operands that hold positions or sizes, in whichever op they occur."""
_WEIGHTS = "filter y input_to_output_weights feature_weights"


@dataclass(frozen=True)
class Condition:
    """A demand on an op that the tables cannot state."""

    holds: Callable[[Any], object]
    objection: str
    """What is wrong if it does not hold. It reads on from "'tfl.add', which ..."."""


def condition(objection: str) -> Callable[[Callable[[Any], object]], Condition]:
    return lambda holds: Condition(holds, objection)


@dataclass(frozen=True)
class Kernel:
    types: str | dict[str, str] | None = None
    """The types of the input; None for all. A table gives for each the types that the weights may
    have, or for an op without weights those of the result."""
    indices: str = "i32"
    """The types of the operands that hold positions or sizes."""
    min_rank: int = 0
    max_rank: int | None = None
    constant: str = ""
    """The operands that must be known when the model loads."""
    properties: Mapping[str, Collection[object]] = field(default_factory=dict)
    """The values that properties may have."""
    conditions: Sequence[Condition] = ()

    def takes(self, element: Attribute) -> bool:
        """Whether the input may have this element type."""
        return self.types is None or is_among(element, self.types)

    def takes_rank(self, rank: int) -> bool:
        return self.min_rank <= rank and (self.max_rank is None or rank <= self.max_rank)

    def objections(self, op: TensorOp) -> Iterator[str]:
        if (input := input_of(op)) is not None:
            if objection := self._objection_to_types(op, element_of(input)):
                yield objection
            if (
                self.min_rank
                and (rank := shape_of(input)) is not None
                and len(rank) < self.min_rank
            ):
                yield f"has an input of rank {len(rank)}, below {self.min_rank}"
            if self.max_rank is not None and (highest := highest_rank(op)) > self.max_rank:
                yield f"has a tensor of rank {highest}, above {self.max_rank}"
        for name, operand in _operands(op, _INDICES):
            if not is_among(element := element_of(operand), self.indices):
                yield f"has '{name}' of {type_mismatch(element, self.indices)}"
        for name, operand in _operands(op, self.constant):
            if not is_static(operand):
                yield f"has an operand '{name}' that is not constant"
        for name, values in self.properties.items():
            if (value := op.option(name)) not in values:
                yield f"has {name} = {value}"
        for each in self.conditions:
            if not each.holds(op):
                yield each.objection

    def _objection_to_types(self, op: TensorOp, element: Attribute) -> str | None:
        if self.types is not None and not is_among(element, self.types):
            return f"has {type_mismatch(element, self.types)}"
        if isinstance(self.types, dict):
            paired = next(to for key, to in self.types.items() if is_among(element, key))
            weights = next((operand for _, operand in _operands(op, _WEIGHTS)), None)
            role, other = ("a result", op.results[0]) if weights is None else ("weights", weights)
            if not is_among(element_of(other), paired):
                mismatch = type_mismatch(element_of(other), paired)
                return f"has an input of type {type_name(element)} and {role} of {mismatch}"
        return None


@kept_with_attribute
def type_name(element: Attribute) -> str:
    return "q" * isinstance(element, QuantizedType) + storage_name(element)


def _names(types: str | Mapping[str, str]) -> Sequence[str]:
    return (types if isinstance(types, str) else " ".join(types)).split()


def is_among(element: Attribute, types: str | Mapping[str, str]) -> bool:
    return _is_named(type_name(element), types if isinstance(types, str) else " ".join(types))


@cache
def _is_named(name: str, types: str) -> bool:
    return name in (names := _names(types)) or name.removeprefix("q") in names


def type_mismatch(element: Attribute, types: str | Mapping[str, str]) -> str:
    *others, last = _names(types)
    return f"type {type_name(element)}, not {', '.join(others)}{' or ' * bool(others)}{last}"


@cache
def _operand_names(kind: type[IRDLOperation], among: str | None = None) -> Sequence[str]:
    names = (name for name, _ in kind.get_irdl_definition().operands)
    return [name for name in names if among is None or name in among.split()]


def _operands(op: TensorOp, names: str) -> Sequence[tuple[str, SSAValue]]:
    if not (own := _operand_names(type(op), names)):
        return ()
    return [(name, operand) for name in own if (operand := present(getattr(op, name))) is not None]


@cache
def _input_position(kind: type[IRDLOperation]) -> int:
    names = _operand_names(kind)
    if "input" in names:
        return names.index("input")
    others = (*_INDICES.split(), "condition")
    return next((position for position, name in enumerate(names) if name not in others), 0)


def input_of(op: TensorOp) -> SSAValue | None:
    """The operand by whose type a runtime picks its code."""
    operands = [*operands_of(op)]
    return present(operands[_input_position(type(op))]) if operands else None


def has_computed_indices(op: TensorOp) -> bool:
    """Whether it learns positions or sizes only as the model runs."""
    return not all(is_static(operand) for _, operand in _operands(op, _INDICES))


def highest_rank(op: Operation) -> int:
    return max(map(len, filter(None, map(shape_of, (*operands_of(op), *op.results)))), default=0)


def is_static(value: SSAValue) -> bool:
    """Whether it is a constant, or weights that a delegate unpacks when the model loads."""
    if type(value) is not OpResult:
        return False
    if isinstance(op := value.op, (tfl.DequantizeOp, tfl.DensifyOp)):
        return is_among(element_of(op.input), "f32 f16 i8") and is_static(op.input)
    return isinstance(op, SparseConstant) or constant_attr(value) is not None
