"""Where builders put the ops that they make: a pattern's staging area, or the end of a block."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar, Token
from typing import Self, TypeVar

from xdsl.ir import Block, Operation

from edgeir.dialects.core.diagnostics import op_error

OpT = TypeVar("OpT", bound=Operation)


class Stage:
    """Holds new ops apart from the program, which does not see them even as users of its values.

    Ops that are not released by the end of the `with` block vanish without a trace.
    """

    _token: "Token[Stage | Block | None]"

    def __init__(self) -> None:
        self.ops: dict[Operation, None] = {}
        """The staged ops, in the order that they were built."""
        self.untyped: set[Operation] = set()
        """Ops with a stand-in element type, which have to adopt the type of what they replace."""
        self.verified: set[Operation] = set()

    def __enter__(self) -> Self:
        self._token = _destination.set(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _destination.reset(self._token)
        for op in self.ops:
            op.drop_all_references()

    def hold(self, op: Operation) -> None:
        regions, op.regions = op.regions, ()  # the ops inside keep their operands
        op.drop_all_references()
        op.regions = regions
        self.ops[op] = None

    def release(self, op: Operation) -> None:
        """Make the op a user of its operands, ready to be inserted."""
        if op in self.ops:
            del self.ops[op]
            op.operands = tuple(op.operands)


_destination: ContextVar[Stage | Block | None] = ContextVar("destination", default=None)


@contextmanager
def building(block: Block) -> Iterator[None]:
    """Let builders append their ops to a block."""
    token = _destination.set(block)
    try:
        yield
    finally:
        _destination.reset(token)


def stage(op: OpT, *, untyped: bool = False, verified: bool = False) -> OpT:
    """Hand a new op to the running pattern or the block being built, if there is one."""
    destination = _destination.get()
    if isinstance(destination, Stage):
        destination.hold(op)
        if untyped:
            destination.untyped.add(op)
        if verified:
            destination.verified.add(op)
    elif untyped:
        op.drop_all_references()
        raise op_error(op, "needs result_type=, since its element type cannot be inferred")
    elif destination is not None:
        destination.add_op(op)
    return op
