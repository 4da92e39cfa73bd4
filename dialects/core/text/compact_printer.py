"""The printer of `--compact`: short ops first, and whatever is long as aliases after them."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from io import StringIO
from typing import IO, Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.irdl import IRDLOperation, OptionalDef, VariadicDef

from edgeir.dialects.core.bookkeeping import PREFIX
from edgeir.dialects.core.constants import ElementsAttr, constant_attr, elements_type
from edgeir.dialects.core.ops import ElementsOp, TensorOp
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.text.compact_form import has_compact_form, without_type
from edgeir.dialects.core.text.elements_printer import (
    InlineElements,
    literal_of,
    print_elements,
    printed_count,
)
from edgeir.dialects.core.text.floats import format_shortest
from edgeir.dialects.core.text.nesting import room_to_nest
from edgeir.dialects.core.text.numbers import format_numbers, nested_list
from edgeir.dialects.core.text.options import PrintOptions
from edgeir.dialects.core.text.printer import Printer

_MAX_INLINE_ELEMENTS = 12
_MAX_INLINE_LOCATION = len('loc("")') + 16
_MAX_COMMENTED_LENGTH = 40
_WORD = re.compile(r"[a-z_]+")
_INLINE_ELEMENTS = builtin.DenseIntOrFPElementsAttr, ElementsAttr


class AliasNames:
    """Numbers aliases. Texts that share one of these give the same thing the same name."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, Hashable], int] = {}
        self._counts = Counter[str]()

    def number(self, stem: str, subject: Hashable) -> int:
        number = self._numbers.setdefault((stem, subject), self._counts[stem])
        self._counts[stem] = max(self._counts[stem], number + 1)
        return number


