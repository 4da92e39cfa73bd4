"""What all `ethosu` ops share: no effects, small integers, and shapes that are known."""

from abc import ABC
from collections.abc import Collection
from typing import ClassVar

from xdsl.ir import SSAValue
from xdsl.irdl import OptionalDef, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.elements import storage_of
from edgeir.dialects.core.ops import InferredElement, Materializer, PureUnlessVariable, TensorOp
from edgeir.dialects.core.shapes import Dims, element_of, format_shape, shape_of

BYTES = ("i8", "ui8")
NARROW = (*BYTES, "i16")
INTEGERS = (*NARROW, "i32")


class EthosUOp(TensorOp, ABC):
    """An op of the NPU. It sees stored integers: a scale in a tensor's type means nothing to it."""

    KERNELS: ClassVar[str] = "edgeir.dialects.ethosu.kernels"
    MATERIALIZER: ClassVar[Materializer | None]

    traits = traits_def(PureUnlessVariable())

    def __post_init__(self) -> None:
        # Most properties have their default, and would bury the others in the text.
        for name, definition in self.get_irdl_definition().properties.items():
            is_default = self.properties.get(name) == definition.default_value
            if is_default and isinstance(definition, OptionalDef):
                self.properties.pop(name, None)
        super().__post_init__()  # type: ignore[no-untyped-call]

    def infer_element(self) -> InferredElement:
        check_storage(self.operands[0], "its input", INTEGERS)
        return InferredElement(element_of(self.operands[0]))


def check(condition: object, message: str) -> None:
    if not condition:
        raise VerifyException(message)


def storage_name(value: SSAValue) -> str:
    return str(storage_of(element_of(value)))


def check_storage(value: SSAValue, what: str, allowed: Collection[str]) -> None:
    name = storage_name(value)
    check(name in allowed, f"needs {what} to hold {' or '.join(allowed)}, but it holds {name}")


def dims_of(value: SSAValue, what: str = "its input") -> Dims:
    """The sizes of a tensor, of which only the first may be dynamic."""
    shape = shape_of(value)
    if shape is None or None in shape[1:] or 0 in shape:
        raise VerifyException(
            f"needs {what} to have positive sizes, all static but for the batch, "
            f"but it has {format_shape(shape)}"
        )
    return shape
