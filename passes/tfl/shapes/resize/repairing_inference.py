"""Shape inference that repairs each op as new input shapes reach it."""

from collections.abc import Mapping

from xdsl.ir import Operation, SSAValue
from xdsl.traits import IsTerminator

from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.shapes import format_shape
from edgeir.passes.tfl.shapes.inference.lattice import Fact, Facts, fact_of
from edgeir.passes.tfl.shapes.resize.before_and_after import Change
from edgeir.passes.tfl.shapes.resize.misfits import check_fit
from edgeir.passes.tfl.shapes.resize.repairs import repair
from edgeir.passes.tfl.shapes.size_edits import Edit, as_dim


class RepairedFacts(Facts):
    """What will hold once the `edits` are made."""

    def __init__(self, old: Facts, inputs: Mapping[SSAValue, Fact]) -> None:
        self.edits: dict[Operation, Edit] = {}
        self.change = Change(old, self)
        super().__init__(old.flow, inputs)
        for op in self.flow.ops:
            if not (op.results or op in self.flow.feeds or op.has_trait(IsTerminator)):
                check_fit(op, self.change)

    def results_of(self, op: Operation) -> list[Fact]:
        self.change.visit(op)
        check_fit(op, self.change)
        self.edits[op] = edit = repair(op, self.change)
        if edit.replacement is not None:
            return [Fact(edit.replacement.shape, is_changed=True)]
        operands = [self[value] for value in op.operands]
        for index, entries in edit.vectors.items():
            operands[index] = Fact((len(entries),), tuple(map(as_dim, entries)), is_changed=True)
        for index, array in edit.arrays.items():
            operands[index] = fact_of(array, op.operands[index], is_changed=True)
        properties = {**op.properties, **edit.properties} if edit.properties else op.properties
        results = self.apply_rule(op, operands, properties)
        for value, fact in zip(op.results, results, strict=True):
            if 0 in (fact.shape or ()) and 0 not in self.change.old_shape(value):
                raise op_error(op, f"would give an empty result, {format_shape(fact.shape)}")
        return results
