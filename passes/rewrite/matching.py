"""The questions that a pattern asks. Each declines the match when it cannot deliver."""

from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Any, NoReturn, Self, TypeVar, get_args, overload

from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects.core.builder import Builder
from edgeir.dialects.core.constants import constant_array, is_constant, is_variable
from edgeir.dialects.core.diagnostics import op_name, refuse_op
from edgeir.dialects.core.edits import watch_definition
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.graph import block_of, in_program_order
from edgeir.dialects.core.ops import present
from edgeir.dialects.core.shapes import Dims, shape_of, static_shape

OpT = TypeVar("OpT", bound=Operation)
T = TypeVar("T")


@dataclass(frozen=True)
class Wanted:
    """What a match missed at a value. The pattern checker grows it there."""

    value: SSAValue


@dataclass(frozen=True)
class WantedProducer(Wanted):
    kinds: tuple[type[Operation], ...]


class WantedConstant(Wanted):
    pass


class Declined(Exception):
    """Ends a match. The program stays as it was."""

    wanted: Wanted | None = None

    def wanting(self, wanted: Wanted | None) -> Self:
        self.wanted = wanted
        return self


class _Missing(Declined):
    """The commonest end of a match. It is put into words only for a reader."""

    def __str__(self) -> str:
        value, kind = self.args
        wanted = "a constant" if kind is None else f"the result of {_names(kind)}"
        return f"the value is {describe_value(value)}, not {wanted}"

    @property
    def wanted(self) -> Wanted | None:  # type: ignore[override]
        value, kind = self.args
        if value is None:
            return None
        return WantedConstant(value) if kind is None else WantedProducer(value, _classes(kind))


class Irrelevant(Declined):
    """Ends a match that the pattern was never meant for, so that no error lists its reason."""


class HeldBack(Declined):
    """Ends a match that the pattern made, and that a runtime could not bear."""


def decline(reason: str) -> NoReturn:
    raise Declined(reason)


def require(condition: object, reason: str) -> None:
    """Decline unless the condition holds."""
    if not condition:
        raise Declined(reason)


def only_if(condition: object, reason: str) -> None:
    """`require`, for what tells the pattern's own cases from those of other patterns."""
    if not condition:
        raise Irrelevant(reason)


def known(value: T | None, reason: str) -> T:
    """The value; decline if it is None, as accessors give for what is not known statically."""
    if value is None:
        raise Declined(reason)
    return value


@overload
def producer(value: SSAValue | None, kind: type[OpT], *, single_use: bool = False) -> OpT: ...
@overload
def producer(value: SSAValue | None, kind: UnionType, *, single_use: bool = False) -> Any: ...
def producer(value: SSAValue | None, kind: Any, *, single_use: bool = False) -> Any:
    """The op that defines a value, if it is of this class or union of classes.

    With `single_use`, nothing else may use any of its results. A return counts as a use.
    """
    if type(kind) is str or isinstance(kind, Builder):
        _check_kind(kind)
    if type(value) is not OpResult or not isinstance(value.op, kind):
        raise _Missing(_checked(value), kind)
    if single_use and (
        value.has_more_than_one_use() or any(r.uses for r in value.op.results if r is not value)
    ):
        raise Declined(f"'{op_name(value.op)}' has other uses")
    watch_definition(value)
    return value.op


_DECLINE: Any = object()


@overload
def constant(value: SSAValue | None) -> Array: ...
@overload
def constant(value: SSAValue | None, *, default: T) -> Array | T: ...
def constant(value: SSAValue | None, *, default: Any = _DECLINE) -> Any:
    """A constant's elements as they are stored, read-only. A variable is no constant.

    With a `default` it does not decline, and so serves outside patterns too.
    """
    array = constant_array(value)
    if array is None:
        if default is not _DECLINE:
            return default
        require(not is_constant(value), "the constant stands for too many elements")
        raise _Missing(_checked(value), None)
    watch_definition(value)
    return array


@overload
def users(value: SSAValue, kind: type[OpT]) -> list[OpT]: ...
@overload
def users(value: SSAValue, kind: UnionType | None = None) -> list[Any]: ...
def users(value: SSAValue, kind: Any = None) -> list[Any]:
    """The ops of this class or union that use a value, each once, in the order of the program.

    It leaves out those in other blocks than the value's, which could not stand in for the rest.
    """
    refuse_op(value)
    _check_kind(kind)
    block = block_of(value)
    ops = (use.operation for use in value.uses)
    found = {op for op in ops if op.parent is block and isinstance(op, kind or Operation)}
    return in_program_order(found) if found else []


def dims(value: SSAValue) -> Dims:
    """A tensor's sizes, of which dynamic ones are None."""
    return known(shape_of(value), "the rank is unknown")


def static_dims(value: SSAValue) -> tuple[int, ...]:
    """A tensor's sizes, of which none may be dynamic."""
    return known(static_shape(shape_of(value)), "a size is dynamic")


def in_place_of(op: Operation, value: SSAValue) -> SSAValue:
    """The value, if it has the very type of the op's result."""
    require(value.type == op.results[0].type, "the type changes")
    return value


def _check_kind(kind: object) -> None:
    if isinstance(kind, str):
        raise TypeError(f"give the op's class, and not its name '{kind}'")
    if isinstance(kind, Builder):
        raise TypeError(f"give the op's class, {kind.op_type.__name__}, and not its builder")


def _checked(value: SSAValue | None) -> SSAValue | None:
    if type(value) is not OpResult:
        describe_value(value)  # It tells whoever gave no value what to give.
    return value


def _classes(kind: Any) -> tuple[type[Operation], ...]:
    """Those of a class, a union or a tuple, as `isinstance` takes them."""
    return kind if isinstance(kind, tuple) else get_args(kind) or (kind,)


@cache
def _names(kind: Any) -> str:
    classes = _classes(kind)
    return " or ".join(f"'{c.name}'" if "name" in vars(c) else f"a {c.__name__}" for c in classes)


def describe_value(value: SSAValue | None) -> str:
    refuse_op(value)
    if value is None or present(value) is None:
        return "absent"
    if is_variable(value):
        return "a variable"
    return f"the result of '{op_name(value.op)}'" if isinstance(value, OpResult) else "an argument"
