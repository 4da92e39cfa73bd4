"""Lowering `relax` to `tfl`."""

from xdsl.dialects.builtin import ModuleOp, UnrealizedConversionCastOp
from xdsl.ir import Operation

from edgeir.dialects import relax
from edgeir.dialects.relax.ops.attention import AnyAttentionOp
from edgeir.passes import (
    ConversionTarget,
    Pass,
    PassContext,
    TypeConverter,
    apply_conversion,
    apply_patterns,
    decline,
    pattern,
)
from edgeir.passes.common.fold_constants import FoldConstants
from edgeir.passes.relax.decompose import DecomposeOps
from edgeir.passes.relax.to_tfl import (
    elementwise,
    indexing,
    layouts,
    manipulation,
    reduction,
    resize,
    structure,
    windows,
)
from edgeir.passes.relax.to_tfl.lowering import converted
from edgeir.passes.relax.to_tfl.signatures import spread_tuples
from edgeir.passes.tfl.optimize.fuse_affine import fuse_bias

_FAMILIES = structure, elementwise, manipulation, indexing, reduction, layouts, windows, resize


@pattern
def refuse_composite(
    op: AnyAttentionOp
    | relax.BatchNormOp
    | relax.LayerNormOp
    | relax.RmsNormOp
    | relax.CrossEntropyWithLogitsOp
    | relax.NllLossOp,
) -> None:
    """Says why a norm, an attention or a loss is still there"""
    decline("it decomposes only with known dims and float dtypes, on one device")


class RelaxToTfl(Pass):
    """Lowers every `relax` op to `tfl`. An op that TFLite cannot express is an error.

    Norms, attention and losses are decomposed first. Symbolic dims become dynamic sizes. At the
    end, constants are folded and biases join their layers.
    """

    name = "relax-to-tfl"
    anchor = "builtin.module"
    patterns = (*(each for family in _FAMILIES for each in family.PATTERNS), refuse_composite)

    def run(self, op: Operation, shared: PassContext) -> None:
        apply_patterns(op, DecomposeOps.patterns, instrumentations=shared.instrumentations)
        spread_tuples(op)
        apply_conversion(
            op,
            ConversionTarget(legal=["tfl", "func", ModuleOp, UnrealizedConversionCastOp]),
            self.patterns,
            full=True,
            types=TypeConverter(converted),
            instrumentations=shared.instrumentations,
        )
        # TFLite's layers want their weights laid out already, and their biases as operands.
        FoldConstants().run(op, shared)
        apply_patterns(op, [fuse_bias], instrumentations=shared.instrumentations)
