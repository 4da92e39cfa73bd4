"""Constants with equal bytes. A model stores those once, so dropping one of them frees nothing."""

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.constants import constant_attr
from edgeir.passes.rewrite.analyses import cached_census


def _data_of(value: SSAValue) -> Attribute | None:
    """A constant's bytes, whatever their shape."""
    attr = constant_attr(value)
    return getattr(attr, "data", attr)


def _used_data(op: Operation) -> list[Attribute]:
    return [data for r in op.results if r.uses and (data := _data_of(r)) is not None]


def has_duplicate(constant: SSAValue) -> bool:
    """Whether another constant, in any function, had the same bytes when this run first asked."""
    return cached_census(_used_data, constant.owner)[_data_of(constant)] > 1
