"""Element types that refer to tensors held elsewhere."""

from abc import ABC
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.shapes import is_tensor


@dataclass(frozen=True, init=False)
class HandleType(ParametrizedAttribute, TypeAttribute, ABC):
    """A type that may list the types of the tensors behind it: `<tensor<2xf32>, ...>`."""

    subtypes: ArrayAttr[Attribute]

    def __init__(self, subtypes: Iterable[Attribute] = ()) -> None:
        super().__init__(ArrayAttr(subtypes))

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        angle = parser.Delimiter.ANGLE
        return [
            ArrayAttr(parser.parse_optional_comma_separated_list(angle, parser.parse_type) or ())
        ]

    def print_parameters(self, printer: Printer) -> None:
        if self.subtypes:
            with printer.in_angle_brackets():
                printer.print_list(self.subtypes, printer.print_attribute)

    def verify(self) -> None:
        for subtype in self.subtypes:
            if not is_tensor(subtype):
                raise VerifyException(f"subtypes must be tensors, not {subtype}")


@irdl_attr_definition(init=False)
class ResourceType(HandleType):
    """The handle of a variable or a hash table."""

    name = "tf_type.resource"


@irdl_attr_definition(init=False)
class VariantType(HandleType):
    """A value that only custom operators can open, such as a list of tensors."""

    name = "tf_type.variant"
