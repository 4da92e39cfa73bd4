"""Types, constants and dictionaries in their usual spelling, read without tokens.

A reader gives what it read and where that ends, or None for anything unusual or wrong: the plain
parser then takes over. So the readers have no messages, and the plain parser teaches them what
each element type and each dictionary means.
"""

import math
import re
import struct
from array import array
from functools import cached_property
from typing import Any, TypeVar, cast

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    ArrayAttr,
    BytesAttr,
    DenseIntOrFPElementsAttr,
    DictionaryAttr,
    IntAttr,
    IntegerType,
    NoneAttr,
    NoneType,
    TensorType,
    i1,
)
from xdsl.ir import Attribute, TypeAttribute
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Input, Span

from edgeir.dialects.core.constants import AnyElementsAttr, splat
from edgeir.dialects.core.limits import MAX_EXPANDED_SPLAT, MAX_RANK, MAX_SPLAT_ELEMENTS
from edgeir.dialects.core.quant import UniformQuantizedType
from edgeir.dialects.core.text.hexadecimal import read_hex
from edgeir.dialects.core.text.numbers import is_usual, nested_list
from edgeir.dialects.core.xdsl_compat import unchecked

T = TypeVar("T")
Read = tuple[T, int] | None
Dictionary = dict[str, Attribute]

MOST_LEVELS = 32
"""No text that is read here nests deeper."""


def _bracketed(depth: int) -> str:
    """A pattern for `<...>` without the strings, comments and arrows that could hide a bracket."""
    plain = r'[^<>"/]*+'
    nested = f"(?:{_bracketed(depth - 1)}{plain})*+" if depth > 1 else ""
    return f"<{plain}{nested}(?<!-)>"


_INTEGER = r"-?[0-9]{1,18}+"
_FLOAT = r"-?[0-9]++\.[0-9]*+(?:[eE][-+]?[0-9]++)?"
_PAIR = f"{_FLOAT}(?::{_INTEGER})?"
_TYPE = re.compile(rf"tensor{_bracketed(3)}|none(?![\w$.])")
_TENSOR_PARTS = re.compile(
    rf"""tensor<(?P<sizes>(?:[1-9][0-9]{{0,17}}x|\?x){{0,{MAX_RANK}}})(?:
        (?P<plain>[a-z]\w*)
      | !quant\.uniform<(?P<head>[\w<>:-]+,\ (?P<brace>\{{)?)
        (?P<pairs>{_PAIR}(?(brace)(?:,\ ?{_PAIR})*+))(?(brace)\}})>
    )>""",
    re.VERBOSE | re.ASCII,
)
# It stops at a string too long to be a property, such as megabytes of hex digits.
_FLAT_DICTIONARY = re.compile(r'\{(?:[^{}"/]++|"[^"\\\n]{0,64}+")*+\}')
_VALUE = "{value = "
_KEY = re.compile(r"([A-Za-z_][\w.]*) = ", re.ASCII)
_ALIAS = re.compile(r"[#!][\w$-]++(?![.<])")
_NUMBERS = {float: re.compile(_FLOAT), int: re.compile(_INTEGER)}
_LISTS = {
    kind: re.compile(rf"\[*+{number.pattern}\]*+(?:, \[*+{number.pattern}\]*+)*+")
    for kind, number in _NUMBERS.items()
}
_BOOLEANS = {"false": i1.pack((0,)), "true": i1.pack((-1,))}
_IN_NUMBERS = b"0123456789+-.eE"
_NONE_TYPE, _NO_ENCODING = NoneType(), NoneAttr()


