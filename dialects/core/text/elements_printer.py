"""Printing `dense<...>`, `sparse<...>` and `array<...>`, with our printer or xDSL's."""

import math
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from xdsl.dialects.builtin import ComplexType, DenseArrayBase, DenseIntOrFPElementsAttr, TensorType
from xdsl.printer import Printer

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.text.floats import SpellFloats, format_floats
from edgeir.dialects.core.text.hexadecimal import is_boolean, print_hex, scalar_of
from edgeir.dialects.core.text.numbers import format_numbers, nested_list
from edgeir.dialects.core.text.strings import quote

ELIDED = "__elided__"
"""The name of the resource that stands for data left out of the text."""
MAX_LISTED = 100
"""More numbers than this are printed in hex, except booleans, whose hex form varies with MLIR."""


class ElementsLiteral(NamedTuple):
    """The elements that the text of a constant lists."""

    type: TensorType[Any]
    data: bytes | tuple[bytes, ...]
    """Numbers as xDSL lays them out, with one spelling of `true`; or a tuple of strings."""
    indices: Array | None = None
    """Where the elements of a `sparse` constant lie."""


class HasLiteral(Protocol):
    @property
    def type(self) -> TensorType[Any]: ...

    def literal(self) -> ElementsLiteral: ...


InlineElements = DenseIntOrFPElementsAttr[Any] | HasLiteral


def literal_of(attr: InlineElements) -> ElementsLiteral:
    if not isinstance(attr, DenseIntOrFPElementsAttr):
        return attr.literal()
    data = attr.data.data
    if is_boolean(attr.type.element_type):
        data = (np.frombuffer(data, np.uint8) != 0).tobytes()
    return ElementsLiteral(cast("TensorType[Any]", attr.type), data)


def print_elements(
    printer: Printer,
    attr: InlineElements,
    elide_larger_than: int | None = None,
    spell: SpellFloats = format_floats,
) -> None:
    literal = literal_of(attr)
    if elide_larger_than is not None and printed_count(literal) > max(elide_larger_than, 0):
        printer.print_string(f"dense_resource<{ELIDED}>")
    elif literal.indices is not None:
        with printer.delimited("sparse<", ">"):
            if len(literal.indices):
                printer.print_string(f"{literal.indices.tolist()}, ")
                _print_dense(printer, literal, spell)
    else:
        printer.print_string("dense<")
        _print_dense(printer, literal, spell)
        printer.print_string(">")
    printer.print_string(" : ")
    printer.print_attribute(attr.type)


def print_dense_array(printer: Printer, attr: DenseArrayBase) -> None:
    numbers = ", ".join(format_numbers(attr.data.data, attr.elt_type))
    with printer.delimited("array<", ">"):
        printer.print_attribute(attr.elt_type)
        printer.print_string(numbers and f": {numbers}")


def printed_count(literal: ElementsLiteral) -> int:
    """How many elements the text would list; a splat lists none."""
    count = 0 if _is_splat(literal) else math.prod(literal.type.get_shape())
    return count if literal.indices is None else max(literal.indices.size, count)


def _is_splat(literal: ElementsLiteral) -> bool:
    data = literal.data
    if isinstance(data, tuple):
        return len(set(data)) == 1
    # Bytes decide, since 0.0 equals -0.0 and no NaN equals itself.
    size = literal.type.element_type.compile_time_size
    if len(data) > size and data[:size] != data[-size:]:  # settles the matter for most weights
        return False
    array = np.frombuffer(data, np.uint8)
    return all(np.array_equal(part[size:], part[:-size]) for part in (array[: 64 * size], array))


def _print_dense(printer: Printer, literal: ElementsLiteral, spell: SpellFloats) -> None:
    element, shape, data = literal.type.element_type, literal.type.get_shape(), literal.data
    if 0 in shape:
        return
    if _is_splat(literal):
        shape = ()
    count = math.prod(shape)
    if isinstance(data, tuple):
        items = list(map(quote, data[:count]))
    elif count > MAX_LISTED and not is_boolean(element):
        print_hex(printer, data, element)
        return
    else:
        items = format_numbers(data[: count * element.compile_time_size], scalar_of(element), spell)
        if isinstance(element, ComplexType):
            items = [f"({real},{imag})" for real, imag in zip(items[::2], items[1::2], strict=True)]
    printer.print_string(nested_list(items, shape))
