"""Writing what is known into the program: types, default sizes, and computed sizes."""

from collections.abc import Iterator

from xdsl.ir import OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, Shape, TensorOp, bookkeeping, element_of, shape_of
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.diagnostics import error, op_error
from edgeir.dialects.core.locations import renamed, tensor_name
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import compatible, is_tensor, tensor_type
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl.flatbuffer.keys import SHAPE, STORED_SHAPE
from edgeir.dialects.tfl.flatbuffer.refusal import located
from edgeir.dialects.tfl.ops.constants import constant_op
from edgeir.passes.rewrite.rewriter import retyped
from edgeir.passes.tfl.shapes.inference.cfg import CFG
from edgeir.passes.tfl.shapes.inference.lattice import LatticeValue, ShapeSolver


def default_shape(value: SSAValue, shape: Shape) -> Shape:
    """The sizes that a tensor has until it is resized, once it has this shape."""
    if shape is None:
        return None
    recorded = bookkeeping.recorded_shape(value)
    stored = shape_of(value) if recorded is None else recorded
    if stored is None or len(stored) != len(shape):
        stored = shape
    pairs = zip(shape, stored, strict=True)
    return tuple(next(size for size in (*pair, 1) if size is not None) for pair in pairs)


def store_shapes(solver: ShapeSolver) -> int:
    """Give each value its type and its default sizes. Returns how many types change."""
    defaults = _at_default_sizes(solver)
    changes = 0
    for value in list(computed_values(solver.cfg)):
        state = solver[value]
        is_retyped = state.shape != shape_of(value)
        is_new = is_retyped or state.is_changed or _is_stored_stale(value)
        if is_new or None in (state.shape or ()):
            _record_default(value, state, defaults[value].shape, is_new)
        if is_retyped:
            _check_scales(value, state.shape)
            with_shape(value, state.shape)
            changes += 1
    for function in solver.cfg.functions:
        function.update_function_type()  # type: ignore[no-untyped-call]
    return changes


def fold_sizes(solver: ShapeSolver) -> None:
    """Replace each known result of a computation on sizes by a constant. Its op stays, unused."""
    for op in solver.cfg.ops:
        if op in solver.cfg.feeds or isinstance(op.parent_op(), tfl.ControlNodeOp):
            continue
        for result in op.results:
            if solver[result].is_measured and solver[result].is_known:
                element = element_of(result)
                folded = constant_op(solver[result].array(element), element)
                folded.location = renamed(op.location, [tensor_name(result)])
                Rewriter.insert_op(folded, InsertPoint.before(op))
                result.replace_all_uses_with(folded.output)


def _at_default_sizes(solver: ShapeSolver) -> ShapeSolver:
    inputs: dict[SSAValue, LatticeValue] = {
        arg: LatticeValue(default_shape(arg, shape), is_changed=solver[arg].is_changed)
        for function in filter(is_public, solver.cfg.functions)
        for arg in function.args
        if None in ((shape := solver[arg].shape) or ())
    }
    try:
        return ShapeSolver(solver.cfg, {**solver.inputs, **inputs}) if inputs else solver
    except DiagnosticError:  # many a model has to be resized before it can run
        return solver


def computed_values(cfg: CFG) -> Iterator[SSAValue]:
    values: list[SSAValue] = [argument for f in cfg.functions for argument in f.args]
    for op in cfg.ops:
        if op.operands or op in cfg.feeds:
            values += op.results
        if op in cfg.feeds:
            values += [argument for region in op.regions for argument in region.block.args]
    return (value for value in values if is_tensor(value.type))


def _is_stored_stale(value: SSAValue) -> bool:
    """Whether the file's shape for a result contradicts the one that the importer inferred."""
    metadata = bookkeeping.tensor_metadata(value)
    if STORED_SHAPE.name not in metadata or not isinstance(value, OpResult):
        return False
    with located(value.op):
        stored = SHAPE.get(STORED_SHAPE.get(metadata), ())
    return not compatible(tuple(None if size < 0 else size for size in stored), shape_of(value))


def _record_default(value: SSAValue, state: LatticeValue, default: Shape, is_new: bool) -> None:
    metadata = dict(bookkeeping.tensor_metadata(value))
    if is_new:
        metadata.pop(STORED_SHAPE.name, None)
    known = default if default is not None and compatible(default, state.shape) else state.shape
    sizes = default_shape(value, known) if state.shape is not None else None
    metadata.pop(bookkeeping.DEFAULT_SHAPE, None)
    if sizes is not None and sizes != tuple(1 if s is None else s for s in state.shape or ()):
        metadata[bookkeeping.DEFAULT_SHAPE] = I64_ARRAY.encode(sizes)
    if metadata != bookkeeping.tensor_metadata(value):
        bookkeeping.set_tensor_metadata(value, metadata)


def _check_scales(value: SSAValue, shape: Shape) -> None:
    """An axis that has a scale for each position has to keep its size."""
    element, old = element_of(value), shape_of(value) or ()
    if not isinstance(element, AffineQuantizedType) or (axis := element.axis) is None:
        return
    count = len(element.scales)
    if count > 1 and old[axis:][:1] == (count,) and (shape or old)[axis:][:1] != (count,):
        message = f"has {count} scales along axis {axis}, so that axis cannot be resized"
        if isinstance(value, OpResult):
            raise op_error(value.op, message)
        raise error(f"an argument {message}", value.owner.parent_op())


def with_shape(value: SSAValue, shape: Shape) -> SSAValue:
    """Put a value of this shape in the place of another."""
    type = tensor_type(element_of(value), shape)
    if isinstance(value, OpResult) and isinstance(value.op, TensorOp):
        return value.op.retype(value.index, type)
    return retyped(value, type)
