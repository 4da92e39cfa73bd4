"""Mending a sketch until it builds. The refusal of a shape rule says where to look."""

import re
from collections.abc import Collection

from edgeir.dialects.core.elements import is_integer
from edgeir.passes.checker.building import Invalid, Program, build_program
from edgeir.passes.checker.definitions import operands_of, options_of, takes
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.sketch import Op, Sketch, Tensor, Use

_ABOUT_ELEMENTS = re.compile(r"type|quanti[sz]ed|scale|floats|integers|stored|zero point")
_ABOUT_RESULTS = re.compile(r"result")


class Workshop:
    """Builds sketches, and counts the builds, which are the measure of a search's effort."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.builds = draw, 0
        self.last_refusal = ""

    def build(self, sketch: Sketch, tries: int = 1, kept: Collection[int] = ()) -> Program | None:
        """The sketch or a near one as a program. The `kept` nodes are seldom changed."""
        best: tuple[Sketch, Invalid] | None = None
        for _ in range(tries):
            if best is not None:
                sketch = best[0].copy()
                self.mend(sketch, best[1], kept)
            self.builds += 1
            try:
                return build_program(sketch)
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
        words = re.sub(r"'\w+\.[\w.]+'", "", fault.reason)
        draw.hints = [int(number) for number in re.findall(r"(?<![\w.])\d+\b", words)] or hints
        try:
            _Mender(sketch, draw, words, kept).mend_op(fault.node, is_culprit=True)
        finally:
            draw.hints = hints


class _Mender(Editor):
    def __init__(self, sketch: Sketch, draw: Draw, reason: str, kept: Collection[int]) -> None:
        super().__init__(sketch, draw)
        self.kept = kept if draw.chance(0.9) else ()
        self.named = set(re.findall(r"\w+", reason)) if draw.chance(0.85) else set()
        self.is_about_results = bool(_ABOUT_RESULTS.search(reason))
        self.is_about_elements = draw.chance(0.9 if _ABOUT_ELEMENTS.search(reason) else 0.03)

    def mend_op(self, number: int, is_culprit: bool = False) -> None:
        draw, op = self.draw, self.sketch.op(number)
        if op.original is not None:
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
        sibling = self.sketch.like(draw.choice(user.inputs))
        is_other = sibling is not None and not operands_of(user.kind)[use.operand].is_index
        if sibling and is_other and sibling.wrapper is not tensor.wrapper and draw.chance(0.3):
            self.sketch.nodes[number] = sibling
        elif not self.is_about_elements:
            if tensor.data is not None and is_integer(tensor.element) and draw.chance(0.6):
                self.vary_data(number, tensor)
            elif tensor.data is None and "constant" in self.named:
                self.make_constant(number, tensor)
            else:
                self.vary_sizes(number, tensor)
        elif sibling and is_other and sibling.element != tensor.element and draw.chance(0.7):
            self.retype(number, sibling.element)
        else:
            self.vary_element(number, tensor)
