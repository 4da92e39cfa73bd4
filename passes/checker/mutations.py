"""The ways in which a program is varied: all that the author of a pattern may have forgotten."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.passes.checker.comparisons import substitute
from edgeir.passes.checker.definitions import ELEMENTS, RANKS, operands_of, options_of
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.growth import put_producer
from edgeir.passes.checker.indices import may_be_axes, with_leading_axis
from edgeir.passes.checker.sketch import Kind, Op, Sketch, Tensor, Value
from edgeir.passes.checker.tracing import Clues

T = TypeVar("T")

_MOST_OPS = 40
_FRESH_HINTS = 8
_FEW_ELEMENTS = 100


class Mutator(Editor):
    """Each mutation tells whether it found anything to change."""

    def __init__(self, sketch: Sketch, draw: Draw, clues: Clues) -> None:
        super().__init__(sketch, draw)
        self.clues = clues
        self.changed: list[int] = []
        """The nodes that a repair should leave as they are."""

    def mutate(self) -> None:
        ways, weights = list(_WEIGHTS), list(_WEIGHTS.values())
        while not self.draw.choices(ways, weights)[0](self):
            pass

    def follow_clues(self) -> None:
        """Change what the pattern looked at last, as its guard most likely turns on that."""
        draw, sketch = self.draw, self.sketch
        if self.clues.comparisons and draw.chance(0.4):
            for _ in range(4):
                self.changed = substitute(self, draw.early(self.clues.comparisons))
                if self.changed:
                    return
        if not (seen := [value for value in self.clues.values if value.node in sketch.nodes]):
            self.mutate()
            return
        value = draw.early(seen, 0.55)
        self.changed.append(number := value.node)
        ways: list[Callable[[], object]] = []
        if others := [other for other in seen if other != value]:
            ways.append(partial(self._merge, value, draw.early(others, 0.6)))
        if isinstance(node := sketch.nodes[number], Tensor):
            ways += [partial(self.vary_sizes, number, node)] * 2
            ways += [partial(self.vary_element, number, node)]
            ways += [partial(self.vary_data, number, node)] * (0 if node.data is None else 5)
        elif node.original is None:
            options = options_of(node.kind)
            named = [option for option in options if option.name in self.clues.hints[:_FRESH_HINTS]]
            ways += [partial(self.vary_property, number, each) for each in named * 3]
            if options:
                ways.append(partial(self.vary_property, number, draw.choice(options)))
            for given in node.inputs:
                if isinstance(tensor := sketch.nodes[given.node], Tensor):
                    vary = self.vary_sizes if tensor.data is None else self.vary_data
                    ways.append(partial(vary, given.node, tensor))
            ways.append(partial(self.vary_result, number))
        draw.choice(ways or [self.mutate])()

    def _merge(self, old: Value, new: Value) -> None:
        if isinstance(self.sketch.nodes[old.node], Op) and self.draw.chance(0.8):
            old, new = new, old
        earlier = self.sketch.behind(new.node)
        uses = [use for use in self.sketch.uses() if use.value == old and use.user not in earlier]
        if len(uses) > 1 and self.draw.chance(0.4):
            self.sketch.redirect(self.draw.choice(uses), new)
        else:
            self.sketch.replace_uses(old, new)

    def _pick(self, nodes: Mapping[int, T]) -> tuple[int, T]:
        """One of these nodes, and rather one that the pattern has just looked at."""
        seen = [value.node for value in self.clues.values if value.node in nodes]
        is_led = seen and self.draw.chance(0.5)
        number = self.draw.early(seen, 0.4) if is_led else self.draw.choice(list(nodes))
        self.changed.append(number)
        return number, nodes[number]

    def _on(self, nodes: Mapping[int, T], change: Callable[[int, T], object]) -> bool:
        if nodes:
            change(*self._pick(nodes))
        return bool(nodes)

    def _ops(self) -> dict[int, Op]:
        return {number: op for number, op in self.sketch.ops().items() if op.original is None}

    def _data_tensors(self) -> dict[int, Tensor]:
        tensors = self.sketch.tensors().items()
        return {n: t for n, t in tensors if not ((o := self.operand_of(n)) and o.is_index)}

    def _shaped_tensors(self) -> dict[int, Tensor]:
        """All but zero points and the like, which stay as they are when shapes change."""
        tensors = self.sketch.tensors().items()
        return {n: t for n, t in tensors if not ((o := self.operand_of(n)) and o.is_setting)}

    def _values(self) -> list[Value]:
        built = (value for value in self.sketch.types if value.node in self.sketch.nodes)
        return [value for value in built if value.node != self.sketch.root]

    def option(self) -> bool:
        places = [(n, option) for n, op in self._ops().items() for option in options_of(op.kind)]
        named = [place for place in places if place[1].name in self.clues.hints]
        if places:
            number, option = self.draw.choice(named if named and self.draw.chance(0.4) else places)
            self.changed.append(number)
            self.vary_property(number, option)
        return bool(places)

    def constant(self) -> bool:
        tensors = self.sketch.tensors().items()
        return self._on({n: t for n, t in tensors if t.data is not None}, self.vary_data)

    def indices(self) -> bool:
        """Most changes to them are invalid, so they need more tries than other constants."""
        tensors, data = self.sketch.tensors().items(), self._data_tensors()
        return self._on({n: t for n, t in tensors if n not in data}, self.vary_data)

    def shape(self) -> bool:
        return self._on(self._data_tensors(), self.vary_sizes)

    def equal_shapes(self) -> bool:
        """Tensors of one shape get another, together."""

        def change(number: int, chosen: Tensor) -> None:
            draw = self.draw
            is_near = draw.chance(0.5)
            sizes = draw.other_sizes(chosen.sizes, ()) if is_near else draw.sizes(draw.rank())
            for other, tensor in self._data_tensors().items():
                if tensor.sizes == chosen.sizes:
                    self.changed.append(other)
                    self.resize(other, sizes)

        return self._on(self._data_tensors(), change)

    def equal_sizes(self) -> bool:
        """One size becomes another wherever it occurs, or all become one."""
        if not (sizes := [size for t in self._data_tensors().values() for size in t.sizes]):
            return False
        old = set(sizes) - {1} if self.draw.chance(0.2) else {self.draw.choice(sizes)}
        replace_sizes(self, dict.fromkeys(old, self.draw.size(sizes)), self.draw.chance(0.6))
        return True

    def rank(self) -> bool:
        """The tensors of the highest rank gain an axis, and what refers to axes follows."""
        draw, tensors = self.draw, self._data_tensors()
        if not tensors or (rank := max(len(t.sizes) for t in tensors.values())) >= max(RANKS):
            return False
        size = draw.choice((2, 2, 3, *(s for t in tensors.values() for s in t.sizes[:1])))
        for number, tensor in self._shaped_tensors().items():
            if number in tensors and len(tensor.sizes) == rank:
                self.changed.append(number)
                self.resize(number, (size, *tensor.sizes))
            elif number not in tensors and tensor.data is not None:
                self.set_data(number, with_leading_axis(draw, tensor.data, rank, size))
        for number, op in self._ops().items():
            for name, value in op.properties.items():
                if isinstance(value, list) and np.asarray(value).dtype.kind == "i":
                    indices = with_leading_axis(draw, np.asarray(value), rank, size)
                    self.sketch.set_property(number, name, indices.tolist())
        return True

    def larger(self) -> bool:
        """Sizes of 1 hide most faults."""
        if not any(1 in tensor.sizes for tensor in self._data_tensors().values()):
            return False
        for number, tensor in self._data_tensors().items():
            if 1 in tensor.sizes and self.draw.chance(0.7):
                self.changed.append(number)
                self.resize(number, tuple(max(size, 2) for size in tensor.sizes))
        return True

    def proportional_sizes(self) -> bool:
        """Sizes grow by one factor, and so keep their ratios. Small ones hide rounded positions."""
        draw, tensors = self.draw, self._data_tensors()
        largest = max((tensor.sizes for tensor in tensors.values()), key=len, default=())
        if not largest or math.prod(largest) > _FEW_ELEMENTS:
            return False
        rank, factor = len(largest), draw.choice((2, 3, 3))
        factors = np.full(rank, factor)
        if rank > 2 and draw.chance(0.7):  # The batch and the channels seldom need to.
            factors[[0, -1]] = 1
        for number, tensor in self._shaped_tensors().items():
            if number in tensors:
                sizes = factors[rank - len(tensor.sizes) :] * tensor.sizes
                self.resize(number, tuple(map(int, sizes)))
            elif (old := tensor.data) is not None and not may_be_axes(old, rank):
                scaled = (old.T * (factors if tensor.sizes[:1] == (rank,) else factor)).T
                self.set_data(number, np.where(old > 0, scaled, old))
        return True

    def constness(self) -> bool:
        def change(number: int, tensor: Tensor) -> None:
            if tensor.data is None:
                self.make_constant(number, tensor)
            else:
                self.sketch.edit(number, data=None)

        tensors = self._data_tensors() if self.draw.chance(0.8) else self.sketch.tensors()
        return self._on({n: t for n, t in tensors.items() if not t.is_variable}, change)

    def dynamic_size(self) -> bool:
        arguments = {n: t for n, t in self._data_tensors().items() if t.data is None and t.sizes}

        def change(number: int, chosen: Tensor) -> None:
            draw, rank = self.draw, len(chosen.sizes)
            # It takes two dynamic sizes to mix them up.
            several = draw.sample(range(rank), min(rank, draw.randint(2, 3)))
            axes = draw.choice(([0], [draw.randrange(rank)], several))
            names = {axis: "nmkpq"[axis % 5] for axis in axes}
            names = dict.fromkeys(axes, "n") if draw.chance(0.3) else names
            for axis, name in names.items():
                self._name_size(chosen.sizes[axis], name)
            alike = [n for n, tensor in arguments.items() if tensor.sizes == chosen.sizes]
            is_undone = names.keys() <= chosen.dynamic.keys()
            for each in alike if draw.chance(0.6) else [number]:
                dynamic = {} if is_undone else {**arguments[each].dynamic, **names}
                self.sketch.edit(each, dynamic=dynamic)

        return self._on(arguments, change)

    def _symbolic_places(self) -> list[tuple[int, str]]:
        """The lists that take the names of sizes, each by its op and its property."""
        return [
            (number, option.name)
            for number, op in self._ops().items()
            for option in options_of(op.kind)
            if "DimLike" in getattr(option.constraint, "annotation", "")
            and isinstance(op.properties.get(option.name), list)
        ]

    def _name_size(self, size: int, name: str) -> None:
        for number, option in self._symbolic_places():
            if size in (old := self.sketch.op(number).properties[option]) and self.draw.chance(0.8):
                at = self.draw.choice([i for i, entry in enumerate(old) if entry == size])
                self.sketch.set_property(number, option, [*old[:at], name, *old[at + 1 :]])

    def symbolic_dims(self) -> bool:
        """A property takes the dims of an argument that has dynamic ones, in any order."""
        if not (places := self._symbolic_places()) or not self.dynamic_size():
            return False
        tensor = self.sketch.tensors()[self.changed[-1]]
        dims = [tensor.dynamic.get(axis, size) for axis, size in enumerate(tensor.sizes)]
        number, option = self.draw.choice(places)
        shuffled = self.draw.sample(dims, len(dims))
        self.sketch.set_property(number, option, self.draw.choice((dims, shuffled, shuffled)))
        self.changed.append(number)
        return True

    def element(self) -> bool:
        return self._on(self.sketch.tensors(), self.vary_element)

    def equal_elements(self) -> bool:
        """Tensors of one element type get another, together."""

        def change(number: int, chosen: Tensor) -> None:
            element = self.draw.element(ELEMENTS[1:] if chosen.element == ELEMENTS[0] else ELEMENTS)
            is_quantized = isinstance(element, AffineQuantizedType)
            for other, tensor in self._data_tensors().items():
                if tensor.element == chosen.element:
                    self.changed.append(other)
                    self.retype(other, element)
            for other in self._ops():
                self.sketch.edit(other, element=None)
                if is_quantized:  # In real models, most results have a scale of their own.
                    own = self.draw.quantized(like=element)
                    self.sketch.edit(other, element=own if self.draw.chance(0.3) else element)

        return self._on(self._data_tensors(), change)

    def result(self) -> bool:
        return self._on(self._ops(), lambda number, op: self.vary_result(number))

    def share(self) -> bool:
        """Two places get one value."""
        if len(values := self._values()) > 1:
            self._merge(*self.draw.sample(values, 2))
        return len(values) > 1

    def separate(self) -> bool:
        """One of the places that have a value gets a value of its own, which looks alike."""
        uses = list(self.sketch.uses())
        values = [use.value for use in uses]
        if not (shared := [use for use in uses if values.count(use.value) > 1]):
            return False
        use = self.draw.choice(shared)
        copy = self.sketch.add(self.sketch.nodes[use.value.node])
        self.sketch.redirect(use, Value(copy.node, use.value.result))
        return True

    def swap(self) -> bool:
        def change(number: int, op: Op) -> None:
            uses = [use for use in self.sketch.uses() if use.user == number]
            first, second = self.draw.sample(uses, 2)
            self.sketch.redirect(first, second.value)
            self.sketch.redirect(second, first.value)

        return self._on({n: op for n, op in self._ops().items() if len(op.inputs) > 1}, change)

    def operand_count(self) -> bool:
        places = [
            (number, index)
            for number, op in self._ops().items()
            for index, operand in enumerate(operands_of(op.kind))
            if operand.is_list or operand.may_be_absent
        ]
        if places:
            self.vary_count(*self.draw.choice(places))
        return bool(places)

    def other_results(self) -> bool:
        """An operand takes another result of its producer, or a list takes them all."""
        uses = [use for use in self.sketch.uses() if Value(use.value.node, 1) in self.sketch.types]
        if not (uses := [use for use in uses if use.user in self._ops()]):
            return False
        use = self.draw.choice(uses)
        results = sorted(value for value in self.sketch.types if value.node == use.value.node)
        if operands_of(self.sketch.op(use.user).kind)[use.operand].is_list and self.draw.chance(
            0.7
        ):
            self.sketch.set_operand(use.user, use.operand, results)
        else:
            self.sketch.redirect(use, self.draw.choice(results))
        return True

    def second_user(self) -> bool:
        values = [v for v in self._values() if isinstance(self.sketch.nodes[v.node], Op)]
        if values:
            value, returned = self.draw.choice(values), self.sketch.also_returned
            others = tuple(other for other in returned if other != value)
            self.sketch.also_returned = others if value in returned else (*others, value)
        return bool(values)

    def other_kind(self) -> bool:
        """Another of the ops that the pattern takes in a place. It keeps what it can."""

        def change(number: int, old: Op) -> None:
            like = next(filter(None, map(self.sketch.like, old.inputs)), Tensor(ELEMENTS[0], (2,)))
            kind = self.draw.choice(old.alternatives)
            new = self.sketch.op(self.add_op(kind, like, old.alternatives).node)
            operands = list(new.operands)
            pairs = zip(operands_of(old.kind), operands_of(kind), strict=False)
            for index, (before, after) in enumerate(pairs):
                if (before.is_index, before.is_list) == (after.is_index, after.is_list):
                    operands[index] = old.operands[index] or operands[index]
            names = [option.name for option in options_of(kind) if option.name in old.properties]
            properties = {**new.properties, **{name: old.properties[name] for name in names}}
            self.sketch.nodes[number] = replace(
                new, operands=tuple(operands), properties=properties, element=old.element
            )

        return self._on(
            {n: op for n, op in self._ops().items() if len(op.alternatives) > 1}, change
        )

    def _named_kinds(self) -> Sequence[Kind]:
        return self.clues.kinds if len(self.sketch.ops()) < _MOST_OPS and self._values() else ()

    def named_producer(self) -> bool:
        """An op that the pattern's code names gives a value, for patterns that use `isinstance`."""
        if kinds := self._named_kinds():
            number, _ = self._pick({value.node: value for value in self._values()})
            put_producer(self, Value(number), self.draw.early(kinds), tuple(kinds))
        return bool(kinds)

    def named_user(self) -> bool:
        """An op that the pattern's code names uses a value, for patterns that look downwards."""
        if not (kinds := self._named_kinds()):
            return False
        value = self.draw.choice((Value(self.sketch.root), self.draw.choice(self._values())))
        if (like := self.sketch.like(value)) is None:
            return False
        user = self.add_op(self.draw.early(kinds), like, tuple(kinds))
        uses = [use for use in self.sketch.uses() if use.user == user.node]
        if uses:
            self.sketch.redirect(self.draw.early(uses, 0.7), value)
            self.sketch.also_returned += (user,)
        return bool(uses)

    def sibling(self) -> bool:
        """A second op like one that is there, on the same first operand."""

        def change(number: int, op: Op) -> None:
            twin = self.sketch.add(op)
            for use in [use for use in self.sketch.uses() if use.user == twin.node][1:]:
                if isinstance(tensor := self.sketch.nodes[use.value.node], Tensor):
                    self.sketch.redirect(use, copy := self.sketch.add(tensor))
                    if tensor.data is not None and not is_integer(tensor.element):
                        self.make_constant(copy.node, tensor)
            self.sketch.also_returned += (twin,)

        return len(self.sketch.also_returned) < 3 and self._on(self._ops(), change)

    def nothing(self) -> bool:
        """This ends the search for a mutation in a sketch that has nothing to vary."""
        return True


