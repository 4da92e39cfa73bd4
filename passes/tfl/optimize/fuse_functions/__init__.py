"""Recognising activation functions that are spelled out in arithmetic.

A formula is evaluated symbolically, so the order and grouping of its terms do not matter.
"""

from edgeir.passes.tfl.optimize.fuse_functions.piecewise_linear import fuse_leaky_relu_or_prelu
from edgeir.passes.tfl.optimize.fuse_functions.smooth import (
    drop_unused_erf,
    fuse_gelu_or_hard_swish,
)

PATTERNS = (fuse_gelu_or_hard_swish, drop_unused_erf, fuse_leaky_relu_or_prelu)
