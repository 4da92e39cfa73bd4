"""Making a program as small and as plain as it can be while something stays true of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
from xdsl.dialects.builtin import f32

from edgeir.dialects.core.elements import is_integer
from edgeir.passes.checker.building import Invalid, Program, build_program
from edgeir.passes.checker.definitions import operands_of, options_of
from edgeir.passes.checker.drawing import Draw, cropped
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.options import choices_of
from edgeir.passes.checker.sketch import Op, Sizes, Sketch, Tensor, Value
from edgeir.passes.checker.trial import Trial

_MOST_TRIALS = 400

Edit = Callable[[Sketch], object]


def shrink(
    trial: Trial, examine: Callable[[Program], Trial], holds: Callable[[Trial], bool]
) -> Trial:
    trials_left, has_shrunk = _MOST_TRIALS, True
    while has_shrunk and trials_left > 0:
        has_shrunk, position = False, 0
        edits = list(_simplifications(trial.sketch))
        while position < len(edits) and trials_left > 0:
            if (program := _edited(trial.sketch, edits[position])) is not None:
                trials_left -= 1
                if holds(smaller := examine(program)):
                    trial, has_shrunk = smaller, True
                    edits = list(_simplifications(trial.sketch))
                    continue
            position += 1
    return trial


def simpler_programs(sketch: Sketch) -> Iterator[Program]:
    return filter(None, (_edited(sketch, edit) for edit in _simplifications(sketch)))


def _edited(sketch: Sketch, edit: Edit) -> Program | None:
    edit(copy := sketch.copy())
    with suppress(Invalid):
        return build_program(copy)
    return None


def _edit(number: int, **changes: object) -> Edit:
    return lambda sketch: sketch.edit(number, **changes)


def _simplifications(sketch: Sketch) -> Iterator[Edit]:
    """Each makes the sketch simpler in some respect and in none more complex, so that they end."""
    for value in sketch.also_returned:
        others = tuple(other for other in sketch.also_returned if other != value)
        yield lambda s, others=others: setattr(s, "also_returned", others)  # type: ignore[misc]
    for number, op in sketch.ops().items():
        yield from _simpler_ops(sketch, number, op)
    tensors = sketch.tensors()
    if any(tensor.element != f32 and not is_integer(tensor.element) for tensor in tensors.values()):
        yield _in_floats
    for number, tensor in tensors.items():
        yield from _simpler_tensors(number, tensor)
    yield from _smaller_shapes(sketch)


def _simpler_ops(sketch: Sketch, number: int, op: Op) -> Iterator[Edit]:
    is_used = any(use.value == Value(number) for use in sketch.uses())
    if is_used and (tensor := sketch.like(Value(number))):
        yield lambda s: s.replace_uses(Value(number), s.add(tensor))
    if op.original is not None:
        return
    for option in options_of(op.kind):
        if option.name in op.properties and not option.is_required:
            yield lambda s, name=option.name: s.set_property(number, name, None)  # type: ignore[misc]
        elif type(value := op.properties.get(option.name)) is int and value > 1:
            yield lambda s, name=option.name, less=value // 2: s.set_property(number, name, less)  # type: ignore[misc]
        choices = choices_of(option.constraint)
        if choices and (word := op.properties.get(option.name)) in choices:
            for earlier in choices[: choices.index(word)]:
                if earlier != option.default:
                    yield partial(
                        Sketch.set_property, number=number, name=option.name, value=earlier
                    )
    if op.element is not None:
        yield _edit(number, element=None)
    for index, (operand, values) in enumerate(zip(operands_of(op.kind), op.operands, strict=True)):
        if len(values) > 1 or (values and operand.may_be_absent):
            for at in range(len(values)):
                fewer = values[:at] + values[at + 1 :]
                yield lambda s, index=index, fewer=fewer: s.set_operand(number, index, fewer)  # type: ignore[misc]


def _in_floats(sketch: Sketch) -> None:
    editor = Editor(sketch, Draw(0))
    for number, tensor in sketch.tensors().items():
        if tensor.element != f32 and not is_integer(tensor.element):
            editor.retype(number, f32)
    for number in sketch.ops():
        sketch.edit(number, element=None)


def _simpler_tensors(number: int, tensor: Tensor) -> Iterator[Edit]:
    if tensor.dynamic:
        yield _edit(number, dynamic={})
    if (data := tensor.data) is None or tensor.is_variable or not data.size:
        return
    if not is_integer(tensor.element):
        yield _edit(number, data=None)
    if data.dtype.kind not in "if":
        return
    plainer = [np.full_like(data, data.flat[0]), np.abs(data), np.round(data)]
    for each in plainer:
        if not np.array_equal(each, data):
            yield _edit(number, data=np.asarray(each))


def _smaller_shapes(sketch: Sketch) -> Iterator[Edit]:
    """Tensors that broadcast have to shrink together, so an axis is counted from the back."""
    editor = Editor(sketch, Draw(0))
    tensors = {
        number: tensor
        for number, tensor in sketch.tensors().items()
        if not ((operand := editor.operand_of(number)) and operand.is_index)
    }

    def resized(change: Callable[[Sizes], Sizes], only: int | None = None) -> Iterator[Edit]:
        new = {n: change(t.sizes) for n, t in tensors.items() if only in (None, n)}
        changed = {n: _resized(tensors[n], s) for n, s in new.items() if s != tensors[n].sizes}
        if changed:
            yield lambda s: s.nodes.update(changed)

    def capped(sizes: Sizes, back: int, most: int) -> Sizes:
        return tuple(min(s, most) if len(sizes) - a == back else s for a, s in enumerate(sizes))

    rank = max((len(tensor.sizes) for tensor in tensors.values()), default=0)
    yield from resized(lambda sizes: sizes[1:] if len(sizes) == rank else sizes)
    for old in sorted({size for tensor in tensors.values() for size in tensor.sizes}, reverse=True):
        for new in sorted({1, 2, old // 2, old - 1} & set(range(1, old))):
            yield from resized(lambda sizes: tuple(new if size == old else size for size in sizes))  # noqa: B023
    for only in (None, *tensors):
        if only is not None:
            yield from resized(lambda sizes: (), only)
            yield from resized(lambda sizes: sizes[1:], only)
        for back in range(rank, 0, -1):
            for most in (1, 2):
                yield from resized(lambda sizes: capped(sizes, back, most), only)  # noqa: B023


def _resized(tensor: Tensor, sizes: Sizes) -> Tensor:
    data = None if tensor.data is None else cropped(tensor.data, sizes)
    dynamic = tensor.dynamic if len(sizes) == len(tensor.sizes) else {}
    return replace(tensor, sizes=sizes, data=data, dynamic=dynamic)
