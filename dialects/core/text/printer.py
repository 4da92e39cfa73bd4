"""The printer: exact constants, sorted keys, and tensor names as locations."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from io import StringIO
from typing import IO, TypeVar

from xdsl import printer
from xdsl.dialects import builtin
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, BlockArgument, Operation, SSAValue
from xdsl.traits import ConstantLike

from edgeir.dialects.core.constants import ElementsAttr
from edgeir.dialects.core.locations import location_naming, names_in
from edgeir.dialects.core.shapes import TYPE_ALIASES, SymbolicType
from edgeir.dialects.core.text.elements_printer import print_dense_array, print_elements
from edgeir.dialects.core.text.floats import format_float
from edgeir.dialects.core.text.functions import print_function
from edgeir.dialects.core.text.locations import print_fused
from edgeir.dialects.core.text.nesting import room_to_nest
from edgeir.dialects.core.text.options import DEFAULT_OPTIONS, PrintOptions
from edgeir.dialects.core.text.resources import print_resources, printed_name
from edgeir.dialects.core.text.strings import encode, quote

T = TypeVar("T")

# What tells values with one hint apart. A hint that kept any could collide with another's name.
# It is spelled backwards, since a search for the end of a text takes quadratic time.
_COUNTERS = re.compile(r"^(?:\d++_)++")


class Printer(printer.Printer):
    """xDSL's printer, whose text reads back bit for bit, here and in mlir-opt."""

    def __init__(
        self, stream: IO[str] | None = None, options: PrintOptions = DEFAULT_OPTIONS
    ) -> None:
        super().__init__(stream, print_generic_format=options.generic)
        self.options = options
        self._resource_handles: dict[str, str] = {}
        """The handles, by the name that each is printed with."""
        self._type_texts: dict[int, tuple[Attribute, str]] = {}
        """A cache by identity, since to hash a type costs as much as to print it."""
        self._names_of_values: dict[int, tuple[SSAValue, str]] = {}
        """By identity too, since xDSL hashes a value in Python."""
        self._aliases: dict[Attribute, str] = {}

    def print_string(self, text: str, *, indent: int | None = None) -> None:
        if "\n" in text:
            super().print_string(text, indent=indent)
        else:
            self.stream.write(text)

    # Ops and values

    def print_op(self, op: Operation) -> None:
        if isinstance(op, FuncOp) and not self.options.generic:
            self.enter_scope()
            print_function(self, op, self._print_argument_location)
            self.exit_scope()
        else:
            super().print_op(op)
        self._print_location(op.location, len(op.results))

    def print_block_argument(self, arg: BlockArgument, print_type: bool = True) -> None:
        super().print_block_argument(arg, print_type)
        if print_type:
            self._print_argument_location(arg)

    def _print_argument_location(self, arg: BlockArgument) -> None:
        self._print_location(arg.location, 1)

    def _print_location(self, location: builtin.LocationAttr, value_count: int) -> None:
        shown = (
            location if self.options.debuginfo else location_naming(names_in(location, value_count))
        )
        if shown is not None:
            self.print_string(" ")
            self._print_shown_location(shown)

    def _print_shown_location(self, location: builtin.LocationAttr) -> None:
        self.print_attribute(location)

    def print_ssa_value(self, value: SSAValue) -> str:
        name = self._name_of(value)
        self.print_string(f"%{name}")
        return name

    def _name_of(self, value: SSAValue) -> str:
        if (known := self._names_of_values.get(id(value))) is None:
            known = self._names_of_values[id(value)] = value, self._new_name(value._name or "")
        return known[1]

    def _new_name(self, hint: str) -> str:
        stem = _COUNTERS.sub("", hint[::-1])[::-1] if "_" in hint else hint
        if not stem or not stem.isascii():
            return self._get_new_valid_name_id()
        counts = self._ssa_names[-1]
        count = counts.get(stem, 0)
        counts[stem] = count + 1
        return f"{stem}_{count}" if count else stem

    def _populate_block_name(self, block: Block, block_index: int | None = None) -> None:
        """Blocks are numbered, as in MLIR: their hints could collide."""
        index = self._get_new_valid_block_id() if block_index is None else block_index
        self._blocks[block] = f"bb{index}"

    # Attributes

    def print_attribute(self, attribute: Attribute) -> None:
        if isinstance(attribute, builtin.TensorType):
            self.print_string(self._text_of_type(attribute))
        elif isinstance(attribute, (builtin.DenseIntOrFPElementsAttr, ElementsAttr)):
            print_elements(self, attribute, self.options.elide_larger_than)
        elif isinstance(attribute, SymbolicType):
            self.print_string(self._aliases.get(attribute) or self._text_of_type(attribute))
        elif isinstance(attribute, builtin.DenseArrayBase):
            print_dense_array(self, attribute)
        elif isinstance(attribute, builtin.FusedLoc):
            print_fused(self, attribute)
        elif isinstance(attribute, builtin.ArrayAttr) and not self.printing_location:
            with self.in_square_brackets():
                self.print_list(attribute.data, self._print_array_item)
        else:
            super().print_attribute(attribute)

    def _print_array_item(self, item: Attribute) -> None:
        # MLIR leaves this type out.
        if isinstance(item, builtin.IntegerAttr) and item.type == builtin.i64:
            self.print_int(item.value.data)
        else:
            self.print_attribute(item)

    def _text_of_type(self, type: Attribute) -> str:
        if (known := self._type_texts.get(id(type))) is None:
            known = self._type_texts[id(type)] = type, self._spell_type(type)
        return known[1]

    def _spell_type(self, type: Attribute) -> str:
        return self._captured(super().print_attribute, type)

    def _captured(self, print: Callable[[T], None], subject: T) -> str:
        stream, self.stream = self.stream, (text := StringIO())
        print(subject)
        self.stream = stream
        return text.getvalue()

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        super().print_attr_dict({key: attr_dict[key] for key in sorted(attr_dict)})

    def print_float(self, value: float, type: builtin.AnyFloat) -> None:
        self.print_string(format_float(value, type))

    def print_string_literal(self, string: str) -> None:
        self.print_bytes_literal(encode(string))

    def print_bytes_literal(self, bytestring: bytes) -> None:
        self.print_string(quote(bytestring))

    def print_resource_handle(self, dialect: str, handle: str) -> None:
        name = printed_name(handle, self._resource_handles)
        self._resource_handles[name] = handle
        self.print_identifier_or_string_literal(name)

    def print_file(self, op: Operation) -> None:
        """Aliases, an op, a newline, and the resources that the op uses."""
        with room_to_nest():
            aliases = {} if self.options.local_scope else _aliases_for(op)
            for type, name in aliases.items():
                self.print_string(f"{name} = {self._text_of_type(type)}\n")
                self._aliases[type] = name
            self.print_op(op)
        self.print_string("\n")
        print_resources(self, self._resource_handles)


def prints_locations(any_printer: printer.Printer) -> bool:
    """Whether our printer, or xDSL's, follows every op with its location."""
    if isinstance(any_printer, Printer):
        return any_printer.options.debuginfo
    return any_printer.print_debuginfo


def _aliases_for(root: Operation) -> dict[Attribute, str]:
    """The name of each type that would print twice."""
    if TYPE_ALIASES not in root.attributes:
        return {}
    types = (type for op in root.walk() for type in _printed_types(op))
    counts = Counter(type for type in types if isinstance(type, SymbolicType) and type.HAS_ALIAS)
    aliases: dict[Attribute, str] = {}
    numbers = Counter[str]()
    for type in (type for type, uses in counts.items() if uses > 1):
        stem = type.name.rpartition(".")[2]
        aliases[type] = f"!{stem}{numbers[stem]}"
        numbers[stem] += 1
    return aliases


def _printed_types(op: Operation) -> Iterator[Attribute]:
    if isinstance(op, FuncOp):
        yield from (*op.function_type.inputs, *op.function_type.outputs)
    elif not op.has_trait(ConstantLike, value_if_unregistered=False):  # its data has the type
        yield from (*op.operand_types, *op.result_types)
