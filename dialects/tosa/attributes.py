"""The type `!tosa.shape`, and the attributes of the dialect."""

from abc import ABC
from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects.builtin import ArrayAttr, IndexType, StringAttr, TensorType
from xdsl.ir import Attribute, Data, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.shapes import TensorWrapper


@irdl_attr_definition
class ShapeType(ParametrizedAttribute, TensorWrapper):
    """`!tosa.shape<2>`: a list of sizes or offsets. Its values are arrays of indices."""

    name = "tosa.shape"

    tensor: TensorType[Attribute]

    def __init__(self, rank: int) -> None:
        super().__init__(TensorType(IndexType(), [rank]))

    def verify(self) -> None:
        if self.tensor.element_type != IndexType() or self.tensor.get_num_dims() != 1:
            raise VerifyException(f"a shape is a list of indices, and no {self.tensor}")

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        with parser.in_angle_brackets():
            return cls(parser.parse_integer(allow_boolean=False, allow_negative=False)).parameters

    def print_parameters(self, printer: Printer) -> None:
        printer.print_string(f"<{self.tensor.get_shape()[0]}>")


class EnumAttr(Data[str], ABC):
    """One of a few words, as in `#tosa.nan_mode<IGNORE>`."""

    CASES: ClassVar[tuple[str, ...]]

    @classmethod
    def parse_case(cls, parser: AttrParser) -> str:
        start = parser.pos
        if (word := parser.parse_optional_identifier()) not in cls.CASES:
            parser.raise_error(f"expected one of {', '.join(cls.CASES)}", start)
        return str(word)

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        with parser.in_angle_brackets():
            return cls.parse_case(parser)

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data}>")


@irdl_attr_definition
class NanModeAttr(EnumAttr):
    """Whether a NaN wins a comparison, or loses it."""

    name = "tosa.nan_mode"
    CASES: ClassVar[tuple[str, ...]] = "PROPAGATE", "IGNORE"


@irdl_attr_definition
class RoundingModeAttr(EnumAttr):
    """How a rescale rounds."""

    name = "tosa.rounding_mode"
    CASES: ClassVar[tuple[str, ...]] = "SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"


@irdl_attr_definition
class ResizeModeAttr(EnumAttr):
    """How a resize samples."""

    name = "tosa.resize_mode"
    CASES: ClassVar[tuple[str, ...]] = "NEAREST_NEIGHBOR", "BILINEAR"


@irdl_attr_definition
class TargetEnvAttr(ParametrizedAttribute):
    """What a module may use, as `mlir-opt --tosa-attach-target` states it."""

    name = "tosa.target_env"

    specification_version: StringAttr
    level: StringAttr
    profiles: ArrayAttr[StringAttr]
    extensions: ArrayAttr[StringAttr]

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        def word() -> StringAttr:
            return StringAttr(
                parser.expect(parser.parse_optional_identifier_or_str_literal, "expected a name")
            )

        values: list[Attribute] = []
        with parser.in_angle_brackets():
            for key, _ in cls.get_irdl_definition().parameters:
                if values:
                    parser.parse_punctuation(",")
                parser.parse_keyword(key)
                parser.parse_punctuation("=")
                words = parser.parse_optional_comma_separated_list(parser.Delimiter.SQUARE, word)
                values.append(word() if words is None else ArrayAttr(words))
        return values

    def print_parameters(self, printer: Printer) -> None:
        def print_word(word: StringAttr) -> None:
            printer.print_identifier_or_string_literal(word.data)

        with printer.in_angle_brackets():
            printer.print_string("specification_version = ")
            print_word(self.specification_version)
            printer.print_string(", level = ")
            print_word(self.level)
            for key, words in (("profiles", self.profiles), ("extensions", self.extensions)):
                printer.print_string(f", {key} = ")
                with printer.in_square_brackets():
                    printer.print_list(words, print_word)
