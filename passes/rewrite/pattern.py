"""`@pattern`: a plain function as an xDSL rewrite pattern."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, Self, overload

from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.traits import Commutative

from edgeir.dialects.core.builder import ResultType, build
from edgeir.dialects.core.diagnostics import (
    DiagnosticError,
    describe_crash,
    error,
    is_plugin,
    note,
    op_name,
    traceback_note,
)
from edgeir.dialects.core.edits import EditWatch
from edgeir.dialects.core.ops import TensorOp, annotated_ops
from edgeir.dialects.core.staging import Stage
from edgeir.passes.rewrite.matching import Declined, HeldBack, known, require
from edgeir.passes.rewrite.replacement import BadReplacement, prepare, replace
from edgeir.passes.rewrite.runnable import keep_version

Rewrite = Callable[..., Any]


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

    def bind(self, argument: object) -> Self:
        """The pattern with this as its function's second argument, if the function needs one."""
        if not _needs_two_arguments(self.rewrite):
            return self

        def bound(op: Operation) -> Any:
            return self.rewrite(op, argument)

        bound.__doc__ = self.rewrite.__doc__
        return dataclasses.replace(self, rewrite=bound)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if isinstance(op, self.roots):
            self.attempt(op, rewriter)

    def attempt(self, op: Operation, rewriter: PatternRewriter) -> Declined | None:
        """Rewrite an op of one of the root classes, or say why not."""
        declined = self._attempt(op, rewriter, swapped=False)
        if declined and self.commutative and op.has_trait(Commutative) and len(op.operands) == 2:
            again = self._attempt(op, rewriter, swapped=True)
            return again if again is None or isinstance(again, HeldBack) else declined
        return declined

    def _attempt(self, op: Operation, rewriter: PatternRewriter, swapped: bool) -> Declined | None:
        watch = EditWatch(op)
        with Stage() as staged:
            try:
                try:
                    returned = known(self._call(op, watch, swapped), "the pattern returned nothing")
                    require(not watch.is_root_edited, "the pattern changed the op in place")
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

    def _call(self, op: Operation, watch: EditWatch, swapped: bool) -> Any:
        if swapped:
            with _operands_swapped(op):
                return self._call(op, watch, swapped=False)
        with watch:
            return self.rewrite(op)

    def _apply(
        self, op: Operation, built: Any, staged: Stage, rewriter: PatternRewriter, watch: EditWatch
    ) -> None:
        replace(self.name, [prepare(op, built, staged, rewriter, self.refines)], rewriter)


def _needs_two_arguments(rewrite: Rewrite) -> bool:
    return any(
        parameter.default is parameter.empty and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
        for parameter in list(inspect.signature(rewrite).parameters.values())[1:]
    )


@contextmanager
def _operands_swapped(op: Operation) -> Iterator[None]:
    op.operands = tuple(reversed(op.operands))
    try:
        yield
    finally:
        op.operands = tuple(reversed(op.operands))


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


class _WithOutputs(Protocol):
    @property
    def outputs(self) -> Sequence[SSAValue]: ...


@overload
def rebuild(op: _WithOutputs, **changes: Any) -> Any: ...
@overload
def rebuild(
    op: TensorOp,
    *,
    operands: Sequence[SSAValue] | None = None,
    result_type: ResultType = None,
    **options: Any,
) -> SSAValue: ...
def rebuild(
    op: Any,
    *,
    operands: Sequence[SSAValue] | None = None,
    result_type: ResultType = None,
    **options: Any,
) -> Any:
    """Build an op like this one but for what is given. Several results come as a tuple."""
    kept = {name: attr for name, attr in op.properties.items() if name not in op.DERIVED}
    new = build(
        type(op), op.operands if operands is None else operands, kept | options, result_type
    )
    keep_version(new, op)
    return new.results[0] if len(new.results) == 1 else tuple(new.results)
