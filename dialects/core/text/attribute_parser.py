"""The half of the parser that reads strings, numbers, types and attributes."""

import re
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, NoReturn, cast

from xdsl.context import Context
from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface
from xdsl.dialects import builtin
from xdsl.ir import Attribute, TypeAttribute
from xdsl.parser import Parser, ParserState
from xdsl.utils.lexer import Input
from xdsl.utils.mlir_lexer import MLIRTokenKind

from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.core.limits import MAX_RANK, MAX_TEXT_NESTING
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text.aliases import AliasParser
from edgeir.dialects.core.text.builtin_attributes import DistinctAttr, TypedUnregisteredAttr
from edgeir.dialects.core.text.elements_parser import (
    parse_dense,
    parse_dense_array,
    parse_elements_type,
    parse_sparse,
)
from edgeir.dialects.core.text.elements_printer import ELIDED
from edgeir.dialects.core.text.errors import raise_located
from edgeir.dialects.core.text.lexer import BLANK, Lexer
from edgeir.dialects.core.text.locations import LocationParser
from edgeir.dialects.core.text.nesting import TOO_DEEP, Nesting
from edgeir.dialects.core.text.numbers import parse_number
from edgeir.dialects.core.text.resources import blob_fault, blob_store, new_handle
from edgeir.dialects.core.text.strings import decode, unquote

_MAX_INTEGER_WIDTH = (1 << 24) - 1  # MLIR's
_MAX_DIMENSION = (1 << 63) - 1
_TOO_MANY_SIZES = re.compile(f"(?:x[0-9]+){{{MAX_RANK}}}x")
_RANK_TOO_HIGH = f"a shape has at most {MAX_RANK} dimensions"
_AFFINE_OPERATOR = re.compile(r"[-+*]|mod|div")
_MNEMONIC = re.compile(f"{BLANK}[A-Za-z_]")
_NUMBER_STARTS = (MLIRTokenKind.INTEGER_LIT, MLIRTokenKind.FLOAT_LIT, MLIRTokenKind.MINUS)
# Types and locations count their own levels.
_NESTING_STARTS = (MLIRTokenKind.L_SQUARE, MLIRTokenKind.L_BRACE, MLIRTokenKind.HASH_IDENT)
_NESTING_TYPES = ("(", "tensor", "vector", "memref", "tuple", "complex")
_ELEMENTS_PARSERS: dict[str, Callable[[Parser], Attribute]] = {
    "dense": parse_dense,
    "sparse": parse_sparse,
    "array": parse_dense_array,
}


