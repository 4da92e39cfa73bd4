"""Passes that give a model's inputs other sizes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError, error, note
from edgeir.dialects.core.shapes import Dims, format_shape, shape_of
from edgeir.dialects.tfl.interface import input_names, is_public
from edgeir.passes import Pass, PassContext
from edgeir.passes.numerics.correspondence import Batched, Correspondence
from edgeir.passes.tfl.editing.metadata import watching_metadata
from edgeir.passes.tfl.editing.names import find_function
from edgeir.passes.tfl.infer_shapes.callees import functions_of, unshared_callees
from edgeir.passes.tfl.infer_shapes.facts import refines
from edgeir.passes.tfl.reshape_inputs.options import (
    by_input,
    parse_axis,
    parse_settings,
    parse_shape,
    parse_size,
)
from edgeir.passes.tfl.reshape_inputs.resizing import CommonSizes, Resizer, batch_size, with_size


@dataclass(frozen=True)
class SetBatch(Pass):
    """Makes a model work on another number of samples, each with the results that it has alone.

    An op that would mix the samples is an error.
    """

    name = "tfl-set-batch"
    anchor = ModuleOp.name

    size: str
    """A number, or `dynamic`."""
    axes: tuple[str, ...] = ()
    """The batch axis of each input, or `NAME=AXIS` for those where it is not 0. `none` marks an
    input that all samples share."""
    signature: str | None = None
    """The signature to change. By default all change, or with `axes` the first."""

    def __post_init__(self) -> None:
        parse_size(str(self.size))
        parse_settings(self.axes, parse_axis)

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        functions = [find_function(op, self.signature)]
        if self.signature is None and not self.axes:
            functions = [f for f in functions_of(op).values() if is_public(f)]
        size, resizer = parse_size(str(self.size)), Resizer(op, shared)
        with watching_metadata(op), unshared_callees(op):
            batched = {f: axes for f in functions if (axes := self._axes_of(f))}
            if not batched:
                raise error("no input has an axis for a batch", functions[0] if functions else op)
            for function, axes in batched.items():
                if (old_size := batch_size(axes)) is None or old_size == 0:
                    raise _no_common_batch(function, axes)
                if size == old_size:
                    resizer.set_shapes({v: with_size(v, a, size) for v, a in axes.items()})
                    shared.expect(function, CommonSizes())
                else:
                    trace = resizer.trace(axes, old_size)
                    shared.expect(function, resizer.set_batch(function, axes, trace, size))

    def _axes_of(self, function: FuncOp) -> dict[SSAValue, int]:
        chosen = by_input(function, parse_settings(self.axes, parse_axis))
        axes: dict[SSAValue, int] = {}
        for argument in function.args:
            shape = shape_of(argument)
            if (axis := chosen.get(argument, 0 if shape else None)) is None:
                continue
            if axis >= len(shape or ()):
                message = f"input #{argument.index} has no axis {axis}, in {format_shape(shape)}"
                raise error(message, function)
            axes[argument] = axis
        return axes


def _no_common_batch(function: FuncOp, axes: Mapping[SSAValue, int]) -> DiagnosticError:
    names = input_names(function)
    inputs = [
        note(
            f"input #{v.index} '{names[v.index]}' is {format_shape(shape_of(v))}, on axis {axes[v]}"
        )
        for v in function.args
        if v in axes
    ]
    message = "the inputs agree on no batch size; give each one's axis, or none, in 'axes'"
    return error(message, function, *inputs)


@dataclass(frozen=True)
class SetInputShape(Pass):
    """Gives inputs new shapes, and repairs the constants that held the old sizes.

    An op that cannot take the new size is an error.
    """

    name = "tfl-set-input-shape"
    anchor = ModuleOp.name

    shapes: tuple[str, ...]
    """A shape such as `1x224x224x3` for each input, or `NAME=SHAPE` for some. -1 is dynamic."""
    signature: str | None = None
    """The signature to change. By default it is the first."""

    def __post_init__(self) -> None:
        if not parse_settings(self.shapes, parse_shape):
            raise ValueError("'shapes' needs at least one shape")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        function = find_function(op, self.signature)
        given = by_input(function, parse_settings(self.shapes, parse_shape))
        for value, shape in given.items():
            if (old := shape_of(value)) is not None and len(old) != len(shape) and old:
                message = f"input #{function.args.index(value)} is {format_shape(old)}"
                raise error(f"{message}, and cannot change its rank to {len(shape)}", function)
        shapes = {function.args.index(value): shape for value, shape in given.items()}
        with watching_metadata(op), unshared_callees(op):
            shared.expect(function, _set_shapes(Resizer(op, shared), function, shapes))


def _set_shapes(resizer: Resizer, function: FuncOp, shapes: Mapping[int, Dims]) -> Correspondence:
    def wanted() -> dict[SSAValue, Dims]:
        return {function.args[index]: shape for index, shape in shapes.items()}

    axes = {v: 0 for v, new in wanted().items() if (old := shape_of(v)) and old[0] != new[0]}
    if all((shape_of(value) or ())[0] is None for value in axes):
        # The model says that it takes any batch. It may be wrong.
        try:
            resizer.set_shapes(wanted())
            return CommonSizes()
        except DiagnosticError:
            if not axes:
                raise
    batched = _change_first_axes(resizer, function, axes, wanted())
    is_looser = all(refines(shape_of(value), shape) for value, shape in wanted().items())
    resizer.set_shapes(wanted())
    return batched if batched is not None and is_looser else CommonSizes()


def _change_first_axes(
    resizer: Resizer,
    function: FuncOp,
    axes: Mapping[SSAValue, int],
    shapes: Mapping[SSAValue, Dims],
) -> Batched | None:
    """A first axis of size 1 is a batch. A longer one is, if the model plainly treats it so."""
    old_size, sizes = batch_size(axes), {shapes[value][0] for value in axes}
    if not old_size or len(sizes) != 1 or old_size in sizes:
        return None
    if old_size == 1 and all(len(shapes[value]) > 1 for value in axes):
        return resizer.set_batch(function, axes, resizer.trace(axes, old_size), sizes.pop())
    trace = None
    with suppress(DiagnosticError):
        trace = resizer.trace(axes, old_size)
    if trace is None or trace.detour or any(isinstance(op, tfl.ShapeOp) for op in trace.steps):
        return None
    return resizer.set_batch(function, axes, trace, sizes.pop())
