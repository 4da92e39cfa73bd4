"""Mending a sketch until it builds. The refusal of a shape rule says where to look."""

import math
from collections.abc import Collection

import numpy as np

from edgeir.dialects.core.elements import is_integer
from edgeir.passes.checker.building import Invalid, Program, build_program
from edgeir.passes.checker.definitions import operands_of, options_of, takes
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.indices import indices_of_shape
from edgeir.passes.checker.refusals import Refusal, read_refusal
from edgeir.passes.checker.sketch import MAX_ELEMENTS, Op, Sketch, Tensor, Use


class Workshop:
    """Builds sketches, and counts the builds, which are the measure of a search's effort."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.builds = draw, 0
        self.last_refusal = ""
        self.is_daring = False
        """Whether to build what is valid but rare. A fault in a usual program tells more."""

    def build(self, sketch: Sketch, tries: int = 1, kept: Collection[int] = ()) -> Program | None:
        """The sketch or a near one as a program. The `kept` nodes are seldom changed."""
        best: tuple[Sketch, Invalid] | None = None
        for _ in range(tries):
            if best is not None:
                sketch = best[0].copy()
                self.mend(sketch, best[1], kept)
            self.builds += 1
            try:
                program = build_program(sketch)
                if not self.is_daring and (number := program.rescaling_node()) is not None:
                    sketch.edit(number, element=None)
                    best = None
                    continue
                return program
            except Invalid as fault:
                self.last_refusal = fault.reason
                # A rule that loops over operands goes back to an earlier check for the next one.
                if (
                    best is None
                    or fault.progress >= best[1].progress
                    or self._relents(fault, best[1])
                ):
                    best = sketch, fault
        return None

    def _relents(self, fault: Invalid, best: Invalid) -> bool:
        return fault.progress[:1] == best.progress[:1] and self.draw.chance(0.15)

    def mend(self, sketch: Sketch, fault: Invalid, kept: Collection[int] = ()) -> None:
        """Change one thing about the op that was refused."""
        draw, hints = self.draw, self.draw.hints
        refusal = read_refusal(fault.reason)
        draw.hints = [*refusal.numbers, *refusal.elements] or hints
        try:
            _Mender(sketch, draw, refusal, kept).mend_op(fault.node, is_culprit=True)
        finally:
            draw.hints = hints


class _Mender(Editor):
    def __init__(self, sketch: Sketch, draw: Draw, refusal: Refusal, kept: Collection[int]) -> None:
        super().__init__(sketch, draw)
        self.refusal = refusal
        self.kept = kept if draw.chance(0.9) else ()
        self.named = refusal.words if draw.chance(0.85) else frozenset()
        self.is_about_results = "result" in refusal.words or "result_type" in refusal.words
        self.is_about_elements = draw.chance(0.9 if refusal.is_about_elements else 0.03)

    def mend_op(self, number: int, is_culprit: bool = False) -> None:
        draw, op = self.draw, self.sketch.op(number)
        if op.original is not None:
            return
        if self.is_about_elements and self.conform(number, self.kept):
            return
        if self.is_about_elements and draw.chance(
            0.8 if self.is_about_results and is_culprit else 0.2
        ):
            self.vary_result(number)
            return
        operands = operands_of(op.kind)
        uses = [use for use in self.sketch.uses() if use.user == number]
        if is_culprit and (misfits := [use for use in uses if not self._fits(use)]):
            self._replace(misfits[0])
            return
        uses = [use for use in uses if use.value.node not in self.kept] or uses
        options = [] if self.is_about_elements and uses else list(options_of(op.kind))
        named_uses = [use for use in uses if operands[use.operand].name in self.named]
        named_options = [option for option in options if option.name in self.named]
        if is_culprit and (named_uses or named_options):
            uses, options = named_uses, named_options
        elif uses and draw.chance(0.85):
            stated = [option for option in options if option.name in op.properties]
            options = stated if number not in self.kept else []
        counted = [
            index for index, each in enumerate(operands) if each.is_list or each.may_be_absent
        ]
        if counted and draw.chance(0.08):
            named = [index for index in counted if operands[index].name in self.named]
            self.vary_count(number, draw.choice(named or counted))
        elif options and draw.randrange(len(options) + len(uses)) < len(options):
            self.vary_property(number, draw.choice(options))
        elif uses:
            self._mend_operand(draw.choice(uses), op)

    def _fits(self, use: Use) -> bool:
        """Whether the operand's constraint takes the type that the value was last built with."""
        operand = operands_of(self.sketch.op(use.user).kind)[use.operand]
        type = self.sketch.types.get(use.value)
        return bool(operand.forms) or type is None or takes(operand.definition, type)

    def _replace(self, use: Use) -> None:
        kind = self.sketch.op(use.user).kind
        if like := next(iter(self.sketch.tensors().values()), None):
            self.sketch.redirect(use, self.add_operand(kind, operands_of(kind)[use.operand], like))

    def _mend_operand(self, use: Use, user: Op) -> None:
        draw, number = self.draw, use.value.node
        if not isinstance(tensor := self.sketch.nodes[number], Tensor):
            self.mend_op(number)
            return
        pairs = zip(operands_of(user.kind), user.operands, strict=True)
        data = [value for operand, values in pairs if not operand.constant for value in values]
        sibling = self.sketch.like(draw.choice(data or user.inputs))
        is_other = sibling is not None and not operands_of(user.kind)[use.operand].is_index
        if sibling and is_other and sibling.wrapper is not tensor.wrapper and draw.chance(0.3):
            self.sketch.nodes[number] = sibling
        elif not self.is_about_elements:
            if draw.chance(0.75) and self._obey(number, tensor):
                return
            is_integers = is_integer(tensor.element) or operands_of(user.kind)[use.operand].constant
            if tensor.data is not None and is_integers and draw.chance(0.6):
                self.vary_data(number, tensor)
            elif tensor.data is None and "constant" in self.named:
                self.make_constant(number, tensor)
            else:
                self.vary_sizes(number, tensor)
        elif sibling and is_other and sibling.element != tensor.element and draw.chance(0.7):
            self.retype(number, sibling.element)
        else:
            self.vary_element(number, tensor)

    def _obey(self, number: int, tensor: Tensor) -> bool:
        """Give a tensor the rank, the shape or a size that the refusal names, if it names one."""
        draw, refusal, old = self.draw, self.refusal, tensor.sizes
        sizes = refusal.sizes
        if sizes is None and refusal.rank is not None:
            filler = old[-1:] or (2,)
            sizes = (filler * refusal.rank + old)[::-1][: refusal.rank][::-1]
        holds_indices = self.holds_indices(number, tensor)
        if sizes is not None and sizes != old and 0 < math.prod(sizes) <= MAX_ELEMENTS:
            operand = self.operand_of(number)
            if operand and operand.constant and operand.constant.usual:
                self.set_data(number, self.new_numbers(operand.constant, (), math.prod(sizes)))
            elif holds_indices:
                self.set_data(number, indices_of_shape(draw, sizes, self.sizes_around(number)))
            else:
                self.resize(number, sizes)
            return True
        # Two numbers in a refusal mostly have to be equal, or one within the other.
        entries = np.array(tensor.data if holds_indices else old, np.int64)
        places = np.flatnonzero(np.isin(entries, refusal.numbers)).tolist()
        if not places or len(set(refusal.numbers)) < 2:
            return False
        at = draw.choice(places)
        asked = draw.choice([n for n in refusal.numbers if n != entries.flat[at]])
        if abs(asked) > np.iinfo(entries.dtype).max:
            return False  # The entries cannot hold that number.
        entries.flat[at] = asked
        if holds_indices:
            self.set_data(number, entries)
        elif entries.all():
            self.resize(number, tuple(entries.tolist()))
        return bool(holds_indices or entries.all())
