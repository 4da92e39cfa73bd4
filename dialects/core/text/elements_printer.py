"""Printing `dense<...>`, `sparse<...>` and `array<...>`, with our printer or xDSL's."""

import math
from typing import Any, cast

import numpy as np
from xdsl.dialects.builtin import (
    ComplexType,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    TensorType,
)
from xdsl.ir import Attribute
from xdsl.printer import Printer

from edgeir.dialects.core.constants import (
    ELIDED,
    ElementsAttr,
    SparseElementsAttr,
    SplatElementsAttr,
    StringElementsAttr,
    elements_type,
    to_array,
)
from edgeir.dialects.core.text.hexadecimal import Numeric, is_boolean, print_hex, scalar_of
from edgeir.dialects.core.text.numbers import format_numbers, nested_list
from edgeir.dialects.core.text.strings import quote

InlineElements = DenseIntOrFPElementsAttr[Any] | ElementsAttr

_MAX_LISTED = 100
"""More numbers than this are printed in hex, except booleans, whose hex form varies with MLIR."""


def print_elements(
    printer: Printer, attr: InlineElements, elide_larger_than: int | None = None
) -> None:
    if elide_larger_than is not None and _printed_count(attr) > max(elide_larger_than, 0):
        printer.print_string(f"dense_resource<{ELIDED}>")
    elif isinstance(attr, SparseElementsAttr):
        with printer.delimited("sparse<", ">"):
            indices = to_array(attr.indices)
            if len(indices):
                printer.print_string(f"{indices.tolist()}, ")
                _print_dense(printer, cast(InlineElements, attr.values))
    else:
        printer.print_string("dense<")
        _print_dense(printer, attr)
        printer.print_string(">")
    printer.print_string(" : ")
    printer.print_attribute(_type_of(attr))


def print_dense_array(printer: Printer, attr: DenseArrayBase) -> None:
    numbers = ", ".join(format_numbers(attr.data.data, attr.elt_type))
    with printer.delimited("array<", ">"):
        printer.print_attribute(attr.elt_type)
        printer.print_string(numbers and f": {numbers}")


def _type_of(attr: InlineElements) -> TensorType[Attribute]:
    type = attr.type if isinstance(attr, DenseIntOrFPElementsAttr) else elements_type(attr)
    return cast("TensorType[Attribute]", type)


def _printed_count(attr: InlineElements) -> int:
    """How many elements the text would list; a splat lists none."""
    if isinstance(attr, SparseElementsAttr):
        return max(to_array(attr.indices).size, _printed_count(cast(InlineElements, attr.values)))
    return 0 if _is_splat(attr) else math.prod(_type_of(attr).get_shape())


def _data_of(attr: InlineElements) -> bytes:
    """The numbers as xDSL lays them out, with one spelling of `true`."""
    if not isinstance(attr, DenseIntOrFPElementsAttr) or is_boolean(attr.type.element_type):
        return to_array(attr).tobytes()
    return attr.data.data


def _is_splat(attr: InlineElements) -> bool:
    if isinstance(attr, SplatElementsAttr):
        return True
    if isinstance(attr, StringElementsAttr):
        return len(set(attr.strings)) == 1
    # Bytes decide, since 0.0 equals -0.0 and no NaN equals itself.
    size = cast(Numeric, _type_of(attr).element_type).compile_time_size
    data = _data_of(attr)
    if len(data) > size and data[:size] != data[-size:]:  # settles the matter for most weights
        return False
    array = np.frombuffer(data, np.uint8)
    return all(np.array_equal(part[size:], part[:-size]) for part in (array[: 64 * size], array))


def _print_dense(printer: Printer, attr: InlineElements) -> None:
    if isinstance(attr, SplatElementsAttr):
        attr = cast(InlineElements, attr.element)
    type = _type_of(attr)
    shape = type.get_shape()
    if 0 in shape:
        return
    if _is_splat(attr):
        shape = ()
    count = math.prod(shape)
    if isinstance(attr, StringElementsAttr):
        items = [quote(string.data) for string in attr.strings.data[:count]]
    else:
        element, data = cast(Numeric, type.element_type), _data_of(attr)
        if count > _MAX_LISTED and not is_boolean(element):
            print_hex(printer, data, element)
            return
        items = format_numbers(data[: count * element.compile_time_size], scalar_of(element))
        if isinstance(element, ComplexType):
            items = [f"({real},{imag})" for real, imag in zip(items[::2], items[1::2], strict=True)]
    printer.print_string(nested_list(items, shape))
