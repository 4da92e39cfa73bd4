"""Ops that report their changes, and noticing that code which should only build has edited one.

To compare the whole program around each match would take quadratic time. So an op reports a change
just before it happens, and only the ops that have reported are compared. It also tells the journal.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from xdsl.dialects.builtin import UNKNOWN_LOC, LocationAttr
from xdsl.ir import (
    Attribute,
    Block,
    Operation,
    OpOperands,
    OpResult,
    Region,
    SSAValue,
    SSAValues,
    Use,
)

from edgeir.dialects.core.journal import ReportingOp, current_journal


class EditWatch:
    """Finds the ops of a root's program that change inside its `with` blocks."""

    edited: Operation | None = None
    """One of the ops that have changed."""
    is_root_edited = False
    """Whether the root has other operands, properties or attributes than it had."""

    def __init__(self, root: Operation) -> None:
        self.root = root

    def __enter__(self) -> None:
        root = self.root
        self._states: dict[int, tuple[Operation, tuple[object, ...]]] = {}
        self._token = _current.set(self)
        if isinstance(root, WatchedOp):  # The watch's own reads are none of the pattern's.
            operands, results = root._OPERANDS, root._RESULTS
        else:
            operands, results = root._operands, root.results
            self.add(root)
        # These show an op put before the root, and uses taken from a user that does not report.
        self._previous, self._used = root._prev_op, None
        for result in results:
            self._used = None if result.first_use is None else result
            break
        for operand in operands:
            if type(operand) is OpResult and not isinstance(operand.op, WatchedOp):
                self.add(operand.op)

    def __exit__(self, kind: object, exception: object, traceback: object) -> None:
        _current.reset(self._token)
        root, used = self.root, self._used
        if root._prev_op is not self._previous or (used is not None and used.first_use is None):
            self.edited = root
        if self._states:
            for op, before in self._states.values():
                if (after := _state_of(op)) != before:
                    self.edited = op
                    self.is_root_edited |= op is root and after[:3] != before[:3]

    def add(self, op: Operation) -> None:
        if id(op) in self._states or op.parent is None:
            return
        if op.parent is self.root.parent or self.root.get_toplevel_object().is_ancestor(op):
            self._states[id(op)] = op, _state_of(op)


_current: ContextVar[EditWatch | None] = ContextVar("edit watch", default=None)


def _state_of(op: Operation) -> tuple[object, ...]:
    properties, attributes = op.properties.copy(), op.attributes.copy()
    return op._operands, properties, attributes, op.results, op.location, op.parent


def watch_definition(value: SSAValue | None) -> None:
    """Watch the op that defines a value, also if its class does not report changes."""
    op = value.op if type(value) is OpResult else None
    if op is not None and not isinstance(op, WatchedOp) and (watch := _current.get()):
        watch.add(op)


def _report(op: Operation) -> None:
    """An op in a block is about to change."""
    if (watch := _current.get()) is not None:
        watch.add(op)
    _touch(op)


def _touch(op: Operation) -> None:
    if (journal := current_journal.get()) is not None:
        journal.touch_op(op)


def _reporting(change: Callable[..., Any]) -> Any:
    def method(self: "_Entries", *arguments: Any, **keywords: Any) -> Any:
        if self.op.parent is not None:
            _report(self.op)
        return change(self, *arguments, **keywords)

    return method


