"""Judging a rewrite by the ops around it, as they would be afterwards."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import BlockArgument, Operation, SSAValue
from xdsl.passes import ModulePass

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.graph import producers, reachable
from edgeir.dialects.core.journal import time_of_last_change
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.core.xdsl_compat import ops_inside
from edgeir.dialects.tfl.interface import stated_names
from edgeir.dialects.tfl.targets import MICRO, XNNPACK, Target
from edgeir.dialects.tfl.targets.kernel import is_static
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.passes import Instrumentation
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.matching import HeldBack
from edgeir.passes.tfl.default_sizes import store_default_sizes
from edgeir.passes.tfl.keep_targets.schedule import Schedule
from edgeir.passes.tfl.keep_targets.stated_shapes import StatedShapes

NO_NEW_OPS = "new-ops=false"
_REPAIR = "tfl-guard-ranks"
"""This pass prevents wrong results, which outranks every target."""
_MOST_OPERANDS = 64


def kind_of(op: Operation) -> str | None:
    """The name under which firmware registers the op's kernel; None if it needs none."""
    if isinstance(op, tfl.CustomOp):
        return str(op.option("custom_code"))
    return operator.upper() if (operator := operator_of(op)) else None


class Missed(NamedTuple):
    """A rewrite that was held back."""

    pattern: str
    op: Operation
    objectors: Sequence[str]


class _Rewired(NamedTuple):
    """An operand that a rewrite replaces."""

    user: Operation
    old: SSAValue
    new: SSAValue


@dataclass
class Guard(Instrumentation):
    targets: Sequence[Target]
    """No op comes in that one of these does not run."""
    delegates: Sequence[Target]
    """None of these gets another partition."""
    kinds: Collection[str | None] | None
    """The only kinds of operator to build; None for any."""
    stated: StatedShapes

    _schedules: list[Schedule] = field(default_factory=list, init=False)
    _old_ops: list[Operation] | None = field(default=None, init=False)
    """The ops before this pass, if Micro is kept, which trusts the stored sizes of new ones."""
    _seen: tuple[Operation, int | None] | None = field(default=None, init=False)
    """The op that the schedules are for, and the journal's clock when they were made."""
    _is_repairing: bool = field(default=False, init=False)
    _missed: dict[tuple[int, Operation], dict[Operation, Missed]] = field(
        default_factory=dict, init=False
    )
    """For each pass and the op that it runs on, what its latest run missed."""
    _missed_now: dict[Operation, Missed] = field(default_factory=dict, init=False)

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._is_repairing = step.name == _REPAIR
        self._missed[id(step), op] = self._missed_now = {}
        if self._is_unchanged(op):  # Most passes propose no rewrite.
            return
        self._seen = op, time_of_last_change()
        ops = [op, *ops_inside(op)]
        holders = [each for each in ops if each.regions]
        self._schedules = [Schedule(delegate, holders) for delegate in self.delegates]
        if any(MICRO in (each, each.extends) for each in self.targets):
            self._old_ops = ops

    def _is_unchanged(self, op: Operation) -> bool:
        now = time_of_last_change()
        return now is not None and self._seen == (op, now)

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        if self._is_unchanged(op):
            return
        for schedule in self._schedules:
            schedule.restore_first_turns()
        if self._old_ops is not None and (ops := [op, *ops_inside(op)]) != self._old_ops:
            old = set(map(id, self._old_ops))
            store_default_sizes(each for each in ops if id(each) not in old)

    def missed(self) -> list[Missed]:
        runs = self._missed.values()
        return [each for run in runs for each in run.values() if each.op.parent is not None]

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        self.stated.require_restorable(rewrite.values)
        if not self._is_repairing and (objections := self._objections(rewrite)):
            root = rewrite.old_ops[0]
            self._missed_now.setdefault(root, Missed(rewrite.pattern, root, list(objections)))
            raise HeldBack("; ".join(objections.values()))
        self.stated.follow(rewrite)

    def _objections(self, rewrite: ProposedRewrite) -> dict[str, str]:
        """Who objects, and why."""
        for schedule in self._schedules:
            schedule.catch_up()
        objections = {}
        # The new values may have any number of other users, which need no second look.
        uses = [(old, use) for old in rewrite.values for use in old.uses]
        with rewrite.preview() as gone:
            rewired = [
                _Rewired(use.operation, old, use.operation.operands[use.index])
                for old, use in uses
                if use.operation.parent is not None
            ]
            built = [op for op in rewrite.new_ops if op.parent is not None]
            copies = {each.new: _copy_of(each.new) for each in filter(_needs_copy, rewired)}
            neighbours = dict.fromkeys(_neighbours(rewired, built, gone))
            edges = [(each.new, each.user) for each in rewired]
            judged = [*built, *copies.values(), *neighbours]
            unfit = [(t, op, why) for t in self.targets for op in judged if (why := t.why_not(op))]
            for schedule in self._schedules:
                if not schedule.admits(gone[0], [*built, *neighbours], edges, copies):
                    name = schedule.delegate.name
                    objections[name] = f"it could give {name} another partition"
        for target, op, why in unfit:
            if not _was_unfit(target, op, op in neighbours, gone):
                objections[target.name] = why
        for kind in map(kind_of, (*built, *copies.values())):
            if kind and self.kinds is not None and kind not in self.kinds:
                objections[NO_NEW_OPS] = f"the model has no {kind} yet"
        return objections


