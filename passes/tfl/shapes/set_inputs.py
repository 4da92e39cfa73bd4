"""Passes that give a model's inputs other sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, Dims, constant_array, shape_of
from edgeir.dialects.core.diagnostics import error, note, op_error
from edgeir.dialects.core.shapes import Dim, compatible, format_shape
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl.interface import input_names
from edgeir.passes import Batched, Correspondence, Pass, PassContext
from edgeir.passes.numerics.resized import CommonSizes, FirstPositions
from edgeir.passes.tfl.editing.names import find_function
from edgeir.passes.tfl.shapes import input_options, normalize
from edgeir.passes.tfl.shapes.batch.tracing import BatchTrace
from edgeir.passes.tfl.shapes.inference.callees import functions_of, unshared_callees
from edgeir.passes.tfl.shapes.inference.lattice import refines
from edgeir.passes.tfl.shapes.resizer import Resizer, batch_size, with_size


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
    evaluate: bool = True
    """Whether a new batch is first run against single samples, which a large model makes slow."""

    def __post_init__(self) -> None:
        input_options.parse_size(str(self.size))
        input_options.parse_settings(self.axes, input_options.parse_axis)

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        functions = [_chosen_function(op, self.signature)]
        if self.signature is None and not self.axes:
            functions = [f for f in functions_of(op).values() if is_public(f)]
        size = input_options.parse_size(str(self.size))
        # Signatures may share state, so those with one batch size change together.
        groups: dict[int, dict[FuncOp, dict[SSAValue, int]]] = {}
        for function in functions:
            if axes := self._axes_of(function):
                if not (old_size := batch_size(axes)):
                    raise _no_common_batch(function, axes)
                groups.setdefault(old_size, {})[function] = axes
        if not groups:
            raise error("no input has an axis for a batch", functions[0])
        with unshared_callees(op):
            for old_size, group in groups.items():
                resizer = Resizer(op, list(group), shared, self.evaluate)
                axes = {value: axis for own in group.values() for value, axis in own.items()}
                changes: Mapping[FuncOp, Correspondence] = dict.fromkeys(group, CommonSizes())
                if size == old_size:
                    resizer.set_shapes({v: with_size(v, axis, size) for v, axis in axes.items()})
                else:
                    resizer.apply(*normalize.PATTERNS)
                    changes = resizer.set_batch(axes, _trace(resizer, axes, old_size), size)
                for function, correspondence in changes.items():
                    shared.expect(function, correspondence)

    def _axes_of(self, function: FuncOp) -> dict[SSAValue, int]:
        settings = input_options.parse_settings(self.axes, input_options.parse_axis)
        chosen = input_options.by_input(function, settings)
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


def _chosen_function(module: ModuleOp, signature: str | None) -> FuncOp:
    function = find_function(module, signature)
    if len(function.body.blocks) != 1:
        raise op_error(function, "has several blocks, through which shapes cannot be followed")
    return function


def _trace(resizer: Resizer, axes: Mapping[SSAValue, int], old_size: int) -> BatchTrace:
    try:
        return resizer.trace(axes, old_size)
    except DiagnosticError as refusal:
        if old_size == 1:
            raise
        hint = note(f"the model is taken to have a batch of {old_size} now; if not, see 'axes'")
        (first, *_) = refusal.diagnostics
        raise DiagnosticError(replace(first, notes=(*first.notes, hint))) from None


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
    shapes = [shape_of(argument) or () for argument in function.args]
    sizes = (size for size in shapes[0] if size and all(size in shape for shape in shapes))
    if size := min(sizes, default=None):
        guess = ",".join(str(shape.index(size)) for shape in shapes)
        inputs.append(note(f"if the batch is {size} now, add axes={guess}"))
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
    crop: bool = False
    """Whether a constant with an entry for each position is cut where its axis shrinks."""
    evaluate: bool = True
    """Whether a new batch is first run against single samples, which a large model makes slow."""

    def __post_init__(self) -> None:
        if not input_options.parse_settings(self.shapes, input_options.parse_shape):
            raise ValueError("'shapes' needs at least one shape")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        function = _chosen_function(op, self.signature)
        settings = input_options.parse_settings(self.shapes, input_options.parse_shape)
        are_sizes = all(name is None and len(shape) == 1 for name, shape in settings)
        if are_sizes and len(function.args) == 1 < len(settings):
            raise error(f"commas separate inputs; write shapes={'x'.join(self.shapes)}", function)
        given = input_options.by_input(function, settings)
        for value, shape in given.items():
            if (old := shape_of(value)) is not None and len(old) != len(shape):
                message = f"input #{function.args.index(value)} is {format_shape(old)}"
                raise error(f"{message}, and cannot change its rank to {len(shape)}", function)
        shapes = {function.args.index(value): shape for value, shape in given.items()}
        with unshared_callees(op):
            resizer = Resizer(op, [function], shared, self.evaluate)
            if not all(refines(shape, shape_of(value)) for value, shape in given.items()):
                resizer.apply(*normalize.PATTERNS)
            shared.expect(function, _set_shapes(resizer, shapes, self.crop))


def _set_shapes(resizer: Resizer, shapes: Mapping[int, Dims], crop: bool) -> Correspondence:
    (function,) = resizer.functions

    def wanted() -> dict[SSAValue, Dims]:
        return {function.args[index]: shape for index, shape in shapes.items()}

    firsts = {(old[0], new[0]) for v, new in wanted().items() if (old := shape_of(v))}
    changes = {(old, new) for old, new in firsts if old != new}
    is_cropped = crop and not all(compatible(shape_of(v), new) for v, new in wanted().items())
    if all(old is None for old, _ in changes):
        try:
            resizer.set_shapes(wanted(), crop)
            return FirstPositions() if is_cropped else CommonSizes()
        except DiagnosticError:  # the model says that it takes any batch, but it may be wrong
            if not changes:
                raise
    batched = _change_batch(resizer, wanted(), *changes.pop()) if len(changes) == 1 else None
    is_looser = all(refines(shape_of(value), shape) for value, shape in wanted().items())
    resizer.set_shapes(wanted(), crop)
    if batched is not None and is_looser:
        return batched
    return FirstPositions() if is_cropped and batched is None else CommonSizes()


def _change_batch(
    resizer: Resizer, shapes: Mapping[SSAValue, Dims], old: Dim, new: Dim
) -> Batched | None:
    """A first axis of size 1 is a batch. A longer one is, if the model plainly treats it so."""
    axes = {}
    for value, shape in shapes.items():
        if (old, new) in (pairs := list(zip(shape_of(value) or (), shape, strict=False))):
            axes[value] = pairs.index((old, new))
    if not (old_size := batch_size(axes)) or old_size == new:
        return None
    is_batch = old_size == 1 and any(len(shapes[value]) > 1 for value in axes)
    try:
        trace = resizer.trace(axes, old_size)
    except DiagnosticError:
        if is_batch:
            raise
        return None
    if not is_batch and not _is_plain(trace):
        return None
    return resizer.set_batch(axes, trace, new)[resizer.functions[0]]


def _is_plain(trace: BatchTrace) -> bool:
    """Whether no op reads the size of the batch, or needs more than new sizes in constants."""
    return (
        trace.detour is None
        and not any(isinstance(op, tfl.ShapeOp) for op in trace.steps)
        and all(constant_array(value) is not None for value in trace.repeated_values())
    )
