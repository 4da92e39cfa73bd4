"""Replacing the names that converters give to inner tensors, which can be much of a file."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.locations import renamed, result_names, tensor_name
from edgeir.dialects.core.symbols import fresh_names
from edgeir.dialects.core.text.strings import encode
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.metadata import (
    digests,
    remarks_on_metadata,
    set_remarks_on_metadata,
)
from edgeir.passes import Pass, PassContext
from edgeir.passes.analysis.layers import uncontrolled


class ShortenNames(Pass):
    """Calls tensors `t0`, `t1`, ... where that is shorter than their name.

    The inputs and outputs of every function keep their names, and so do signatures. Unlike after
    `strip-debuginfo`, each tensor can still be named in a command or found in a profile.
    """

    name = "tfl-shorten-names"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        before = digests(op)
        shared.count("saved bytes", _shorten(op))
        # Metadata that numbers tensors is told by their names, and is as true as it was.
        after, recorded = digests(op), remarks_on_metadata(op, keys.METADATA_DIGESTS)
        current = {name: after[name] for name, _ in recorded.items() & before.items()}
        if current:
            set_remarks_on_metadata(op, keys.METADATA_DIGESTS, {**recorded, **current})


def _shorten(module: ModuleOp) -> int:
    """Rename the tensors, and tell by how many bytes their names have shrunk."""
    functions = (op for op in module.walk() if isinstance(op, FuncOp) and op.body.blocks)
    sides = [(function, side) for function in functions for side in interface.SIDES]
    kept = {uncontrolled(value) for side in sides for value in interface.io_values(*side)}
    taken = {name for side in sides for names in interface.io_aliases(*side) for name in names}
    taken.update(name for op in module.walk() for name in result_names(op))
    taken.update(tensor_name(arg) for block in module.walk_blocks() for arg in block.args)

    supply, saved = fresh_names("t", taken), 0
    short = next(supply)
    for op in module.walk():
        names = result_names(op)
        for result in op.results:
            if (gain := len(encode(names[result.index])) - len(short)) > 0 and result not in kept:
                names[result.index], short, saved = short, next(supply), saved + gain
        if names != result_names(op):
            op.location = renamed(op.location, names)
    return saved
