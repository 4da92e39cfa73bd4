"""Changing the shapes of a function's inputs."""

from collections.abc import Mapping, Sequence
from itertools import product

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.rewriter import Rewriter

from edgeir.dialects.core import DiagnosticError, Dims, shape_of
from edgeir.dialects.core.diagnostics import collect_diagnostics, op_error, op_name, warn
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl.ops.rules import with_dim
from edgeir.dialects.tfl.targets import MICRO
from edgeir.passes import Batched, PassContext
from edgeir.passes.numerics.resized import check_batch
from edgeir.passes.rewrite.effects import is_dead
from edgeir.passes.tfl.legalize.movement import tile_to_concatenation
from edgeir.passes.tfl.shapes.batch.rewriting import BatchChange
from edgeir.passes.tfl.shapes.batch.tracing import BatchTrace
from edgeir.passes.tfl.shapes.inference.callees import functions_of
from edgeir.passes.tfl.shapes.inference.cfg import CFG
from edgeir.passes.tfl.shapes.inference.lattice import LatticeValue, ShapeSolver, refines
from edgeir.passes.tfl.shapes.inference.store import default_shape, fold_sizes, store_shapes
from edgeir.passes.tfl.shapes.normalize import global_pool_is_mean
from edgeir.passes.tfl.shapes.resize.kept_sizes import kept_sizes
from edgeir.passes.tfl.shapes.resize.solver import solve_with_repairs


