"""`tfl-outline-composites`: formulas that delegates have kernels for, as `odml.*` composites."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from edgeir.passes import PatternPass
from edgeir.passes.tfl.composites.attention import outline_attention
from edgeir.passes.tfl.composites.norms import (
    outline_group_norm,
    outline_layer_norm,
    outline_rms_norm,
)


@dataclass(frozen=True)
class OutlineComposites(PatternPass):
    """Makes `odml.*` composites of float normalisations and attention, for delegates to take."""

    name = "tfl-outline-composites"
    anchor = ModuleOp.name
    patterns = (outline_layer_norm, outline_rms_norm, outline_group_norm, outline_attention)

    top_down: bool = False
    """Whether a sweep visits definitions before their uses, and so a norm before its scale."""