class AttributeParser(Parser):
    def __init__(self, context: Context, source: Source) -> None:
        # xDSL's constructor would read the first token with its own lexer.
        super().__init__(context, "")
        self._resume_from(ParserState(Lexer(Input(source.text, source.name))))
        self.source = source
        self.nesting = Nesting(self)
        self.aliases = AliasParser(self, self.nesting)
        self._locations = LocationParser(self, self.nesting, self.aliases)
        self._resource_handles: dict[tuple[str, str], str] = {}
        self._resource_uses: list[tuple[builtin.DenseResourceAttr, int]] = []
        self._distinct: dict[int, DistinctAttr] = {}

    # Strings

    def parse_optional_bytes_literal(self) -> bytes | None:
        token = self._parse_optional_token(MLIRTokenKind.STRING_LIT)
        return None if token is None else unquote(token.text)

    def parse_optional_str_literal(self) -> str | None:
        data = self.parse_optional_bytes_literal()
        return None if data is None else decode(data)

    def parse_optional_symbol_name(self) -> builtin.StringAttr | None:
        if (token := self._parse_optional_token(MLIRTokenKind.AT_IDENT)) is None:
            return None
        name = token.text[1:]
        return builtin.StringAttr(decode(unquote(name)) if name.startswith('"') else name)

    # Attributes

    def parse_optional_attribute(self) -> Attribute | None:
        start = self.pos
        try:
            if self._current_token.kind not in _NESTING_STARTS:
                return super().parse_optional_attribute()
            with self.nesting:
                return super().parse_optional_attribute()
        except Exception as exception:
            raise_located(exception, self.source, start)

    def _parse_optional_builtin_attr(self) -> Attribute | None:
        if (data := self.parse_optional_bytes_literal()) is not None:
            try:
                return builtin.StringAttr(data.decode())
            except UnicodeDecodeError:
                return builtin.BytesAttr(data)
        if keyword := self.parse_optional_keyword_in(_ELEMENTS_PARSERS):
            return _ELEMENTS_PARSERS[keyword](self)
        if self.parse_optional_keyword("distinct"):
            return self._parse_distinct()
        start = self.pos
        attr = super()._parse_optional_builtin_attr()
        if type(attr) in (builtin.AffineMapAttr, builtin.AffineSetAttr):
            operators = _AFFINE_OPERATOR.findall(self.source.text, start, self.pos)
            if len(operators) > MAX_TEXT_NESTING:  # each holds all that precedes it
                self.raise_error(TOO_DEEP, start)
        return attr

    def _parse_distinct(self) -> DistinctAttr:
        with self.in_square_brackets():
            number = self.parse_integer(allow_boolean=False, allow_negative=False)
        with self.nesting, self.in_angle_brackets():
            start, referenced = self.pos, self.parse_optional_attribute()
        referenced = builtin.UnitAttr() if referenced is None else referenced
        attr = DistinctAttr(builtin.IntAttr(number), referenced)
        if self._distinct.setdefault(number, attr) != attr:
            self.raise_error(f"distinct[{number}] already refers to another attribute", start)
        return attr

    def _parse_attribute_entry(self) -> tuple[str, Attribute]:
        key, value = super()._parse_attribute_entry()
        if key == "sym_name" and isinstance(value, builtin.BytesAttr):
            return key, builtin.StringAttr(decode(value.data))
        return key, value

    def parse_optional_builtin_int_or_float_attr(
        self,
    ) -> builtin.IntegerAttr | builtin.FloatAttr | None:
        if self._current_token.kind not in _NUMBER_STARTS:
            return self.try_parse_builtin_boolean_attr()
        number = parse_number(self)
        type: Attribute = builtin.f64 if number.is_float else builtin.i64
        if self.parse_optional_punctuation(":"):
            type = self.parse_type()
        if isinstance(type, (builtin.IntegerType, builtin.IndexType)):
            return builtin.IntegerAttr(number.to_int(type), type)
        if not isinstance(type, builtin.AnyFloat):
            self.raise_error(f"a number cannot have type {type}", number.span)
        # The constructor would round again, which quietens a signalling NaN.
        return builtin.FloatAttr.new((builtin.FloatData(number.to_float(type)), type))

    def parse_dense_int_or_fp_elements_attr(self, type: Any) -> builtin.DenseIntOrFPElementsAttr:
        """Parse elements for an assembly format that leaves their type out."""
        return cast(builtin.DenseIntOrFPElementsAttr, parse_dense(self, type))

    def _parse_location(self) -> builtin.LocationAttr:
        return self._locations.parse()

    def _parse_extended_type_or_attribute(self, attr_or_dialect_name: str, is_type: Any) -> Any:
        name, token = attr_or_dialect_name, self._current_token
        if "." not in name and token.text != "<":
            alias = ("!" if is_type else "#") + name
            return self.aliases.resolve(alias, self.source.text.rfind(alias, 0, self.pos))
        if "." in name or _MNEMONIC.match(self.source.text, token.span.end):
            attr = super()._parse_extended_type_or_attribute(name, is_type)
        else:  # `#acme<"any text">`, where xDSL insists on a mnemonic
            attr = self._parse_dialect_type_or_attribute_body(
                f"{name}.", is_type, True, token.span.end
            )
            self.parse_punctuation(">")
        may_have_type = isinstance(attr, builtin.UnregisteredAttr) and not is_type
        if may_have_type and self.parse_optional_punctuation(":"):
            return TypedUnregisteredAttr(attr, self.parse_type())
        return attr

    def _parse_dialect_type_or_attribute_body(
        self, attr_name: str, is_type: bool, is_opaque: bool, starting_opaque_pos: int | None
    ) -> Any:
        context = self.ctx
        sigil, kind, find, known = (
            ("!", "type", context.get_optional_type, context.loaded_types)
            if is_type
            else ("#", "attribute", context.get_optional_attr, context.loaded_attrs)
        )
        if find(attr_name) is None:
            name = sigil + attr_name.removesuffix(".")
            self._refuse_unknown(kind, name, (sigil + each.name for each in known))
        return super()._parse_dialect_type_or_attribute_body(
            attr_name, is_type, is_opaque, starting_opaque_pos
        )

    def _refuse_unknown(self, kind: str, name: str, known: Iterable[str]) -> NoReturn:
        """Raise an error that the caller places at the name."""
        raise ValueError(
            f"unknown {kind} '{name}'{did_you_mean(name, known)}"
            " (--allow-unregistered-dialect accepts it unchecked; --load FILE adds a dialect)"
        )

    # Types

    def parse_optional_type(self) -> TypeAttribute | None:
        token, start = self._current_token, self.pos
        nests = token.kind is MLIRTokenKind.EXCLAMATION_IDENT or token.text in _NESTING_TYPES
        try:
            with self.nesting if nests else nullcontext():
                type = super().parse_optional_type()
        except Exception as exception:
            raise_located(exception, self.source, start)
        if isinstance(type, builtin.IntegerType) and type.bitwidth > _MAX_INTEGER_WIDTH:
            self.raise_error(f"an integer has at most {_MAX_INTEGER_WIDTH} bits", start)
        return type

    def parse_ranked_shape(self) -> tuple[list[int], Attribute]:
        """Parse a shape. Unlike xDSL's parser, this allows spaces around each `x`."""
        dims = []
        while self._current_token.kind in (MLIRTokenKind.INTEGER_LIT, MLIRTokenKind.QUESTION):
            start = self.pos
            dims.append(self.parse_shape_dimension())
            if len(dims) > MAX_RANK:
                self.raise_error(_RANK_TOO_HIGH, start)
            if dims[-1] > _MAX_DIMENSION:
                self.raise_error("a dimension must fit in 64 bits", start)
            if not self._parse_optional_shape_delimiter():
                self.raise_error("expected 'x' after a dimension")
        return dims, self.expect(self.parse_optional_type, "expected a dimension or a type")

    def _parse_optional_shape_delimiter(self) -> str | None:
        # The sizes that are left form one token, which is lexed again after each of them.
        if _TOO_MANY_SIZES.match(self.source.text, self.pos):
            self.raise_error(_RANK_TOO_HIGH)
        return super()._parse_optional_shape_delimiter()

    # Resources

    def _parse_dialect_resource_handle(
        self, dialect_name: str, interface: OpAsmDialectInterface
    ) -> str:
        name = self.parse_identifier_or_str_literal(" for the name of a resource")
        if name == ELIDED:
            return name
        if (dialect_name, name) not in self._resource_handles:
            self._resource_handles[dialect_name, name] = new_handle(interface, name)
        return self._resource_handles[dialect_name, name]

    def _parse_builtin_dense_resource_attr(self) -> builtin.DenseResourceAttr:
        with self.in_angle_brackets():
            start = self.pos
            handle = self._parse_dialect_resource_handle("builtin", blob_store())
        attr = builtin.DenseResourceAttr.from_params(handle, parse_elements_type(self))
        self._resource_uses.append((attr, start))
        return attr

    def _check_resources(self) -> None:
        for attr, start in self._resource_uses:
            if (fault := blob_fault(attr)) is not None:
                self.raise_error(fault, start)
