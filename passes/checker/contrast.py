"""What sets one program apart from another, in words."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np

from edgeir.dialects.core.elements import Array, is_integer
from edgeir.dialects.core.shapes import element_of
from edgeir.passes.checker.building import Program, build_program
from edgeir.passes.checker.definitions import operands_of, options_of
from edgeir.passes.checker.sketch import Op, Sketch, Tensor, Value


class Aspect(IntEnum):
    """What differs. From `SHAPE` on, it often only hides a fault, as a size of 1 does."""

    PROPERTY = auto()
    GRAPH = auto()
    ELEMENT = auto()
    NUMBERS = auto()
    SHAPE = auto()
    ZEROS = auto()


class Contrast(NamedTuple):
    aspect: Aspect
    node: int
    text: str


def contrasts(wrong: Sketch, right: Sketch) -> list[Contrast]:
    """How the first sketch differs from the second, which was made from it."""
    programs = build_program(wrong.copy()), build_program(right.copy())
    found = list(_Comparer(*programs).all())
    if len(found) > 1 and all(each.aspect is Aspect.ELEMENT for each in found):
        old, new = ({element_of(value) for value in p.values.values()} for p in programs)
        if old - new and len(new - old) == 1:
            ours = " and ".join(sorted(map(str, old - new)))
            text = f"the elements are {ours}, not {(new - old).pop()}"
            return [Contrast(Aspect.ELEMENT, wrong.root, text)]
    return found


class _Comparer:
    def __init__(self, wrong: Program, right: Program) -> None:
        self.programs = wrong, right
        self.wrong, self.right = wrong.sketch, right.sketch

    def all(self) -> Iterator[Contrast]:
        for number, node in self.wrong.nodes.items():
            other = self.right.nodes.get(number)
            if isinstance(node, Op) and isinstance(other, Op):
                yield from self._of_ops(number, node, other)
            elif isinstance(node, Tensor) and isinstance(other, Tensor):
                yield from self._of_tensors(number, node, other)
        for value in set(self.wrong.also_returned) ^ set(self.right.also_returned):
            if value.node in self.wrong.nodes:
                has = "has a" if value in self.wrong.also_returned else "has no"
                yield Contrast(
                    Aspect.GRAPH, value.node, f"{self._name(value.node)} {has} second user"
                )

    def _name(self, number: int) -> str:
        sketch = self.wrong
        if isinstance(node := sketch.nodes[number], Tensor):
            use = next(use for use in sketch.uses() if use.value.node == number)
            return self._operand_name(use.user, use.operand)
        alike = [other for other, op in sketch.ops().items() if op.kind is node.kind]
        if len(alike) == 1:
            return f"the {node.kind.name}"
        if len(alike) == 2 and alike[0] in sketch.behind(alike[1]):
            return f"the {'inner' if number == alike[0] else 'outer'} {node.kind.name}"
        return f"{node.kind.name} #{alike.index(number) + 1}"

    def _operand_name(self, user: int, index: int) -> str:
        op = self.wrong.op(user)
        name = f"'{operands_of(op.kind)[index].name}'" if op.original is None else "an operand"
        return f"{name} of {self._name(user)}"

    def _of_ops(self, number: int, op: Op, other: Op) -> Iterator[Contrast]:
        name = self._name(number)
        if op.kind is not other.kind:
            yield Contrast(
                Aspect.GRAPH, number, f"there is a {op.kind.name}, not a {other.kind.name}"
            )
            return
        for option in options_of(op.kind):
            new, old = (_option(each, number, option.name) for each in self.programs)
            if new != old:
                yield Contrast(
                    Aspect.PROPERTY, number, f"{name} has {option.name} = {new}, not {old}"
                )
        types = [each.types.get(Value(number)) for each in (self.wrong, self.right)]
        if op.element != other.element and types[0] != types[1]:
            yield Contrast(Aspect.ELEMENT, number, f"{name} gives {types[0]}, not {types[1]}")
        for index, (values, others) in enumerate(zip(op.operands, other.operands, strict=True)):
            if values != others:
                yield Contrast(
                    Aspect.GRAPH,
                    number,
                    f"{self._operand_name(number, index)} {self._role(values, others)}",
                )

    def _role(self, values: tuple[Value, ...], others: tuple[Value, ...]) -> str:
        if len(values) != len(others):
            if len(values) + len(others) == 1:
                return "is given" if values else "is absent"
            return f"has {len(values)} values, not {len(others)}"
        value, other = next(pair for pair in zip(values, others, strict=True) if pair[0] != pair[1])
        if other.node in self.wrong.nodes:
            return f"is another value than {self._name(other.node)}"
        if isinstance(node := self.wrong.nodes[value.node], Op):
            return f"is the result of {node.kind.name}"
        return f"is the same value as {self._name(value.node)}"

    def _of_tensors(self, number: int, tensor: Tensor, other: Tensor) -> Iterator[Contrast]:
        name = self._name(number)
        types = [each.types[Value(number)] for each in (self.wrong, self.right)]
        if (tensor.data is None) != (other.data is None):
            yield Contrast(
                Aspect.SHAPE, number, f"{name} is {'not ' * (tensor.data is None)}constant"
            )
        if types[0] != types[1]:
            yield Contrast(
                Aspect.ELEMENT if tensor.element != other.element else Aspect.SHAPE,
                number,
                f"{name} is a {types[0]}, not a {types[1]}",
            )
        elif tensor.data is None or other.data is None:
            return
        elif not np.array_equal(tensor.data, other.data):
            aspect = (
                Aspect.NUMBERS if is_integer(other.element) or other.data.any() else Aspect.ZEROS
            )
            yield Contrast(
                aspect, number, f"{name} is {brief(tensor.data)}, not {brief(other.data)}"
            )


def _option(program: Program, number: int, name: str) -> Any:
    op: Any = program.root if number == program.sketch.root else program.values[Value(number)].owner
    value = op.option(name) if hasattr(op, "option") else op.properties.get(name)
    return f"{value:.7g}" if isinstance(value, float) else str(value)


def brief(array: Array | tuple[Any, ...]) -> str:
    """An array on one line."""
    if isinstance(array, tuple):
        return f"({', '.join(map(brief, array))})"
    formats: Any = {"float_kind": "{:.6g}".format, "int_kind": str}
    return " ".join(
        np.array2string(np.asarray(array), separator=", ", threshold=24, formatter=formats).split()
    )
