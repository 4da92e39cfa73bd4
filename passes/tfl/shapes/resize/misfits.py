"""New sizes that an op's rule would let pass, although the result would mean something else."""

from collections.abc import Sequence

from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, TensorOp
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.shapes import format_shape
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.passes.tfl.shapes.edits import Entry
from edgeir.passes.tfl.shapes.inference.lattice import refines
from edgeir.passes.tfl.shapes.resize.change import Change


def _misfit(op: Operation, old: int, what: str, new: Entry) -> DiagnosticError:
    given = new if isinstance(new, int) else "another number"
    return op_error(op, f"has weights for {old} {what}, and cannot take {given}")


def check_fit(op: Operation, change: Change) -> None:
    changed = [v for v in op.operands if not refines(change.new[v].shape, change.old[v].shape)]
    if not changed:
        return
    # A custom op has a rule only for the operands that it takes.
    view = (change.new if isinstance(op, tfl.CustomOp) else change.old).view(op)
    has_rule = isinstance(view, TensorOp) and view.infer_shapes() is not None
    if not has_rule or isinstance(op, tfl.AssignVariableOp):
        code = f" for '{op.option('custom_code')}'" if isinstance(op, tfl.CustomOp) else ""
        old, new = (format_shape(solver[changed[0]].shape) for solver in (change.old, change.new))
        raise op_error(op, f"has no shape rule{code}, so it cannot take {new} for {old}")
    if isinstance(op, tfl.FullyConnectedOp):
        _check_rows(op, change)
    elif isinstance(op, tfl.ConvolutionOp | TransposedConvolutionOp):
        # A multiple of the channels would make it a grouped convolution.
        sizes = change.axes(op.input).get(len(change.old_shape(op.input)) - 1)
        if sizes and not change.axes(op.filter):
            raise _misfit(op, sizes[0], "channels", sizes[1])
    elif isinstance(op, tfl.MirrorPadOp) and (amounts := change.fixed_sizes(op.padding)):
        for axis, (_, size) in change.axes(op.input).items():
            most = max(amounts[2 * axis : 2 * axis + 2])
            if isinstance(size, int) and most > size - (op.option("mode") == "REFLECT"):
                raise op_error(op, f"cannot mirror {most} elements of an axis of size {size}")


def _check_rows(op: tfl.FullyConnectedOp, change: Change) -> None:
    """The kernel cuts any input into rows, so longer samples would just become more rows."""
    weights, old = change.old_shape(op.filter), change.old_shape(op.input)
    if not weights or not old or (depth := weights[-1]) is None or change.axes(op.filter):
        return
    if old[-1] == depth:
        rows: Sequence[Entry] | None = [change.size(op.input, len(old) - 1)]
    else:
        rows = change.regrouped(op, (None, depth), 0)
    if rows is None or rows[-1] != depth:
        raise _misfit(op, depth, "features", rows[-1] if rows else None)
