"""The bounds of slices whose input changes its size."""

from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.constraints import I32
from edgeir.dialects.core.interfaces import AxisMap, axis_map_of
from edgeir.dialects.tfl.ops.slicing import AxisSlice
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.shapes.size_edits import Edit, Entry, Measured, Size, scaled
from edgeir.passes.tfl.views import Slice


def cuts_of(op: Slice, solver: ShapeSolver) -> list[AxisSlice] | None:
    """The op's `axis_slices`, with vectors of which inference may know only some entries."""
    shape, lengths = solver[op.input].shape, solver[op.begin].shape
    if shape is None or not lengths or (count := lengths[0]) is None:
        return None
    return op.decode(shape, [solver[v].numbers or (None,) * count for v in op.operands[1:]])


def solved_axis_map(op: Operation, solver: ShapeSolver) -> AxisMap | None:
    """The op's axis map, by all that is known of its operands."""
    if not op.results or solver[op.results[0]].shape is None:
        return None
    if isinstance(op, Slice):
        return solver.view(op).axis_map_for(cuts_of(op, solver))
    return axis_map_of(solver.view(op))


def reaching_the_end(
    op: Slice, solver: ShapeSolver, changes: list[tuple[AxisSlice, int, Size]]
) -> Edit:
    """Make each cut go from a start to the end of an axis of a new size.

    A negative start counts from the end.
    """
    (count,) = solver[op.begin].shape or (0,)
    old = [list(solver[v].numbers or (None,) * (count or 0)) for v in op.operands[1:3]]
    begins: list[Entry] = list(old[0])
    ends: list[Entry] = list(old[1])
    end_mask = 0
    for cut, start, size in changes:
        if cut.entry is None:
            continue
        if isinstance(op, tfl.SliceOp):
            begins[cut.entry] = start if start >= 0 else scaled(size, 1, start)
            if start < 0:
                ends[cut.entry] = -start
            elif cut.stop is not None:
                ends[cut.entry] = size - start if isinstance(size, int) else -1
            continue
        if cut.start is not None:
            begins[cut.entry] = start
        if cut.stop is not None and isinstance(size, Measured):
            end_mask |= 1 << cut.entry
        elif cut.stop is not None:
            ends[cut.entry] = size
    vectors = {index: new for index, new in ((1, begins), (2, ends)) if new != old[index - 1]}
    if not end_mask:
        return Edit(vectors)
    return Edit(vectors, properties={"end_mask": I32.encode(op.option("end_mask") | end_mask)})