class CompactPrinter(Printer):
    def __init__(
        self, stream: IO[str], options: PrintOptions, names: AliasNames | None = None
    ) -> None:
        super().__init__(stream, options)
        self._names = names or AliasNames()
        self._deferred: dict[tuple[str, int], str | InlineElements] = {}
        """What each alias stands for. Weights are not held as text, which would be large."""
        self._undefined: set[SSAValue] = set()
        """The values whose definition is still to be printed."""
        self._comment = ""

    def print_file(self, op: Operation) -> None:
        self._undefined = {result for inner in op.walk() for result in inner.results}
        self._undefined.update(arg for block in op.walk_blocks() for arg in block.args)
        super().print_file(op)
        with room_to_nest():
            self._print_definitions()

    # Ops

    def print_block(
        self, block: Block, print_block_args: bool = True, print_block_terminator: bool = True
    ) -> None:
        self._undefined.difference_update(block.args)
        super().print_block(block, print_block_args, print_block_terminator)

    def print_op(self, op: Operation) -> None:
        if isinstance(op, IRDLOperation) and self._reads_back(op):
            self._print_compact(op)
        else:
            super().print_op(op)
        self._undefined.difference_update(op.results)

    def _reads_back(self, op: IRDLOperation) -> bool:
        """Whether the form can hold the op. It has one dictionary, and no types of operands."""
        if not has_compact_form(type(op)) or not self._undefined.isdisjoint(op.operands):
            return False
        definition = op.get_irdl_definition()
        return (
            op.properties.keys() <= definition.properties.keys()
            and op.attributes.keys().isdisjoint(definition.properties)
            # Any other name could be taken for a misspelling of a property that is left out.
            and all("." in name or name in definition.attributes for name in op.attributes)
        )

    def _print_compact(self, op: IRDLOperation) -> None:
        definition, properties = op.get_irdl_definition(), _stated_properties(op)
        value = properties.pop("value") if isinstance(op, ElementsOp) else None
        self._print_results(op)
        self.print_string(f"{op.name} " if op.operands else op.name)
        self.print_list(op.operands, self.print_operand)
        self.print_op_attributes(
            op.attributes
            | {n: without_type(a, definition.properties[n].constr) for n, a in properties.items()}
        )
        self.print_regions(op.regions)
        shows_type = False
        if isinstance(op, ElementsOp) and value is not None:
            self.print_string(" ")
            self.print_attribute(value)
            shows_type = not self._is_deferred(value) and op.result_types == (
                elements_type(op.value),
            )
        if (op.results or definition.results) and not shows_type:
            self._print_result_types(op.result_types)
        self._print_location(op.location, len(op.results))
        self._comment = ", ".join(self._distant_constants(op))

    def _print_result_types(self, types: Sequence[Attribute]) -> None:
        self.print_string(" -> ")
        if len(types) == 1 and not isinstance(types[0], builtin.FunctionType):
            self.print_attribute(types[0])
        else:
            with self.in_parens():
                self.print_list(types, self.print_attribute)

    def _distant_constants(self, op: IRDLOperation) -> Iterator[str]:
        """`perm = [0, 2, 1]`, for each small constant that is not among those just above the op."""
        beside, above = set[Operation](), op.prev_op
        while above is not None and not above.operands and len(beside) < len(op.operands):
            beside.add(above)
            above = above.prev_op
        operands = op.get_irdl_definition().operands if isinstance(op, TensorOp) else ()
        for (name, definition), operand in zip(operands, op.operands, strict=False):
            if isinstance(definition, VariadicDef) and not isinstance(definition, OptionalDef):
                return
            if operand.owner not in beside and (text := self._listed(operand)):
                yield f"{name} = {text}"

    def _listed(self, value: SSAValue) -> str | None:
        """The numbers of a small constant that is not quantised."""
        attr = constant_attr(value)
        if not isinstance(attr, builtin.DenseIntOrFPElementsAttr) or attr.type != value.type:
            return None
        shape, element = attr.type.get_shape(), attr.type.element_type
        is_small = 0 < math.prod(shape) <= _MAX_INLINE_ELEMENTS
        if not is_small or isinstance(element, builtin.ComplexType) or self._hides(attr):
            return None
        text = nested_list(format_numbers(attr.data.data, element, format_shortest), shape)
        return text if len(text) <= _MAX_COMMENTED_LENGTH else None

    def _print_new_line(self, indent: int | None = None, print_message: bool = True) -> None:
        if self._comment:
            self.print_string(f"  // {self._comment}")
            self._comment = ""
        super()._print_new_line(indent, print_message)

    # Attributes

    def print_float(self, value: float, type: builtin.AnyFloat) -> None:
        self.print_string(format_shortest([value], type)[0])

    def _print_attr_string(self, attr_tuple: tuple[str, Attribute]) -> None:
        key, attr = attr_tuple
        self.print_identifier_or_string_literal(key)
        if isinstance(attr, builtin.UnitAttr):
            return
        self.print_string(" = ")
        stem = key.removeprefix(PREFIX)
        if isinstance(attr, builtin.DictionaryAttr) and stem != key and _WORD.fullmatch(stem):
            self._print_alias(f"#{stem}", self._captured(self.print_attribute, attr))
        else:
            self._print_array_item(attr)

    def _print_array_item(self, item: Attribute) -> None:
        # MLIR reads a decimal without a type as an f64, but a bit pattern as an integer.
        is_double = isinstance(item, builtin.FloatAttr) and item.type == builtin.f64
        if isinstance(item, builtin.FloatAttr) and is_double and math.isfinite(item.value.data):
            self.print_float(item.value.data, builtin.f64)
        else:
            super()._print_array_item(item)

    def print_attribute(self, attribute: Attribute) -> None:
        if isinstance(attribute, AffineQuantizedType):
            self._print_alias("!q", f"!{attribute.name}{attribute.data.spelled(format_shortest)}")
        elif not isinstance(attribute, _INLINE_ELEMENTS):
            super().print_attribute(attribute)
        elif self._is_deferred(attribute):
            self._print_alias("#w", attribute)
        else:
            print_elements(self, attribute, self.options.elide_larger_than, format_shortest)

    def _hides(self, attr: InlineElements) -> bool:
        limit = self.options.elide_larger_than
        return limit is not None and printed_count(literal_of(attr)) > max(limit, 0)

    def _is_deferred(self, attr: Attribute) -> bool:
        if self.options.local_scope or not isinstance(attr, _INLINE_ELEMENTS):
            return False
        return printed_count(literal_of(attr)) > _MAX_INLINE_ELEMENTS and not self._hides(attr)

    # Aliases

    def _print_shown_location(self, location: builtin.LocationAttr) -> None:
        text = self._captured(self.print_attribute, location)
        if len(text) <= _MAX_INLINE_LOCATION or self.options.local_scope:
            self.print_string(text)
        else:
            with self.delimited("loc(", ")"):
                self._print_alias("#loc", text)

    def _print_alias(self, stem: str, subject: Any) -> None:
        if self.options.local_scope:
            self.print_string(subject)
        else:
            number = self._names.number(stem, subject)
            self._deferred[stem, number] = subject
            self.print_string(f"{stem}{number}")

    def _print_definitions(self) -> None:
        """One paragraph for each kind of alias, with the weights last."""
        previous = None
        for stem, number in sorted(self._deferred, key=lambda alias: (alias[0] == "#w", alias)):
            self.stream.write(f"{stem}{number} = " if stem == previous else f"\n{stem}{number} = ")
            subject, previous = self._deferred[stem, number], stem
            if isinstance(subject, str):
                self.stream.write(subject)
            else:
                print_elements(self, subject, None, format_shortest)
            self.stream.write("\n")


def _stated_properties(op: IRDLOperation) -> dict[str, Attribute]:
    """The properties but for those that the op, once parsed, fills in by itself."""
    definitions = op.get_irdl_definition().properties
    derived = op.DERIVED if isinstance(op, TensorOp) else ()
    stated = {
        name: attr
        for name, attr in op.properties.items()
        if name not in derived and attr != definitions[name].default_value
    }
    if len(stated) == len(op.properties):
        return stated
    parsed = op.create(operands=op.operands, result_types=op.result_types, properties=stated)
    parsed.drop_all_references()
    return stated | {n: a for n, a in op.properties.items() if parsed.properties.get(n) != a}


def to_compact_text(op: Operation, options: PrintOptions, names: AliasNames) -> str:
    """The text of an op, with aliases that are named as in the other texts that use `names`."""
    CompactPrinter(text := StringIO(), options, names).print_file(op)
    return text.getvalue()
