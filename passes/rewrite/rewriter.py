"""The rewriters that our drivers hand to patterns, and how names follow a replacement."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from xdsl.dialects.builtin import UnknownLoc
from xdsl.ir import Attribute, Block, BlockArgument, Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core.bookkeeping import TENSOR_METADATA, result_metadata, set_result_metadata
from edgeir.dialects.core.journal import touch
from edgeir.dialects.core.liveness import values_read_by
from edgeir.dialects.core.locations import renamed, result_names
from edgeir.dialects.core.staging import building
from edgeir.passes.manager.instrumentation import ProposedRewrite


class DriverRewriter(PatternRewriter):
    """Restores the locations that xDSL's rewriter drops, for patterns that call it themselves."""

    checks: Sequence[Callable[[ProposedRewrite], None]] = ()
    """Each may decline a rewrite before it is applied."""

    _unplaced: list[Operation] | None = None
    """The ops that the running plain pattern has inserted without a location."""

    _root: Operation
    _point: InsertPoint | None = None

    @property
    def insertion_point(self) -> InsertPoint:
        """The point before the root, unless a pattern has set one. Most tries never ask for it."""
        if self._point is None:
            self._point = InsertPoint.before(self._root)
        return self._point

    @insertion_point.setter
    def insertion_point(self, point: InsertPoint) -> None:
        self._point = point

    def start_plain_pattern(self, op: Operation) -> None:
        self.has_done_action = False
        self.current_operation = op
        self._root, self._point, self._unplaced = op, None, []

    def finish_plain_pattern(self, op: Operation) -> bool:
        """Whether it has changed anything."""
        for new in self._unplaced or ():
            place_like(new, op)
        self._unplaced = None
        return self.has_done_action

    def handle_operation_insertion(self, op: Operation) -> None:
        if self._unplaced is not None and isinstance(op.location, UnknownLoc):
            self._unplaced.append(op)
        touch(op.operands)
        super().handle_operation_insertion(op)

    def handle_operation_removal(self, op: Operation) -> None:
        touch(values_read_by(op) if op.regions else op.operands)
        super().handle_operation_removal(op)

    def handle_operation_replacement(
        self, op: Operation, new_results: Sequence[SSAValue | None]
    ) -> None:
        if self._unplaced:
            pass_on_names(op, self._unplaced, new_results)
            self._unplaced.clear()
        touch(filter(None, new_results))
        super().handle_operation_replacement(op, new_results)


class ConvertingRewriter(DriverRewriter):
    """The rewriter of a conversion, which may change types."""

    convert_type: Callable[[Attribute], Attribute]
    takes_unconverted: bool = False
    """Whether a pattern may also return values of the old types, from ops to convert in turn."""


def retyped(value: SSAValue, type: Attribute) -> SSAValue:
    """Put a value of this type in the place of another. An argument keeps its location."""
    new = Rewriter.replace_value_with_new_type(value, type)
    if isinstance(value, BlockArgument) and isinstance(new, BlockArgument):
        new.location = value.location
    return new


def place_like(new: Operation, old: Operation) -> None:
    """Give an op that has no location, as xDSL makes them, the position of another."""
    if isinstance(new.location, UnknownLoc):
        new.location = renamed(old.location, [])


@contextmanager
def building_before(op: Operation) -> Iterator[None]:
    """Let builders put their ops just before this one, and at its position."""
    with building(block := Block()):
        yield
    for new in block.ops:
        place_like(new, op)
    Rewriter.inline_block(block, InsertPoint.before(op))


def pass_on_names(
    root: Operation, ops: Sequence[Operation], values: Sequence[SSAValue | None]
) -> None:
    """Put new ops at the root's position, and name new values as those that they replace."""
    for op in ops:
        if tuple(op.results) == tuple(values):  # the usual case: all of it, as it was stated
            op.location = root.location
            if TENSOR_METADATA in root.attributes:
                op.attributes[TENSOR_METADATA] = root.attributes[TENSOR_METADATA]
            continue
        names = dict(zip(values, result_names(root), strict=True))
        own = zip(op.results, result_names(op), strict=True)
        op.location = renamed(root.location, [names.get(value) or name for value, name in own])
        if any(value in names for value in op.results):
            metadata = dict(zip(values, result_metadata(root), strict=True))
            set_result_metadata(op, [metadata.get(value, {}) for value in op.results])
