"""Sketches of the places in users' programs where a pattern's root occurs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp, NoneType
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.traits import IsTerminator

from edgeir.dialects.core.constants import constant_array, is_variable
from edgeir.dialects.core.graph import captured_values, comes_before, in_program_order
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import element_of, is_shaped, product, shape_of
from edgeir.dialects.core.symbols import symbols_used
from edgeir.passes.analysis.sizes import stated_shape
from edgeir.passes.checker.definitions import operands_of, options_of
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.mutations import replace_sizes
from edgeir.passes.checker.sketch import MAX_ELEMENTS, Op, Sketch, Value, argument_of
from edgeir.passes.checker.subjects import Subject
from edgeir.passes.rewrite.effects import is_pure

_MOST_OPS = 24
_MOST_NEIGHBOURS = 3
_MOST_ALIKE = 4
_MOST_SKETCHES = 200
_SMALL_SIZES = 2, 3, 4, 5, 6


def sketches_in(modules: Iterable[Operation], subject: Subject) -> list[Sketch]:
    """A model repeats itself, so only a few roots with the same ops behind them are taken."""
    alike: dict[tuple[str, ...], list[Sketch]] = {}
    for module in modules:
        roots = (op for op in module.walk() if isinstance(op, tuple(subject.roots)))
        for root in filter(_is_in_body, roots):
            ops = _nearest_ops(root)
            for others in dict.fromkeys(((), _neighbours(root))):
                key = *(op.name for op in ops[:6]), "", *(op.name for op in others)
                if len(group := alike.setdefault(key, [])) < _MOST_ALIKE:
                    group += _Reader(ops, others).sketches()
    return [sketch for group in alike.values() for sketch in group][:_MOST_SKETCHES]


def _is_in_body(op: Operation) -> bool:
    """A pattern may take any op, but a sketch brings its own module, function and return."""
    is_outer = isinstance(op.parent_op(), ModuleOp | None)
    return not is_outer and not op.has_trait(IsTerminator, value_if_unregistered=False)


def _nearest_ops(root: Operation) -> list[Operation]:
    ops = [root]
    for op in ops:
        for value in op.operands:
            is_new = isinstance(value, OpResult) and value.op not in ops and value.op.operands
            if is_new and len(ops) < _MOST_OPS and value.owner.parent is root.parent:
                ops.append(value.op)  # type: ignore[attr-defined]
    return ops


def _neighbours(root: Operation) -> tuple[Operation, ...]:
    """The root's users, and the ops that share its first operand: its like, and earlier writes."""
    users = [use.operation for value in root.results for use in value.uses]
    sharing = [use.operation for value in root.operands[:1] for use in value.uses]
    ops = dict.fromkeys([*users, *(op for op in sharing if type(op) is type(root))])
    others = [op for op in ops if op is not root and op.results and op.parent is root.parent]
    writes = [
        op
        for op in sharing
        if op.parent is root.parent and _is_in_body(op) and not op.results and op is not root
        if comes_before(op, root)
    ]
    return (*writes, *others)[:_MOST_NEIGHBOURS]


class _NoSketch(Exception):
    pass


class _Reader:
    def __init__(self, ops: list[Operation], neighbours: Sequence[Operation]) -> None:
        self.ops, self.neighbours, self.sketch = [*ops, *neighbours], neighbours, Sketch()
        self.numbers: dict[Operation | SSAValue, int] = {}

    def sketches(self) -> Iterator[Sketch]:
        try:
            for op in in_program_order([self.ops[0], *self.neighbours]):
                self._op(op)
        except _NoSketch:
            return
        self.sketch.root = self.numbers[self.ops[0]]
        self.sketch.also_returned = tuple(Value(self.numbers[op]) for op in self.neighbours)
        tensors = self.sketch.tensors().values()
        values = [value for op in self.ops for value in (*op.operands, *op.results)]
        largest = max(map(_size, values), default=0)
        if largest > MAX_ELEMENTS // 10:
            if largest <= MAX_ELEMENTS:  # Smaller sizes may not divide each other as these do.
                yield self.sketch.copy()
            large = sorted({size for t in tensors for size in t.sizes if size > max(_SMALL_SIZES)})
            small = {
                size: _SMALL_SIZES[rank % len(_SMALL_SIZES)] for rank, size in enumerate(large)
            }
            replace_sizes(Editor(self.sketch, Draw(0)), small, in_indices=True)
        yield self.sketch

    def _op(self, op: Operation) -> int:
        if op not in self.numbers:
            if not isinstance(op, IRDLOperation):
                raise _NoSketch
            is_built = isinstance(op, TensorOp) and op.HAS_BUILDER and not any(symbols_used(op))
            # Only its type says what shape a variable has.
            is_built = is_built and not any(map(_is_handle, op.operands))
            if is_built and not any(region.blocks for region in op.regions):
                node = self._rebuilt(op)
            else:
                inputs = (*op.operands, *captured_values(op))
                node = Op(type(op), tuple((self._value(v),) for v in inputs), original=op)
            self.numbers[op] = self.sketch.add(node).node
        return self.numbers[op]

    def _rebuilt(self, op: IRDLOperation) -> Op:
        operands = []
        for operand in operands_of(type(op)):
            given = getattr(op, operand.name)
            values = given if operand.is_list else [given] if given else []
            operands.append(tuple(self._value(v) for v in values if v.type != NoneType()))
        names = [option.name for option in options_of(type(op)) if option.name in op.properties]
        node = Op(type(op), tuple(operands), {name: op.properties[name] for name in names})
        elements = {element_of(value) for value in op.results}
        is_stated = len(elements) == 1 and not hasattr(op, "can_give")
        return replace(node, element=elements.pop()) if is_stated else node

    def _value(self, value: SSAValue) -> Value:
        data, tensor = constant_array(value), argument_of(value.type)
        is_needed = (
            value.owner in self.ops or tensor is None or is_variable(value) or _is_handle(value)
        )
        if isinstance(value, OpResult) and data is None and is_needed:
            return Value(self._op(value.op), value.index)
        if tensor is None:
            raise _NoSketch
        if value not in self.numbers:
            # Ops may rely on which sizes have one name.
            sizes = enumerate(stated_shape(value.type) or ())
            names = {axis: s for axis, s in sizes if isinstance(s, str) and s.isidentifier()}
            tensor = replace(tensor, dynamic={**tensor.dynamic, **names})
            self.numbers[value] = self.sketch.add(replace(tensor, data=data)).node
        return Value(self.numbers[value])


def _size(value: SSAValue) -> int:
    return product(size or 1 for size in shape_of(value) or ()) or 0 if is_shaped(value.type) else 0


def _is_handle(value: SSAValue) -> bool:
    """No array can stand in for what an op makes of nothing, if it is no constant."""
    return isinstance(op := value.owner, Operation) and not (
        op.operands or is_pure(op) or is_variable(value)
    )
