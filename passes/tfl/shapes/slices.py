"""The two slice ops, seen one axis at a time."""

from dataclasses import dataclass

from edgeir.dialects import tfl
from edgeir.dialects.core.constraints import I32
from edgeir.passes.tfl.shapes.inference.lattice import Facts
from edgeir.passes.tfl.shapes.size_edits import Edit, Entry, Measured, Size, scaled
from edgeir.passes.tfl.views import Slice


@dataclass(frozen=True)
class Cut:
    """What a slice takes of one axis. Bounds are as in Python, and None at the edges."""

    entry: int | None
    """Its place in the op's vectors; None for an axis that they leave out."""
    result_axis: int | None
    start: int | None = None
    stop: int | None = None
    step: int | None = 1
    """None if any of the three is computed."""

    def is_whole(self, size: int) -> bool:
        taken = range(size)[self.start : self.stop]
        return self.step == 1 and self.result_axis is not None and len(taken) == size


def cuts_of(op: Slice, facts: Facts) -> list[Cut] | None:
    """One for each axis of the input; None if a rank or a length is unknown."""
    shape, lengths = facts[op.input].shape, facts[op.begin].shape
    if shape is None or not lengths or (count := lengths[0]) is None:
        return None
    rows = zip(*(facts[v].numbers or (None,) * count for v in op.operands[1:]), strict=True)
    if isinstance(op, tfl.SliceOp):
        return [
            Cut(axis, axis, step=None)
            if None in (begin, size)
            else Cut(axis, axis, begin, None if size == -1 else begin + size)
            for axis, (begin, size) in enumerate(rows)
        ]

    def is_set(mask: str, entry: int) -> bool:
        return bool(op.option(f"{mask}_mask") >> entry & 1)

    cuts: list[Cut] = []
    result_axis = 0

    def take_whole(axes: int) -> None:
        nonlocal result_axis
        cuts.extend(Cut(None, result_axis + step) for step in range(axes))
        result_axis += axes

    indexed = sum(not is_set("ellipsis", i) and not is_set("new_axis", i) for i in range(count))
    for entry, (begin, end, stride) in enumerate(rows):
        if is_set("ellipsis", entry):
            take_whole(len(shape) - indexed)
        elif is_set("new_axis", entry):
            result_axis += 1
        else:
            from_edge, to_edge = is_set("begin", entry), is_set("end", entry)
            is_known = None not in (from_edge or begin, to_edge or end) and not op.option("offset")
            axis = None if is_set("shrink_axis", entry) else result_axis
            bounds = None if from_edge else begin, None if to_edge else end
            cuts.append(Cut(entry, axis, *bounds, stride if is_known else None))
            result_axis += axis is not None
    take_whole(len(shape) - len(cuts))
    return cuts


def reaching_the_end(op: Slice, facts: Facts, changes: list[tuple[Cut, int, Size]]) -> Edit:
    """Make each cut go from a start to the end of an axis of a new size.

    A negative start counts from the end.
    """
    (count,) = facts[op.begin].shape or (0,)
    old = [list(facts[v].numbers or (None,) * (count or 0)) for v in op.operands[1:3]]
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
