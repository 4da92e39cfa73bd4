"""`@pattern`: a plain function as an xDSL rewrite pattern."""

import dataclasses
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, overload

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.traits import Commutative

from edgeir.dialects.core.diagnostics import (
    DiagnosticError,
    describe_crash,
    error,
    is_plugin,
    note,
    op_name,
    traceback_note,
)
from edgeir.dialects.core.edits import EditWatch, swap_operands
from edgeir.dialects.core.journal import leave_values
from edgeir.dialects.core.lookups import has_trait
from edgeir.dialects.core.ops import annotated_ops
from edgeir.dialects.core.staging import Stage
from edgeir.passes.manager.base import Pass
from edgeir.passes.rewrite.matching import Declined, HeldBack, require
from edgeir.passes.rewrite.replacement import BadReplacement, prepare, replace

Rewrite = Callable[..., Any]
ClassTest = Callable[[type[Operation], frozenset[type]], bool]
"""It is given an op's class, and those of the ops and blocks that define its operands."""


class _NoWatch(EditWatch):
    def __init__(self) -> None:
        pass

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, exception: object, traceback: object) -> None:
        pass


_NO_WATCH = _NoWatch()


@dataclass(frozen=True, eq=False)
class Pattern(RewritePattern):
    """What `@pattern` makes of a function."""

    rewrite: Rewrite
    name: str
    roots: tuple[type[Operation], ...]
    benefit: int = 1
    commutative: bool = False
    refines: bool = False
    is_plugin: bool = dataclasses.field(default=False, kw_only=True)
    """Whether a user wrote it."""
    class_tests: tuple[ClassTest, ...] = dataclasses.field(default=(), kw_only=True, repr=False)
    """It declines an op that fails one of these; see `indexing.py`."""
    _is_bound_to_options: bool = dataclasses.field(default=False, kw_only=True, repr=False)

    @cached_property
    def is_repeatable(self) -> bool:
        """Whether the same ops always get the same answer, so that a decline can be remembered."""
        return self._is_bound_to_options or _is_stateless(self.rewrite)

    @cached_property
    def _needs_argument(self) -> bool:
        others = list(inspect.signature(self.rewrite).parameters.values())[1:]
        return any(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in others)

    def may_fit(self, kind: type[Operation], producers: frozenset[type]) -> bool:
        return not self.class_tests or all(test(kind, producers) for test in self.class_tests)

    def bind(self, argument: object) -> Self:
        """The pattern with this as its function's second argument, if the function needs one."""
        if not self._needs_argument:
            return self

        def bound(op: Operation) -> Any:
            return self.rewrite(op, argument)

        bound.__doc__ = self.rewrite.__doc__
        is_options = self.is_repeatable and isinstance(argument, Pass)
        return dataclasses.replace(self, rewrite=bound, _is_bound_to_options=is_options)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if isinstance(op, self.roots):
            self.attempt(op, rewriter)

    def attempt(
        self, op: Operation, rewriter: PatternRewriter, is_trusted: bool = False
    ) -> Declined | None:
        """Rewrite an op of one of the root classes, or say why not.

        A pattern that is trusted is not watched for changes in place.
        """
        declined = self._attempt(op, rewriter, is_trusted, False)
        if self.commutative and declined and _is_commutative(op):
            again = self._attempt(op, rewriter, is_trusted, True)
            return again if again is None or isinstance(again, HeldBack) else declined
        return declined

    def _attempt(
        self, op: Operation, rewriter: PatternRewriter, is_trusted: bool, swapped: bool
    ) -> Declined | None:
        watch = _NO_WATCH if is_trusted else EditWatch(op)
        with Stage() as staged:
            try:
                try:
                    if swapped:
                        swap_operands(op)
                    try:
                        with watch:
                            returned = self.rewrite(op)
                    finally:
                        if swapped:
                            swap_operands(op)
                    require(returned is not None, "the pattern returned nothing")
                    require(not watch.is_root_edited, "the pattern changed the op in place")
                    leave_values()  # The checks have state of their own.
                    self._apply(op, returned, staged, rewriter, watch)
                except Declined as declined:
                    if watch.edited is not None:
                        what = "the op" if watch.edited is op else f"'{op_name(watch.edited)}'"
                        message = f"changes {what} in place; return rebuild(op, ...) instead"
                        raise BadReplacement(message) from None
                    return declined
            except (Exception, SystemExit) as fault:
                raise pattern_error(self.name, op, fault) from fault
        return None

    def _apply(
        self, op: Operation, built: Any, staged: Stage, rewriter: PatternRewriter, watch: EditWatch
    ) -> None:
        replace(self.name, [prepare(op, built, staged, rewriter, self.refines)], rewriter)


def _is_commutative(op: Operation) -> bool:
    return has_trait(type(op), Commutative) and len(op.operands) == 2


def _is_stateless(rewrite: Rewrite) -> bool:
    """Whether it is a function of ours that is given nothing but the program."""
    return inspect.isfunction(rewrite) and rewrite.__closure__ is None and not is_plugin(rewrite)


def pattern_error(name: str, op: Operation, fault: BaseException) -> DiagnosticError:
    """An error that blames a pattern for what went wrong while it ran on an op."""
    culprit = f"pattern '{name}' on '{op_name(op)}'"
    if isinstance(fault, BadReplacement):
        return error(f"{culprit} {fault}", op)
    if isinstance(fault, DiagnosticError):
        first = fault.diagnostics[0]
        return error(first.message, first.position or op, *first.notes, note(f"in {culprit}"))
    return error(f"{culprit} {describe_crash(fault)}", op, traceback_note(fault))


@overload
def pattern(rewrite: Rewrite, /) -> Pattern: ...
@overload
def pattern(
    *, benefit: int = 1, commutative: bool = False, refines: bool = False
) -> Callable[[Rewrite], Pattern]: ...
def pattern(
    rewrite: Rewrite | None = None,
    /,
    *,
    benefit: int = 1,
    commutative: bool = False,
    refines: bool = False,
) -> Pattern | Callable[[Rewrite], Pattern]:
    """Make a pattern of a function that takes an op and returns what replaces its results.

    The parameter's annotation is the root: an op class, a base class or a union. Patterns with a
    higher `benefit` are tried first. With `commutative`, a commutative root that is declined is
    offered again with its operands swapped. With `refines`, a replacement may have a more
    exact shape than the value that it replaces. A second parameter receives the pass.
    """

    def decorate(rewrite: Rewrite) -> Pattern:
        name, roots = rewrite.__name__, annotated_ops(rewrite)
        return Pattern(
            rewrite, name, roots, benefit, commutative, refines, is_plugin=is_plugin(rewrite)
        )

    return decorate if rewrite is None else decorate(rewrite)