class _Entries(dict[str, Attribute]):
    """The properties or the attributes of an op."""

    __slots__ = ("op",)
    op: Operation

    __setitem__, __delitem__ = _reporting(dict.__setitem__), _reporting(dict.__delitem__)
    pop, popitem, clear = _reporting(dict.pop), _reporting(dict.popitem), _reporting(dict.clear)
    update, setdefault = _reporting(dict.update), _reporting(dict.setdefault)
    __ior__ = _reporting(dict.__ior__)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is a plain dictionary, which belongs to no op."""
        return dict, (dict(self),)


class _Operands(OpOperands):
    """`op.operands`. Replacing one operand leaves the others untouched."""

    _op: "WatchedOp"

    def __getitem__(self, index: Any) -> Any:
        operands = _read_operands(self._op)
        return _item(operands, index) if type(index) is int else operands[index]

    def __iter__(self) -> Iterator[SSAValue]:
        return iter(_read_operands(self._op))

    def __len__(self) -> int:
        return len(self._op._OPERANDS)  # It changes only with all of the op's values.

    def __setitem__(self, index: int, operand: SSAValue) -> None:
        op, operands = self._op, list(self._op._OPERANDS)
        old, use, operands[index] = operands[index], op._operand_uses[index], operand
        if op._PARENT is not None:
            if (watch := _current.get()) is not None:
                watch.add(op)
            if (journal := current_journal.get()) is not None:
                journal.rewire(op, old, operand)
        old.remove_use(use)
        operand.add_use(use)
        op._OPERANDS = SSAValues(operands)  # type: ignore[misc]


def swap_operands(op: Operation) -> None:
    """Exchange two operands for a while. It touches no value, and keeps the order of uses."""
    if (journal := current_journal.get()) is not None:
        journal.swapped ^= {id(op)}
    first, second = op._operand_uses
    first._index, second._index, op._operand_uses = 1, 0, (second, first)
    stored = "_OPERANDS" if isinstance(op, WatchedOp) else "_operands"
    setattr(op, stored, SSAValues(reversed(tuple(op._operands))))


_item = tuple.__getitem__


def _read_operands(op: "WatchedOp") -> SSAValues:
    journal = current_journal.get()
    if journal is not None and (reads := journal.reads) is not None:
        reads[id(op._OPERANDS)] = op._OPERANDS
    return op._OPERANDS


def _read_results(op: "WatchedOp") -> SSAValues[OpResult]:
    journal = current_journal.get()
    if journal is not None and (reads := journal.reads) is not None:
        reads[id(op._RESULTS)] = op._RESULTS
    return op._RESULTS


def _view_operands(op: "WatchedOp") -> _Operands:
    if (view := op._VIEW) is None:
        view = op._VIEW = _Operands(op)  # type: ignore[misc]
    return view


def _neighbour(stored: str) -> Any:
    def read(op: Operation) -> Any:
        if (journal := current_journal.get()) is not None:
            journal.reads = None  # No value tells of a change in the order of ops.
        return getattr(op, stored)

    return property(read)


def _field(stored: str, read: Any = None, *, is_dict: bool = False) -> Any:
    def store(op: "WatchedOp", value: Any) -> None:
        if op._PARENT is not None:
            _report(op)
        if is_dict:
            value = _Entries(value)
            value.op = op
        setattr(op, stored, value)
        if op._PARENT is not None:
            _touch(op)

    return property(read or attrgetter(stored), store)


class WatchedOp(ReportingOp):
    """Our ops' way to report. xDSL allows an op's class no fields but constants."""

    _PARENT: ClassVar[Block | None] = None
    _OPERANDS: ClassVar[SSAValues] = SSAValues()
    _RESULTS: ClassVar[SSAValues[OpResult]] = SSAValues()
    _VIEW: ClassVar[_Operands | None] = None

    if not TYPE_CHECKING:  # the fields keep the types that xDSL gives them
        parent = _field("_PARENT")
        _operands = _field("_OPERANDS", _read_operands)
        results = _field("_RESULTS", _read_results)
        location = _field("_LOCATION")
        properties = _field("_PROPERTIES", is_dict=True)
        attributes = _field("_ATTRIBUTES", is_dict=True)
        operands = Operation.operands.getter(_view_operands)
        next_op, prev_op = _neighbour("_next_op"), _neighbour("_prev_op")

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.get_irdl_definition()  # a pickled op may be the first of its class in this process
        vars(self).update(state, _PARENT=None, _VIEW=None)
        self.properties, self.attributes = self.properties, self.attributes  # so that they report
        vars(self)["_PARENT"] = state.get("_PARENT")

    @classmethod
    def create(
        cls,
        *,
        operands: Sequence[SSAValue] = (),
        result_types: Sequence[Attribute] = (),
        properties: Mapping[str, Attribute] = {},
        attributes: Mapping[str, Attribute] = {},
        location: LocationAttr | None = None,
        successors: Sequence[Block] = (),
        regions: Sequence[Region] = (),
    ) -> Self:
        """xDSL's `create` in half the time: a new op has no uses to drop, and nothing to report."""
        op: Any = cls.__new__(cls)
        op._OPERANDS, uses = SSAValues(operands), []
        for index, operand in enumerate(op._OPERANDS):
            uses.append(use := Use(op, index))
            operand.add_use(use)
        op._operand_uses = tuple(uses)
        op._RESULTS = SSAValues([OpResult(type, op, i) for i, type in enumerate(result_types)])
        op._PROPERTIES, op._ATTRIBUTES = _Entries(properties), _Entries(attributes)
        op._PROPERTIES.op = op._ATTRIBUTES.op = op
        op._LOCATION = UNKNOWN_LOC if location is None else location
        if successors:
            op.successors = successors
        for region in regions:
            op.add_region(region)
        op.__post_init__()
        return cast(Self, op)