class _DenseReader:
    """Reads the constants of one tensor type, whose elements are usual or boolean."""

    def __init__(self, type: TensorType[Any]) -> None:
        self._type, self._shape, element = type, type.get_shape(), type.element_type
        self._count = math.prod(self._shape)
        self._size = self._count * element.compile_time_size
        self._is_mask = element == i1
        self._kind = int if isinstance(element, IntegerType) else float
        self._code = element.format[1:]

    @cached_property
    def _brackets(self) -> bytes:
        """A list of this shape, without its numbers."""
        return nested_list([""] * self._count, self._shape).encode()

    def read(self, input: Input[str], start: int, end: int) -> AnyElementsAttr | None:
        text = input.content
        if text[start] == "[":
            literal = text[start:end]
            data = self._listed_booleans(literal) if self._is_mask else self._listed(literal)
        elif self._is_mask:
            return None
        elif text[start] == text[end - 1] == '"':
            data = _hex_data(Span(start, end, input))
        elif _NUMBERS[self._kind].fullmatch(text, start, end) and self._count <= MAX_SPLAT_ELEMENTS:
            if (element := self._packed([text[start:end]])) and self._count > MAX_EXPANDED_SPLAT:
                return splat(self._type, element)
            data = element and element * self._count
        else:
            return None
        if data is None or len(data) != self._size:
            return None
        stored = unchecked(BytesAttr, data=data)
        return unchecked(DenseIntOrFPElementsAttr, type=self._type, data=stored)

    def _listed(self, literal: str) -> bytes | None:
        if not _LISTS[self._kind].fullmatch(literal):
            return None
        numbers = literal.replace("[", "").replace("]", "").split(", ")
        if len(numbers) != self._count:
            return None
        if literal.encode().translate(None, _IN_NUMBERS) != self._brackets:
            return None
        return self._packed(numbers)

    def _packed(self, numbers: list[str]) -> bytes | None:
        try:
            return struct.pack(f"<{len(numbers)}{self._code}", *map(self._kind, numbers))
        except (OverflowError, struct.error):
            return None

    def _listed_booleans(self, literal: str) -> bytes | None:
        words = literal.replace("[", "").replace("]", "").split(", ")
        if len(words) != self._count or not _BOOLEANS.keys() >= set(words):
            return None
        if literal != nested_list(words, self._shape):
            return None
        return b"".join(map(_BOOLEANS.__getitem__, words))


