"""A sketch: a small program in a form that is cheap to copy and to vary.

It states no result types. The ops' own rules work them out when it is built, so that a change to
one tensor needs no care for those that follow from it.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from xdsl.ir import Attribute, Operation
from xdsl.irdl import IRDLOperation

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.graph import post_order
from edgeir.dialects.core.shapes import TensorWrapper, element_of, is_shaped, shape_of

Sizes = tuple[int, ...]
Kind = type[IRDLOperation]
Wrapper = type[TensorWrapper] | None

MAX_ELEMENTS = 20_000
_STAND_IN_SIZE = 2


class Value(NamedTuple):
    node: int
    result: int = 0


@dataclass(frozen=True, eq=False)
class _Node:
    built: list[tuple[object, Operation]] = field(default_factory=list, init=False, repr=False)
    """Valid ops that were made of this node, each with what it depended on. They are copied."""


@dataclass(frozen=True, eq=False)
class Tensor(_Node):
    """An argument or, with `data`, a constant."""

    element: Attribute
    sizes: Sizes
    data: Array | None = None
    wrapper: Wrapper = None
    dynamic: Mapping[int, str] = field(default_factory=dict)
    """The axes of an argument whose size the type leaves open, each with a name for that size."""
    is_variable: bool = False


@dataclass(frozen=True, eq=False)
class Op(_Node):
    kind: Kind
    operands: tuple[tuple[Value, ...], ...]
    """The values for each operand of the definition. An absent operand has none."""
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Values as builders take them. A property that is left out has its default."""
    element: Attribute | None = None
    """The element type of the results, where it is stated."""
    alternatives: tuple[Kind, ...] = ()
    """All classes of op that the pattern takes in this place."""
    original: Operation | None = None
    """An example's op that no builder makes, such as one with regions. It is copied as it is."""

    @property
    def inputs(self) -> list[Value]:
        return [value for values in self.operands for value in values]


class Use(NamedTuple):
    user: int
    operand: int
    position: int
    value: Value


@dataclass
class Sketch:
    nodes: dict[int, Tensor | Op] = field(default_factory=dict)
    root: int = 0
    """The op that the pattern is offered. The function returns those results that no op uses."""
    also_returned: tuple[Value, ...] = ()
    types: dict[Value, Attribute] = field(default_factory=dict)
    """The types as they were when the sketch was last built."""

    def copy(self) -> Sketch:
        return Sketch(dict(self.nodes), self.root, self.also_returned, dict(self.types))

    def add(self, node: Tensor | Op) -> Value:
        number = max(self.nodes, default=-1) + 1
        self.nodes[number] = node
        return Value(number)

    def edit(self, number: int, **changes: Any) -> None:
        self.nodes[number] = replace(self.nodes[number], **changes)

    def op(self, number: int) -> Op:
        node = self.nodes[number]
        assert isinstance(node, Op)
        return node

    def behind(self, *numbers: int) -> list[int]:
        """These nodes and all that they use, each after its operands."""

        def producers(number: int) -> list[int]:
            node = self.nodes[number]
            return [value.node for value in node.inputs] if isinstance(node, Op) else []

        return post_order(numbers, producers)

    def order(self) -> list[int]:
        return self.behind(*sorted({self.root, *(value.node for value in self.also_returned)}))

    def prune(self) -> None:
        self.nodes = {number: self.nodes[number] for number in self.order()}

    def ops(self) -> dict[int, Op]:
        return {number: node for number, node in self.nodes.items() if isinstance(node, Op)}

    def twins_of(self, number: int) -> list[int]:
        """The other ops of the same kind that state the same properties."""
        ops = self.ops()
        spelled = {each: (op.kind, repr(sorted(op.properties.items()))) for each, op in ops.items()}
        return [each for each in ops if each != number and spelled[each] == spelled.get(number)]

    def tensors(self) -> dict[int, Tensor]:
        return {number: node for number, node in self.nodes.items() if isinstance(node, Tensor)}

    def uses(self) -> Iterator[Use]:
        for user, op in self.ops().items():
            for operand, values in enumerate(op.operands):
                yield from (Use(user, operand, *entry) for entry in enumerate(values))

    def set_operand(self, user: int, operand: int, values: Sequence[Value]) -> None:
        operands = list(self.op(user).operands)
        operands[operand] = tuple(values)
        self.edit(user, operands=tuple(operands))

    def redirect(self, use: Use, value: Value) -> None:
        values = list(self.op(use.user).operands[use.operand])
        values[use.position] = value
        self.set_operand(use.user, use.operand, values)

    def replace_uses(self, old: Value, new: Value) -> None:
        """Users that the new value depends on keep the old one."""
        earlier = self.behind(new.node)
        for use in list(self.uses()):
            if use.value == old and use.user not in earlier:
                self.redirect(use, new)
        self.also_returned = tuple(value for value in self.also_returned if value != old)

    def set_property(self, number: int, name: str, value: Any) -> None:
        """None restores the default."""
        properties = {**self.op(number).properties, name: value}
        self.edit(number, properties={n: v for n, v in properties.items() if v is not None})

    def like(self, value: Value) -> Tensor | None:
        """An argument that could stand in for a value; None unless that is a tensor."""
        if isinstance(node := self.nodes[value.node], Tensor):
            return replace(node, data=None, is_variable=False)
        type = self.types.get(value)
        tensor = None if type is None else argument_of(type)
        return tensor if tensor and math.prod(tensor.sizes) <= MAX_ELEMENTS else None

    def fingerprint(self) -> int:
        """A number that two sketches of one program have in common, once they are pruned."""
        places = {number: place for place, number in enumerate(self.nodes)}

        def renumbered(values: Sequence[Value]) -> Hashable:
            return tuple((places[value.node], value.result) for value in values)

        def content(node: Tensor | Op) -> Hashable:
            if isinstance(node, Op):
                operands = tuple(map(renumbered, node.operands))
                return node.kind, operands, str(node.properties), node.element, node.original
            data = None if node.data is None else (node.data.tobytes(), node.is_variable)
            return node.element, node.sizes, data, node.wrapper, str(node.dynamic)

        return hash((*map(content, self.nodes.values()), renumbered(self.also_returned)))

    def weight(self) -> tuple[int, int]:
        """A measure by which a smaller sketch is easier to read."""
        sizes = sum(sum(tensor.sizes) for tensor in self.tensors().values())
        stated = sum(len(op.properties) for op in self.ops().values())
        return len(self.nodes) + len(self.also_returned), sizes + stated


def argument_of(type: Attribute) -> Tensor | None:
    if not is_shaped(type) or (shape := shape_of(type)) is None:
        return None
    return Tensor(
        element_of(type),
        tuple(size or _STAND_IN_SIZE for size in shape),
        wrapper=type.__class__ if isinstance(type, TensorWrapper) else None,
        dynamic={axis: f"d{axis}" for axis, size in enumerate(shape) if size is None},
    )
