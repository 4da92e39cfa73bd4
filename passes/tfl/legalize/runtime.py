"""The types and ranks for which LiteRT runs the ops that replacements are made of."""

from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import QuantizedType, StringType, storage_of
from edgeir.dialects.core.shapes import element_of
from edgeir.passes.tfl.legalize.target import highest_rank

_QUANTIZED = "qi8 qui8 qi16"
_NUMBERS = f"f32 i8 ui8 i16 i32 i64 {_QUANTIZED}"
_PLAIN_DATA = f"{_NUMBERS} f16 f64 ui32 i1 complex<f32>"

KERNELS: dict[type[Operation], tuple[str, int]] = {
    # The types of the result, with a `q` for quantised ones, and the highest rank.
    tfl.AddOp: (f"f32 f16 i16 i32 i64 {_QUANTIZED}", 8),
    tfl.ConcatenationOp: (f"{_NUMBERS} f16 ui32 i1", 6),
    tfl.DivOp: (f"f32 i32 {_QUANTIZED}", 8),
    tfl.GatherOp: (f"{_NUMBERS} f16 i1", 8),
    tfl.MaximumOp: (f"{_NUMBERS} f16", 8),
    tfl.MinimumOp: (f"{_NUMBERS} f16", 8),
    tfl.MulOp: (f"f32 f16 i16 i32 i64 ui32 complex<f32> {_QUANTIZED}", 8),
    tfl.PadV2Op: (f"{_NUMBERS} f16 i1", 5),
    tfl.ReduceMaxOp: (_NUMBERS, 6),
    tfl.ReverseV2Op: (f"{_NUMBERS} f16 i1", 8),
    tfl.SliceOp: (f"{_PLAIN_DATA} string", 8),
    tfl.SplitOp: (_NUMBERS, 6),
    tfl.StridedSliceOp: (f"{_PLAIN_DATA} string", 8),
    tfl.SubOp: (f"f32 i32 i64 {_QUANTIZED}", 8),
    tfl.SumOp: (_NUMBERS, 6),
    tfl.TileOp: (f"{_PLAIN_DATA} string", 8),
    tfl.TransposeOp: (_PLAIN_DATA, 8),
}
"""For other ops, the patterns that build them see to the types."""


def missing_kernel(op: Operation) -> tuple[str, ...]:
    """An objection, if LiteRT cannot run the op."""
    if type(op) not in KERNELS:
        return ()
    kinds, max_rank = KERNELS[type(op)]
    element = element_of(op.results[0])
    kind = "string" if isinstance(element, StringType) else str(storage_of(element))
    if "q" * isinstance(element, QuantizedType) + kind not in kinds.split():
        return (f"LiteRT lacks for {kind}",)
    return (f"LiteRT lacks above rank {max_rank}",) if highest_rank(op) > max_rank else ()
