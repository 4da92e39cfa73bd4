"""The dialect: the ops of all families, with its types and attributes."""

from importlib import import_module

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, ops_in
from edgeir.dialects.relax import options, struct_info

_FAMILIES = [
    import_module(f"edgeir.dialects.relax.ops.{family}")
    for family in (
        "structure",
        "calls",
        "activation",
        "attention",
        "binary",
        "broadcasting",
        "collectives",
        "convolution",
        "indexing",
        "joining",
        "losses",
        "normalization",
        "reduction",
        "resampling",
        "reshaping",
        "unary",
    )
]

Relax = Dialect("relax", ops_in(*_FAMILIES), attributes_in(struct_info, options))
