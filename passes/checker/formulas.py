"""Growing all of a formula at once, where `match` has declined.

The formula gives the ops, their numbers and their properties. Only what it leaves open is drawn.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from xdsl.dialects.builtin import f32

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation.real_values import from_real
from edgeir.dialects.core.interfaces import ReshapeLike
from edgeir.dialects.core.shapes import element_of
from edgeir.passes.checker.building import Invalid, build_program
from edgeir.passes.checker.definitions import Operand, operands_of, options_of
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.options import other_value
from edgeir.passes.checker.sketch import Kind, Op, Sizes, Sketch, Tensor, Value
from edgeir.passes.rewrite import formula
from edgeir.passes.rewrite.formula import Call, Term
from edgeir.passes.rewrite.formula_matching import WantedFormula
from edgeir.passes.rewrite.matching import Wanted


def misses_formula(wants: Sequence[tuple[Wanted, Value]], sketch: Sketch) -> bool:
    """Whether the last thing that a pattern wanted was a formula for its root."""
    return any(
        isinstance(wanted, WantedFormula) and at.node == sketch.root for wanted, at in wants[:1]
    )


def grow_formula(wanted: WantedFormula, editor: Editor, at: Value) -> None:
    sketch, draw = editor.sketch, editor.draw
    like = sketch.like(at) or Tensor(f32, ())
    if at.node == sketch.root:  # Nothing around the root has a claim on its shape.
        like = replace(like, sizes=draw.sizes(draw.choice((1, 2, 3, 3, 4, 4, 4))), dynamic={})
        like = replace(like, element=f32) if draw.chance(0.8) else like
    arguments = [Value(number) for number, each in sketch.tensors().items() if each.data is None]
    others = [] if at.node == sketch.root else [each for each in arguments if each != at]
    for new in _Grower(editor, like, others).values(wanted.formula.root, None, None):
        sketch.replace_uses(at, new)
        if at.node == sketch.root:
            sketch.root = new.node


class _Grower:
    def __init__(self, editor: Editor, like: Tensor, others: Sequence[Value]) -> None:
        self.editor, self.sketch, self.draw, self.like = editor, editor.sketch, editor.draw, like
        self.grown: dict[Term, tuple[Value, ...]] = {}
        self.inputs: list[Value] = []
        self.others = others
        """The arguments that the program had, which an earlier formula may have matched."""
        self.drawn: dict[tuple[Kind, str], Any] = {}
        """Ops of one kind agree on what is left open, as two means do on their axes."""
        self.odds_of_first = self.draw.choice((0.3, 0.6, 0.9))

    def values(self, term: Term, user: Kind | None, operand: Operand | None) -> tuple[Value, ...]:
        """What a term stands for: one value, several for a list, or none if it is absent."""
        if term in self.grown:
            return self.grown[term]
        values: tuple[Value, ...]
        if isinstance(term, Call):
            values = (self._op(term),)
        elif isinstance(term, formula.Result):
            values = (Value(self.values(term.call, user, operand)[0].node, term.index),)
        elif isinstance(term, formula.Named):
            values = self.grown[term.variable] = self.values(term.term, user, operand)
        elif isinstance(term, formula.Either):
            values = self.values(
                self.draw.early(term.alternatives, self.odds_of_first), user, operand
            )
        elif (
            user is None
            or operand is None
            or (isinstance(term, formula.Exactly) and not term.value)
        ):
            values = ()
        elif isinstance(term, formula.Several):
            one = replace(operand, is_list=False)
            values = tuple(value for item in term.items for value in self.values(item, user, one))
        elif isinstance(term, formula.Literal):
            return (self._constant(user, operand, term.array),)
        else:
            values = tuple(self._open(user, operand) for _ in range(1 + operand.is_list))
        if term is not formula.ANY:
            self.grown[term] = values
        return values

    def _op(self, call: Call) -> Value:
        kind, draw = call.op_type, self.draw
        operands: list[tuple[Value, ...]] = []
        for term, operand in zip(call.operands, operands_of(kind), strict=True):
            is_open = (
                isinstance(term, formula.Anything | formula.Variable) and term not in self.grown
            )
            if is_open and operand.is_index and kind.has_trait(ReshapeLike) and operands:
                operands.append((self._constant(kind, operand, self._view_of(operands[0][0])),))
            else:
                operands.append(self.values(term, kind, operand))
        stated = {option.name: option for option in call.options}
        properties = {
            name: draw.choice(each.choices) for name, each in stated.items() if each.is_given
        }
        for option in options_of(kind):
            if option.name not in stated:
                is_set = option.is_required or draw.chance(0.6)
                value = other_value(draw, option, None, [self.like.sizes]) if is_set else None
                properties[option.name] = self.drawn.setdefault((kind, option.name), value)
        properties = {name: value for name, value in properties.items() if value is not None}
        element = call.result_type and element_of(call.result_type)
        return self.sketch.add(Op(kind, tuple(operands), properties, element))

    def _constant(self, user: Kind, operand: Operand, numbers: Array) -> Value:
        value = self.editor.add_operand(user, operand, self.like)
        if isinstance(tensor := self.sketch.nodes[value.node], Tensor):
            if operand.is_setting and numbers.dtype.kind == "f":
                self.editor.retype(value.node, f32)
            is_stored = operand.constant is not None
            self.editor.set_data(
                value.node, numbers if is_stored else from_real(numbers, tensor.element)
            )
        return value

    def _open(self, user: Kind, operand: Operand) -> Value:
        """The first variable is an input. Others are that too, or a number, or a weight."""
        draw, sizes = self.draw, self.like.sizes
        if operand.is_index and not operand.constant and draw.chance(0.6):
            last = self.drawn.setdefault((user, operand.name), draw.choice(([-1], [-1], [1, 2])))
            return self._constant(user, operand, np.array(last))
        if self.others and not operand.is_index and draw.chance(0.5):
            return draw.choice(self.others)
        if self.inputs and not operand.is_index and draw.chance(0.1):
            return draw.choice(self.inputs)
        value = self.editor.add_operand(user, operand, self.like)
        if isinstance(tensor := self.sketch.nodes[value.node], Tensor) and not operand.is_index:
            if not self.inputs or draw.chance(0.3):
                self.inputs.append(value)
            else:
                sizes = draw.choice(((), (), sizes[-1:], draw.broadcast(sizes), sizes))
                data = draw.ordinary_data(tensor.element, sizes)
                self.editor.set_data(value.node, np.asarray(abs(data)) if not sizes else data)
        return value

    def _view_of(self, value: Value) -> Array:
        """A shape for a reshape: the value's own, with the ones that a reduction has dropped."""
        sizes: Sizes = self.like.sizes
        if isinstance(self.sketch.nodes[value.node], Op):
            part = replace(self.sketch.copy(), root=value.node, also_returned=())
            with suppress(Invalid):
                sizes = (build_program(part).sketch.like(value) or self.like).sizes
        return np.array((*sizes, *(1,) * (len(self.like.sizes) - len(sizes))))
