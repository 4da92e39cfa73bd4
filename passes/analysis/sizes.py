"""How large values are. A dynamic size counts as the model's default for it, or else as 1."""

from contextlib import suppress

from xdsl.ir import Attribute, SSAValue

from edgeir.dialects.core.bookkeeping import recorded_shape
from edgeir.dialects.core.elements import bytes_of
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.shapes import SymbolicType, element_of, is_shaped, shape_of
from edgeir.passes.analysis.layers import uncontrolled

StatedShape = tuple[int | str | None, ...] | None
"""Each size is a number, a formula in symbols, or None if dynamic. None if the rank is unknown."""


def leaves(type: Attribute) -> list[Attribute]:
    """The type itself, or all that a tuple holds."""
    if type.name != "relax.tuple":
        return [type]
    from edgeir.dialects.relax.struct_info import TupleStructInfo  # few programs need it

    assert isinstance(type, TupleStructInfo)
    return [leaf for field in type.fields for leaf in leaves(field)]


@kept_with_attribute
def stated_shape(type: Attribute) -> StatedShape:
    if isinstance(type, SymbolicType) and is_shaped(type):
        from edgeir.dialects.relax.struct_info import info_of  # few programs need it

        if (dims := info_of(type).dims) is not None:
            return tuple(dim if isinstance(dim, int) else str(dim) for dim in dims)
    return shape_of(type)


def is_dynamic(type: Attribute) -> bool:
    """Whether it holds a tensor of data whose shape is not known before the model runs."""
    return any(
        (shape := shape_of(leaf)) is None or None in shape
        for leaf in leaves(type)
        if is_shaped(leaf) and not _is_handle(element_of(leaf))
    )


def _is_handle(element: Attribute) -> bool:
    return element.name in ("tf_type.resource", "tf_type.variant")


def sizes_of(value: SSAValue) -> tuple[int, ...]:
    """The shape with a number for each size."""
    shape = shape_of(value)
    is_dynamic = shape is None or None in shape
    if is_dynamic and (default := recorded_shape(uncontrolled(value))) is not None:
        return default
    return _assumed_sizes(value.type)


@kept_with_attribute
def _assumed_sizes(type: Attribute) -> tuple[int, ...]:
    if isinstance(type, SymbolicType) and is_shaped(type):
        from edgeir.dialects.relax.struct_info import info_of  # few programs need it
        from edgeir.dialects.relax.symbolic import evaluate

        ones = dict.fromkeys(type.symbols, 1)
        with suppress(ZeroDivisionError):
            if (dims := info_of(type).dims) is not None:
                return tuple(d if isinstance(d, int) else max(evaluate(d, ones), 1) for d in dims)
    return tuple(1 if size is None else size for size in shape_of(type) or ())


def leaf_bytes(value: SSAValue) -> list[int]:
    """The bytes of the value, or of each tensor in a tuple."""
    return [
        bytes_of(element_of(leaf), sizes_of(value) if leaf is value.type else _assumed_sizes(leaf))
        for leaf in leaves(value.type)
    ]
