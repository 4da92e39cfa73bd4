"""Changing the shapes of a function's inputs, and saying what can then be compared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import Rewriter
from xdsl.traits import IsTerminator

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, DiagnosticError, Dims, shape_of
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.diagnostics import error, op_error, op_name, warn
from edgeir.dialects.core.graph import producers
from edgeir.dialects.core.shapes import compatible, format_shape
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl.interface import io_values
from edgeir.dialects.tfl.ops.rules import with_dim
from edgeir.dialects.tfl.targets import MICRO
from edgeir.passes import Batched, Call, Correspondence, PassContext
from edgeir.passes.numerics.correspondence import Original
from edgeir.passes.rewrite.effects import is_dead
from edgeir.passes.rewrite.rewriter import pass_on_names
from edgeir.passes.tfl.build import joined_copies
from edgeir.passes.tfl.shapes.batch.rewriting import BatchChange
from edgeir.passes.tfl.shapes.batch.tracing import BatchTrace
from edgeir.passes.tfl.shapes.inference.cfg import CFG
from edgeir.passes.tfl.shapes.inference.lattice import LatticeValue, ShapeSolver, of_array, refines
from edgeir.passes.tfl.shapes.inference.store import default_shape, fold_sizes, store_shapes
from edgeir.passes.tfl.shapes.resize.before_and_after import Change
from edgeir.passes.tfl.shapes.resize.misfits import check_fit
from edgeir.passes.tfl.shapes.resize.repairs import repair
from edgeir.passes.tfl.shapes.size_edits import Edit, as_dim, building_before


class RepairingSolver(ShapeSolver):
    """What will hold once the `edits` are made, which repair each op as new shapes reach it."""

    def __init__(self, old: ShapeSolver, inputs: Mapping[SSAValue, LatticeValue]) -> None:
        self.edits: dict[Operation, Edit] = {}
        self.change = Change(old, self)
        super().__init__(old.cfg, inputs)
        for op in self.cfg.ops:
            if not (op.results or op in self.cfg.feeds or op.has_trait(IsTerminator)):
                check_fit(op, self.change)

    def results_of(self, op: Operation) -> list[LatticeValue]:
        self.change.visit(op)
        check_fit(op, self.change)
        self.edits[op] = edit = repair(op, self.change)
        if edit.replacement is not None:
            return [LatticeValue(edit.replacement.shape, is_changed=True)]
        operands = [self[value] for value in op.operands]
        for index, entries in edit.vectors.items():
            numbers = tuple(map(as_dim, entries))
            operands[index] = LatticeValue((len(numbers),), numbers, is_changed=True)
        for index, array in edit.arrays.items():
            operands[index] = of_array(array, op.operands[index], is_changed=True)
        properties = {**op.properties, **edit.properties} if edit.properties else op.properties
        results = self.apply_rule(op, operands, properties)
        for value, state in zip(op.results, results, strict=True):
            if 0 in (state.shape or ()) and 0 not in self.change.old_shape(value):
                raise op_error(op, f"would give an empty result, {format_shape(state.shape)}")
        return results


@dataclass(frozen=True)
class CommonSizes(Correspondence):
    """Both versions are run on inputs of sizes that both take."""

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        for old, new in zip(original.function.args, changed.args, strict=True):
            if not compatible(shape_of(old), shape_of(new)):
                shape = format_shape(shape_of(new))
                raise error(f"the original cannot take the shape {shape} of input #{new.index}")
        shapes = [shape_of(argument) or () for argument in changed.args]
        return original.run([list(map(_fitted, trial.inputs, shapes)) for trial in original.trials])


def _fitted(array: Array, shape: Dims) -> Array:
    sizes = array.shape if array.ndim == len(shape) else (1,) * len(shape)
    return np.resize(array, [new or old for new, old in zip(shape, sizes, strict=True)])


@dataclass(frozen=True)
class Resizer:
    """Resizes a module whose callees are unshared. A value that is retyped is a new value."""

    module: ModuleOp
    functions: Sequence[FuncOp]
    shared: PassContext

    def set_shapes(self, shapes: Mapping[SSAValue, Dims]) -> None:
        inputs = {
            value: LatticeValue(shape, is_changed=not refines(shape, shape_of(value)))
            for value, shape in shapes.items()
        }
        repaired = RepairingSolver(self._solve({}), inputs)
        idle = self._idle_ops()
        for op, edit in repaired.edits.items():
            if edit:
                edit.apply(op)
                self.shared.remark("passed", f"'{op_name(op)}' follows the new size", op)
        for op, doubt in repaired.change.doubts.items():
            warn(f"'{op_name(op)}' op {doubt}", op)
        self._try_another_size(shapes)
        self._settle(inputs, idle)

    def _try_another_size(self, shapes: Mapping[SSAValue, Dims]) -> None:
        """Rules take a dynamic size for whatever they need, even if only one will do."""
        inputs, is_loosened = {}, False
        for value, shape in shapes.items():
            pairs = list(zip(shape_of(value) or shape, shape, strict=True))
            is_loosened |= any(old and not new for old, new in pairs)
            doubled = tuple(new or (old and 2 * old) for old, new in pairs)
            inputs[value] = LatticeValue(doubled, is_changed=True)
        try:
            if is_loosened:
                self._solve(inputs)
        except DiagnosticError as refusal:
            (first, *_) = refusal.diagnostics
            message = f"at twice the old size, {first.message}"
            warn(message, first.position)

    def trace(self, axes: Mapping[SSAValue, int], old_size: int) -> BatchTrace:
        inputs = {v: LatticeValue(with_size(v, axis, old_size)) for v, axis in axes.items()}
        return BatchTrace(self._solve(inputs), axes, old_size)

    def set_batch(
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
        idle, fitted_micro = self._idle_ops(), MICRO.fits(self.module)
        fold_sizes(trace.solver)
        BatchChange(trace, size).apply()
        shapes = {value: with_size(value, axis, size) for value, axis in axes.items()}
        self._settle({v: LatticeValue(shape, is_changed=True) for v, shape in shapes.items()}, idle)
        if fitted_micro and size is not None:
            self._replace_tiles()
            self._erase_unused(idle)
        return correspondences

    def _replace_tiles(self) -> None:
        """Micro has no kernel for the op that repeats what the samples share."""
        for op in [op for op in self.module.walk() if isinstance(op, tfl.TileOp)]:
            if multiples := constant_ints(op.multiples):
                with building_before(op):
                    copies = joined_copies(op.input, multiples)
                if copies is not op.input:
                    pass_on_names(op, producers([copies]), [copies])
                Rewriter.replace_op(op, [], [copies])

    def _solve(self, inputs: Mapping[SSAValue, LatticeValue]) -> ShapeSolver:
        return ShapeSolver(CFG(self.module, self.functions), inputs)

    def _idle_ops(self) -> set[Operation]:
        """What the file holds without using it is left alone."""
        return {op for op in self.module.walk() if is_dead(op)}

    def _settle(self, inputs: Mapping[SSAValue, LatticeValue], idle: set[Operation]) -> None:
        self._erase_unused(idle)
        solver = self._solve(inputs)
        fold_sizes(solver)
        self.shared.count("changed types", store_shapes(solver))
        self._erase_unused(idle)

    def _erase_unused(self, idle: set[Operation]) -> None:
        for op in list(self.module.walk(reverse=True, region_first=True)):
            if op not in idle and is_dead(op):
                Rewriter.erase_op(op)


def _output_axes(function: FuncOp, trace: BatchTrace, usual: set[int]) -> list[int | None]:
    end = function.get_return_op()
    places = trace.steps[end].operands if end in trace.steps else {}
    for index, place in places.items():
        if place.inner > 1:
            warn(f"output #{index} has no axis for the batch, so its samples lie in a row", end)
        elif place.axis not in usual:
            warn(f"output #{index} has the batch on axis {place.axis}", end)
    count = len(io_values(function, "outputs"))
    return [places[index].axis if index in places else None for index in range(count)]


def batch_size(axes: Mapping[SSAValue, int]) -> int | None:
    """The size that these axes have, or else have by default; None if they differ in it."""
    stated = {(shape_of(value) or ())[axis] for value, axis in axes.items()} - {None}
    defaults = {(default_shape(v, shape_of(v)) or ())[axis] for v, axis in axes.items()}
    sizes = stated or defaults
    return sizes.pop() if len(sizes) == 1 else None


def with_size(value: SSAValue, axis: int, size: int | None) -> Dims:
    return with_dim(shape_of(value) or (), axis, size)
