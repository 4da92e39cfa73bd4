"""Making a first program for a pattern, and growing in it what a refusal has asked for.

To let another kind of refusal propose something, give it a subclass of `Wanted`, and register a
function for that with `grow`.
"""

from dataclasses import replace
from functools import singledispatch

from xdsl.dialects.builtin import f32

from edgeir.passes.checker.building import Program
from edgeir.passes.checker.definitions import concrete_kinds, is_constant_kind
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.formulas import grow_formula
from edgeir.passes.checker.repair import Workshop
from edgeir.passes.checker.sketch import Kind, Op, Sketch, Tensor, Value
from edgeir.passes.rewrite.matching import Wanted, WantedConstant, WantedProducer

REPAIRS = 40
"""How often a new op is mended before it is given up."""


def instantiate(
    workshop: Workshop, kind: Kind, alternatives: tuple[Kind, ...] = ()
) -> Program | None:
    """A valid program of one op, if this try finds one."""
    draw, sketch = workshop.draw, Sketch()
    like = Tensor(f32, draw.sizes(draw.choice((1, 2, 2, 3, 3, 4, 4))))
    sketch.root = Editor(sketch, draw).add_op(kind, like, alternatives).node
    return workshop.build(sketch, REPAIRS + 10 * len(sketch.nodes))


@singledispatch
def grow(wanted: Wanted, editor: Editor, at: Value) -> None:
    """Change the editor's sketch so that it has what was wanted at a value."""


grow.register(grow_formula)


@grow.register
def _grow_constant(wanted: WantedConstant, editor: Editor, at: Value) -> None:
    if (tensor := editor.sketch.like(at)) is None:
        return
    if isinstance(editor.sketch.nodes[at.node], Op):
        editor.sketch.replace_uses(at, at := editor.sketch.add(tensor))
    editor.make_constant(at.node, tensor)
    if editor.draw.chance(0.4):
        editor.vary_sizes(at.node, editor.sketch.tensors()[at.node])


@grow.register
def _grow_producer(wanted: WantedProducer, editor: Editor, at: Value) -> None:
    if kinds := concrete_kinds(wanted.kinds):
        put_producer(editor, at, editor.draw.choice(kinds), kinds)


def put_producer(
    editor: Editor, at: Value, kind: Kind, alternatives: tuple[Kind, ...] = ()
) -> None:
    """Let a new op give what a value gave."""
    sketch, draw = editor.sketch, editor.draw
    if is_constant_kind(kind) and sketch.like(at):
        _grow_constant(WantedConstant(None), editor, at)  # type: ignore[arg-type]
        return
    like = sketch.like(at) or next(iter(sketch.tensors().values()), Tensor(f32, draw.sizes(2)))
    if draw.chance(0.2):  # Equal sizes satisfy most rules.
        like = replace(like, sizes=like.sizes[-1:] * len(like.sizes))
    new = editor.add_op(kind, like, alternatives)
    was_constant = isinstance(old := sketch.nodes[at.node], Tensor) and old.data is not None
    for value in sketch.op(new.node).inputs if was_constant else ():
        tensor = sketch.nodes[value.node]
        if isinstance(tensor, Tensor) and tensor.data is None:
            editor.make_constant(value.node, tensor)
    sketch.replace_uses(at, new)
