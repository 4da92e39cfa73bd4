"""Constants with equal bytes. A model stores those once, so dropping one of them frees nothing."""

from collections import Counter

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.constants import constant_attr
from edgeir.dialects.core.graph import all_ops
from edgeir.passes.rewrite.analyses import cached_analysis


def _data_of(value: SSAValue) -> Attribute | None:
    """A constant's bytes, whatever their shape."""
    attr = constant_attr(value)
    return getattr(attr, "data", attr)


def _shared_data(program: Operation) -> set[Attribute]:
    results = (result for op in all_ops(program) for result in op.results)
    holders = Counter(_data_of(result) for result in results if result.uses)
    return {data for data, count in holders.items() if data is not None and count > 1}


def has_duplicate(constant: SSAValue) -> bool:
    """Whether another constant, in any function, had the same bytes when this run first asked."""
    return _data_of(constant) in cached_analysis(_shared_data, constant.owner)