def replace_sizes(editor: Editor, sizes: Mapping[int, int], in_indices: bool) -> None:
    """Replace sizes in all shapes and, if asked, among the numbers of index operands."""
    for number, tensor in editor.sketch.tensors().items():
        operand = editor.operand_of(number)
        if operand is None or not operand.is_index or tensor.data is None:
            if (new := tuple(sizes.get(size, size) for size in tensor.sizes)) != tensor.sizes:
                editor.resize(number, new)
        elif in_indices and not operand.is_setting:
            numbers = [sizes.get(entry, entry) for entry in tensor.data.ravel().tolist()]
            editor.set_data(number, np.reshape(numbers, tensor.sizes))


_WEIGHTS: dict[Callable[[Mutator], bool], float] = {
    Mutator.option: 6,
    Mutator.constant: 7,
    Mutator.indices: 3,
    Mutator.shape: 5,
    Mutator.equal_shapes: 2,
    Mutator.equal_sizes: 1.5,
    Mutator.rank: 1.5,
    Mutator.larger: 1,
    Mutator.proportional_sizes: 1,
    Mutator.constness: 1.2,
    Mutator.dynamic_size: 1,
    Mutator.symbolic_dims: 4,
    Mutator.element: 1.5,
    Mutator.equal_elements: 1.5,
    Mutator.result: 1.5,
    Mutator.share: 1,
    Mutator.separate: 2,
    Mutator.swap: 0.6,
    Mutator.operand_count: 1,
    Mutator.other_results: 3,
    Mutator.second_user: 0.7,
    Mutator.other_kind: 2,
    Mutator.named_producer: 1,
    Mutator.named_user: 0.5,
    Mutator.sibling: 0.4,
    Mutator.nothing: 0.01,
}