class Resizer:
    """Resizes a module whose callees are unshared. A value that is retyped is a new value."""

    def __init__(
        self, module: ModuleOp, functions: Sequence[FuncOp], shared: PassContext, evaluate: bool
    ) -> None:
        self.module, self.functions, self.shared = module, functions, shared
        self._evaluate = evaluate
        self._idle = {op for op in module.walk() if is_dead(op)}
        """What the file holds without using it is left alone."""

    def apply(self, *patterns: RewritePattern) -> None:
        """Offer each op once. The greedy driver would also erase what has to be left alone."""
        for op, pattern in product(CFG(self.module, self.functions).ops, patterns):
            if op.parent is not None:
                pattern.match_and_rewrite(op, PatternRewriter(op))
        self._erase_unused()

    def set_shapes(self, shapes: Mapping[SSAValue, Dims], crop: bool = False) -> None:
        inputs = {
            value: LatticeValue(shape, is_changed=not refines(shape, shape_of(value)))
            for value, shape in shapes.items()
        }
        pairs = {v: list(zip(shape_of(v) or new, new, strict=True)) for v, new in shapes.items()}
        if is_loosened := any(old and not new for each in pairs.values() for old, new in each):
            self.apply(global_pool_is_mean)
        repaired = solve_with_repairs(self._solve({}), inputs, crop)
        change, edits = repaired.change, repaired.edits
        doubts = [*repaired.tables.cuts.values(), *change.doubts.items()]
        doubts += kept_sizes(edits, change)
        made: dict[tuple[int, Block | None], SSAValue] = {}
        for op in filter(edits.get, edits):
            edits[op].apply(op, made)
            self.shared.remark("passed", f"'{op_name(op)}' follows the new size", op)
        self._erase_unused()
        for op, doubt in doubts:
            if op.parent is not None:
                warn(f"'{op_name(op)}' op {doubt}", op)
        try:
            if is_loosened:  # Rules take a dynamic size for whatever they need, though one may do.
                twice = {v: [new or (old and 2 * old) for old, new in pairs[v]] for v in shapes}
                self._solve({v: LatticeValue(tuple(twice[v]), is_changed=True) for v in shapes})
        except DiagnosticError as refusal:
            first = refusal.diagnostics[0]
            warn(f"at twice the old size, {first.message}", first.position)
        self._settle(inputs)

    def trace(self, axes: Mapping[SSAValue, int], old_size: int) -> BatchTrace:
        inputs = {v: LatticeValue(with_size(v, axis, old_size)) for v, axis in axes.items()}
        return BatchTrace(self._solve(inputs), axes, old_size)

    def set_batch(
        self, axes: Mapping[SSAValue, int], trace: BatchTrace, size: int | None
    ) -> dict[FuncOp, Batched]:
        if self._evaluate:
            self._try_batch(axes, trace.size, size and min(size, trace.size + 2))
        return self._batch(axes, trace, size)

    def _try_batch(self, axes: Mapping[SSAValue, int], old_size: int, size: int | None) -> None:
        """Make the edit in a copy, and evaluate it."""
        values: dict[SSAValue, SSAValue] = {}
        module = self.module.clone(values)
        copies = [functions_of(module)[function.sym_name.data] for function in self.functions]
        trial = Resizer(module, copies, PassContext(self.shared.context), evaluate=False)
        own_axes = {values[value]: axis for value, axis in axes.items()}
        with collect_diagnostics():
            batches = trial._batch(own_axes, trial.trace(own_axes, old_size), size)
        for function, copy in zip(self.functions, copies, strict=True):
            if obstacle := check_batch(function, copy, batches[copy], old_size):
                self.shared.remark("missed", f"the batch is not evaluated: {obstacle}", function)

    def _batch(
        self, axes: Mapping[SSAValue, int], trace: BatchTrace, size: int | None
    ) -> dict[FuncOp, Batched]:
        correspondences = {}
        for function in filter(is_public, trace.solver.cfg.functions):
            inputs = [axes.get(argument) for argument in function.args]
            outputs = _output_axes(function, trace, {0, *axes.values()})
            if function in self.functions:
                correspondences[function] = Batched(size or trace.size + 2, inputs, outputs)
            elif any(axis is not None for axis in outputs):
                raise op_error(function, "shares state with the batch, so it needs a batch too")
        fitted_micro = MICRO.fits(self.module)
        fold_sizes(trace.solver)
        BatchChange(trace, size).apply()
        self._erase_unused()
        shapes = {value: with_size(value, axis, size) for value, axis in axes.items()}
        self._settle({v: LatticeValue(shape, is_changed=True) for v, shape in shapes.items()})
        if fitted_micro:  # It has no kernel for the op that repeats what the samples share.
            self.apply(tile_to_concatenation)
        return correspondences

    def _solve(self, inputs: Mapping[SSAValue, LatticeValue]) -> ShapeSolver:
        return ShapeSolver(CFG(self.module, self.functions), inputs)

    def _settle(self, inputs: Mapping[SSAValue, LatticeValue]) -> None:
        solver = self._solve(inputs)
        fold_sizes(solver)
        self.shared.count("changed types", store_shapes(solver))
        self._erase_unused()

    def _erase_unused(self) -> None:
        for op in list(self.module.walk(reverse=True, region_first=True)):
            if op not in self._idle and is_dead(op):
                Rewriter.erase_op(op)


def _output_axes(function: FuncOp, trace: BatchTrace, usual: set[int]) -> list[int | None]:
    end = function.get_return_op()
    places = trace.steps[end].operands if end in trace.steps else {}
    for index, place in places.items():
        if place.inner > 1:
            warn(f"output #{index} has no axis for the batch, so its samples lie in a row", end)
        elif place.axis not in usual:
            warn(f"output #{index} has the batch on axis {place.axis}", end)
    count = len(function.function_type.outputs)
    return [places[index].axis if index in places else None for index in range(count)]


def batch_size(axes: Mapping[SSAValue, int]) -> int | None:
    """The size that these axes have, or else have by default; None if they differ in it."""
    stated = {(shape_of(value) or ())[axis] for value, axis in axes.items()} - {None}
    defaults = {(default_shape(v, shape_of(v)) or ())[axis] for v, axis in axes.items()}
    sizes = stated or defaults
    return sizes.pop() if len(sizes) == 1 else None


def with_size(value: SSAValue, axis: int, size: int | None) -> Dims:
    return with_dim(shape_of(value) or (), axis, size)
