"""Shape inference that repairs each op as new sizes reach it. It changes nothing yet."""

from collections.abc import Mapping
from dataclasses import replace

from xdsl.ir import Operation, SSAValue
from xdsl.traits import IsTerminator

from edgeir.dialects.core import DiagnosticError
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.shapes import format_shape
from edgeir.dialects.core.symbols import is_public
from edgeir.passes.tfl.shapes.edits import Edit, as_dim
from edgeir.passes.tfl.shapes.inference.lattice import LatticeValue, ShapeSolver, of_array
from edgeir.passes.tfl.shapes.resize.change import Change
from edgeir.passes.tfl.shapes.resize.equal_axes import EqualAxes
from edgeir.passes.tfl.shapes.resize.misfits import check_fit
from edgeir.passes.tfl.shapes.resize.repairs import repair
from edgeir.passes.tfl.shapes.resize.tables import Tables

Inputs = Mapping[SSAValue, LatticeValue]


class RepairingSolver(ShapeSolver):
    """What will hold once the `edits` are made, which repair each op as new shapes reach it."""

    def __init__(self, old: ShapeSolver, inputs: Inputs, equal: EqualAxes, crop: bool) -> None:
        self.edits: dict[Operation, Edit] = {}
        self.change = Change(old, self, equal)
        self.tables = Tables(self.change, crop)
        super().__init__(old.cfg, inputs)
        for op in self.cfg.ops:
            if not (op.results or op in self.cfg.feeds or op.has_trait(IsTerminator)):
                check_fit(op, self.change)

    def run_round(self) -> None:
        self.change.start_round()
        super().run_round()

    def operands_of(self, op: Operation) -> list[LatticeValue]:
        operands = super().operands_of(op)
        self.change.visit(op)
        edit = Edit()
        if op not in self.cfg.feeds:
            check_fit(op, self.change)
            edit = repair(op, self.change)
        self.edits[op] = edit = replace(edit, arrays={**self.tables.fitted(op), **edit.arrays})
        for index, entries in edit.vectors.items():
            numbers = tuple(map(as_dim, entries))
            operands[index] = LatticeValue((len(numbers),), numbers, is_changed=True)
        for index, array in edit.arrays.items():
            operands[index] = of_array(array, op.operands[index], is_changed=True)
        return operands

    def results_of(self, op: Operation) -> list[LatticeValue]:
        operands, edit = self.operands_of(op), self.edits[op]
        properties = {**op.properties, **edit.properties} if edit.properties else op.properties
        results = self.apply_rule(op, operands, properties)
        for value, state in zip(op.results, results, strict=True):
            if 0 in (state.shape or ()) and 0 not in self.change.old_shape(value):
                raise op_error(op, f"would give an empty result, {format_shape(state.shape)}")
        return results


def solve_with_repairs(old: ShapeSolver, inputs: Inputs, crop: bool) -> RepairingSolver:
    """An op may need a size that only a later one shows, so this can take several attempts."""
    equal = EqualAxes(old)
    for value in (v for f in filter(is_public, old.cfg.functions) for v in f.args):
        sizes = zip(old[value].shape or (), inputs.get(value, old[value]).shape or (), strict=False)
        for axis in (axis for axis, (before, after) in enumerate(sizes) if before == after):
            equal.learn((value, axis), None)
    while True:
        equal.has_learnt_late = False
        try:
            solver = RepairingSolver(old, inputs, equal, crop)
            if not equal.has_learnt_late:
                return solver
        except DiagnosticError:
            if not equal.has_learnt_late:
                raise