class QuickAttributes:
    def __init__(self, input: Input[str]) -> None:
        self._input, self._text = input, input.content
        self._types: dict[str, TypeAttribute] = {"none": _NONE_TYPE}
        self.spellings: dict[int, str] = {id(_NONE_TYPE): "none"}
        """The text of each type that `read_type` gives, by its identity."""
        self._dense_readers: dict[int, _DenseReader] = {}
        self._dictionaries: dict[str, Dictionary] = {}
        self._shapes: dict[str, ArrayAttr[IntAttr]] = {}
        self._elements: dict[str, Attribute] = {"i1": i1}
        """Element types by their text. A quantised one is kept under what precedes its scales.

        `i1` is known from the start, since the first long list of booleans precedes its type.
        """

    # Types

    def read_type(self, start: int) -> Read[TypeAttribute]:
        if (match := _TYPE.match(self._text, start)) is None:
            return None
        spelling = match[0]
        if (type := self._types.get(spelling)) is None:
            if (type := self._new_tensor_type(spelling)) is None:
                return None
            self._remember(spelling, type)
        return type, match.end()

    def _remember(self, spelling: str, type: TypeAttribute) -> None:
        self.spellings[id(self._types.setdefault(spelling, type))] = spelling

    def _new_tensor_type(self, spelling: str) -> TypeAttribute | None:
        if (parts := _TENSOR_PARTS.fullmatch(spelling)) is None:
            return None
        element = self._elements.get(parts["plain"] or parts["head"])
        if element is not None and parts["head"]:
            element = _with_scales(cast(UniformQuantizedType, element), parts["pairs"])
        if element is None:
            return None
        if (shape := self._shapes.get(sizes := parts["sizes"])) is None:
            numbers = sizes.replace("?", str(DYNAMIC_INDEX)).split("x")[:-1]
            shape = ArrayAttr(IntAttr(int(number)) for number in numbers)
            self._shapes[sizes] = shape
        return unchecked(TensorType, shape=shape, element_type=element, encoding=_NO_ENCODING)

    def learn_type(self, start: int, end: int, type: TypeAttribute) -> None:
        """The plain parser has read a type, and its next token is at `end`."""
        if (spelling := self._repeatable(_TYPE, start, end)) is not None:
            self._remember(spelling, type)
            if (parts := _TENSOR_PARTS.fullmatch(spelling)) and isinstance(type, TensorType):
                self._elements[parts["plain"] or parts["head"]] = type.element_type

    # Dictionaries

    def read_dictionary(self, start: int) -> Read[Dictionary]:
        """The caller must not change the dictionary."""
        text = self._text
        if text.startswith(_VALUE, start):
            read = self.read_dense(start + len(_VALUE))
            if read and text.startswith("}", read[1]):
                return {"value": read[0]}, read[1] + 1
        match = _FLAT_DICTIONARY.match(text, start)
        if match and (known := self._dictionaries.get(match[0])) is not None:
            return known, match.end()
        return self._read_constant_entries(start)

    def learn_dictionary(self, start: int, end: int, entries: Dictionary, after: str = "") -> None:
        """Cache a parsed dictionary. The text `after` its closing brace has been read too."""
        if (spelling := self._repeatable(_FLAT_DICTIONARY, start, end, after)) is not None:
            self._dictionaries[spelling] = dict(entries)

    def _repeatable(
        self, pattern: re.Pattern[str], start: int, end: int, after: str = ""
    ) -> str | None:
        """The text that was read, if the pattern finds it again and it means the same anywhere."""
        match = pattern.match(self._text, start, end)
        if match is None or self._text[match.end() : end].strip() != after:
            return None
        return match[0] if means_the_same_anywhere(match[0]) else None

    def _read_constant_entries(self, position: int, nests: bool = True) -> Read[Dictionary]:
        """A dictionary of constants and their types, which seldom occurs twice."""
        text, entries, before = self._text, Dictionary(), "{"
        while text.startswith(before, position):
            key = _KEY.match(text, position + len(before))
            if key is None or key[1] in entries:
                return None
            read: Read[Attribute] = self.read_dense(key.end()) or self.read_type(key.end())
            if read is None and nests and (inner := self._read_constant_entries(key.end(), False)):
                read = DictionaryAttr(inner[0]), inner[1]
            if read is None:
                return None
            entries[key[1]], position = read
            before = ", "
        return (entries, position + 1) if entries and text.startswith("}", position) else None

    # Constants

    def read_dense(self, start: int) -> Read[AnyElementsAttr]:
        text = self._text
        if not text.startswith("dense<", start):
            return None
        start += len("dense<")
        end = text.find(">", start)
        if end < 0 or not text.startswith("> : ", end):
            return None
        if (read := self.read_type(end + len("> : "))) is None:
            return None
        type, type_end = read
        if (reader := self._dense_readers.get(id(type))) is None:
            if not isinstance(type, TensorType) or min(type.get_shape(), default=1) < 1:
                return None
            if not (is_usual(type.element_type) or type.element_type == i1):
                return None
            reader = self._dense_readers[id(type)] = _DenseReader(type)
        attr = reader.read(self._input, start, end)
        return None if attr is None else (attr, type_end)


def means_the_same_anywhere(spelling: str) -> bool:
    is_shallow = sum(map(spelling.count, "<[({")) < MOST_LEVELS // 2
    return is_shallow and not _ALIAS.search(spelling)


def _hex_data(literal: Span[str]) -> bytes | None:
    try:
        return read_hex(literal)
    except ParseError:
        return None


def _with_scales(like: UniformQuantizedType, pairs: str) -> UniformQuantizedType | None:
    scales = pairs.split(",")
    zero_points = (0,) * len(scales)
    if ":" in pairs:
        parts = [pair.partition(":") for pair in scales]
        scales = [scale for scale, _, _ in parts]
        zero_points = tuple([int(zero_point or 0) for _, _, zero_point in parts])
    data = like.data.rescaled(array("d", map(float, scales)).tobytes(), zero_points)
    return None if data.fault_in_mlir else unchecked(UniformQuantizedType, data=data)
