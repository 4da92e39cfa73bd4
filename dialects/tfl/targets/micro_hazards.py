"""Models that TFLite Micro fails on, although it has a kernel for each op."""

from collections.abc import Iterator

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.bookkeeping import OFFSET_BUFFERS
from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.graph import all_ops
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import (
    SymbolUses,
    entry_function,
    is_public,
    public_functions,
    symbol_name,
)
from edgeir.dialects.tfl.ops.opaque import POST_PROCESS, SIGNAL_RFFT
from edgeir.dialects.tfl.targets.kernel import is_among
from edgeir.dialects.tfl.targets.operators import describe, operator_of
from edgeir.dialects.tfl.targets.subgraphs import Survey
from edgeir.dialects.tfl.targets.target import Hazard, Target
from edgeir.dialects.tfl.versions import for_each_op

_SCRATCH = for_each_op(
    {
        "add_n mean mirror_pad reduce_all reduce_max reduce_min sum": "f32 i1 i8 i16",
        "svdf unidirectional_sequence_lstm": "f32 i8 i16",
        "transpose_conv": "i8 i16",
        "conv_2d depthwise_conv_2d fully_connected": "i4",
    }
)
"""The kernels that ask for a scratch buffer if an operand has one of these types."""
_CUSTOM_SCRATCH = (SIGNAL_RFFT, POST_PROCESS)


def weights_by_offset(target: Target, survey: Survey) -> Iterator[Hazard]:
    """TFLite Micro finds no buffer that lies beyond the flatbuffer. One op stands for them all."""
    module = survey.root.get_toplevel_object()
    if isinstance(module, Operation) and OFFSET_BUFFERS in module.attributes:
        for op in survey.ops:
            if operator_of(op) and any(map(is_constant, op.operands)):
                yield Hazard(
                    op,
                    f"{describe(op)} does not fit {target.name}: the model stores its constants "
                    "by offset, where Micro does not find them",
                )
                return


def unplanned_scratch_buffers(target: Target, survey: Survey) -> Iterator[Hazard]:
    """Micro prepares every subgraph, but plans scratch buffers only where the first one leads."""
    root = survey.root
    if not isinstance(root, ModuleOp) or not public_functions(root):
        return
    uses = SymbolUses(root)
    found = {
        op: function
        for function in _uncalled_subgraphs(root, uses)
        for part in (function, *uses.reachable([function]))
        for op in filter(_needs_scratch, part.walk())
    }
    for op in filter(found.__contains__, survey.ops):
        yield Hazard(
            op,
            f"{describe(op)} does not fit {target.name}: it needs scratch memory in "
            f"@{symbol_name(found[op])}, which Micro never runs, and so crashes on loading",
        )


def _uncalled_subgraphs(module: ModuleOp, uses: SymbolUses) -> list[FuncOp]:
    """A call is inlined in a file, so it leaves a public callee's own subgraph uncalled."""
    entry = entry_function(module)
    called = uses.reachable([entry])
    inlined = set(uses.used_by(op for op in all_ops(module) if isinstance(op, CallOp)))
    others = (op for op in module.ops if isinstance(op, FuncOp) and op is not entry)
    return [op for op in others if op not in called or (is_public(op) and op in inlined)]


def _needs_scratch(op: Operation) -> bool:
    if isinstance(op, tfl.CustomOp):
        return op.option("custom_code") in _CUSTOM_SCRATCH
    types = _SCRATCH.get(operator_of(op) or "")
    return types is not None and any(is_among(element_of(x), types) for x in op.operands)