def _neighbours(
    rewired: Sequence[_Rewired], built: Sequence[Operation], gone: Sequence[Operation]
) -> Iterator[Operation]:
    """The ops that stay, and that a runtime may judge anew.

    A kernel may ask whether an operand is constant, and a delegate who uses a result.
    """
    direct = (
        user
        for user, old, new in rewired
        if _is_narrow(user) and (old.type != new.type or is_static(old) or is_static(new))
    )
    # Weights that a delegate unpacks count as constant too.
    users = list(reachable(direct, lambda op: _users(filter(is_static, op.results))))
    operands = (value for op in (*built, *gone, *users) for value in op.operands)
    found = [*producers([*operands, *(each.new for each in rewired)]), *users]
    new_ops = set(built)
    staying = (op for op in found if op.parent is not None and op not in new_ops)
    return (op for op in staying if operator_of(op) and _is_narrow(op))


def _is_narrow(op: Operation) -> bool:
    """Only a join is wider, whose kernels care neither for one constant nor for its users."""
    return len(op.operands) <= _MOST_OPERANDS


def _users(values: Iterable[SSAValue]) -> list[Operation]:
    return [use.operation for value in values for use in value.uses]


def _was_unfit(target: Target, op: Operation, stays: bool, gone: Sequence[Operation]) -> bool:
    """Whether the target refused the op before the rewrite, or the one that it is rebuilt from."""
    earlier = [op] if stays else [old for old in gone if kind_of(old) == kind_of(op)]
    if target is XNNPACK and not stays:  # It shares the CPU, so only its partitions count.
        earlier.append(gone[0])
    return any(map(target.objections, earlier))


def _needs_copy(operand: _Rewired) -> bool:
    """Whether the export may add an operator, as one value would be two inputs or outputs."""
    user, value = operand.user, operand.new
    if not isinstance(user, ReturnOp) or is_constant(value):
        return False
    positions = [use.index for use in value.uses if use.operation is user]
    if len(positions) + isinstance(value, BlockArgument) < 2:
        return False
    function = user.parent_op()
    assert isinstance(function, FuncOp)
    names = stated_names(function, "outputs")
    return not is_public(function) or any(names[position] is not None for position in positions)


def _copy_of(value: SSAValue) -> Operation:
    from edgeir.dialects.tfl.flatbuffer.subgraph_exporter import copying_block  # slow to load

    *_, copy = copying_block(value.type).ops
    return copy
