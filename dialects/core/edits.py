"""Noticing that code which should only build has edited the program.

To compare the whole program around each match would take quadratic time. So an op reports a change
just before it happens, and only the ops that have reported are compared.
"""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from xdsl.dialects.builtin import UNKNOWN_LOC, LocationAttr
from xdsl.ir import Attribute, Block, Operation, OpResult, Region, SSAValue, SSAValues, Use
from xdsl.irdl import IRDLOperation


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
        # These show an op put before the root, and uses taken from a user that does not report.
        self._previous, self._use = root.prev_op, _first_use(root)
        if not _reports(root):
            self.add(root)
        for operand in root._operands:
            if type(operand) is OpResult and not _reports(operand.op):
                self.add(operand.op)

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._token)
        root = self.root
        if root.prev_op is not self._previous or (self._use and not _first_use(root)):
            self.edited = root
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


def _reports(op: Operation) -> bool:
    return type(op.properties) is _Entries


def _first_use(op: Operation) -> Use | None:
    for result in op.results:
        return result.first_use
    return None


def _state_of(op: Operation) -> tuple[object, ...]:
    properties, attributes = op.properties.copy(), op.attributes.copy()
    return op._operands, properties, attributes, op.results, op.location, op.parent


def watch_definition(value: SSAValue | None) -> None:
    """Watch the op that defines a value, also if its class does not report changes."""
    if type(value) is OpResult and not _reports(value.op) and (watch := _current.get()):
        watch.add(value.op)


def _reporting(change: Callable[..., Any]) -> Any:
    def method(self: "_Entries", *arguments: Any, **keywords: Any) -> Any:
        if (watch := _current.get()) is not None:
            watch.add(self.op)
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


def _field(stored: str, *, is_dict: bool = False) -> Any:
    def store(op: "WatchedOp", value: Any) -> None:
        if op._PARENT is not None and (watch := _current.get()) is not None:
            watch.add(op)
        if is_dict:
            value = _Entries(value)
            value.op = op
        setattr(op, stored, value)

    return property(attrgetter(stored), store)


class WatchedOp(IRDLOperation):
    """An op that reports its changes. xDSL allows an op's class no fields but constants."""

    _PARENT: ClassVar[Block | None] = None
    _OPERANDS: ClassVar[SSAValues] = SSAValues()

    if not TYPE_CHECKING:  # the fields keep the types that xDSL gives them
        parent = _field("_PARENT")
        _operands = _field("_OPERANDS")
        results = _field("_RESULTS")
        location = _field("_LOCATION")
        properties = _field("_PROPERTIES", is_dict=True)
        attributes = _field("_ATTRIBUTES", is_dict=True)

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
