"""Ops that move between real numbers and their quantised form."""

from xdsl.dialects.builtin import AnyFloat, DictionaryAttr, IntegerType, StringAttr, f32
from xdsl.ir import Attribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition, operand_def, result_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import BOOL, F32, I32, TENSOR, Constraint
from edgeir.dialects.core.elements import QuantizedType, is_float, is_integer, storage_of
from edgeir.dialects.core.interfaces import Elementwise
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import Shape, element_of, is_tensor, shape_of
from edgeir.dialects.tfl.ops.base import PureOp
from edgeir.dialects.tfl.ops.constants import HasQType


@irdl_attr_definition
class DetailedQuantizedType(ParametrizedAttribute, QuantizedType):
    """Blockwise, multi-axis or custom quantisation: `!tfl.quantized<i4, "blockwise", {...}>`."""

    name = "tfl.quantized"

    storage: Attribute
    kind: StringAttr
    details: DictionaryAttr

    @property
    def storage_type(self) -> Attribute:
        return self.storage

    def verify(self) -> None:
        if not isinstance(self.storage, IntegerType) and not is_float(self.storage):
            raise VerifyException(f"storage must be an integer or float type, not {self.storage}")


def _is_encoded(type: Attribute) -> bool:
    # A file may leave out a tensor's scale, and so plain integers count.
    storage = storage_of(element_of(type))
    is_narrow_float = isinstance(storage, AnyFloat) and storage.bitwidth < f32.bitwidth
    return is_tensor(type) and (is_integer(storage) or is_narrow_float)


_ENCODED = Constraint[Attribute]("a tensor of quantised numbers or narrow floats", _is_encoded)
_REAL = Constraint[Attribute](
    "a tensor of floats", lambda type: is_tensor(type) and is_float(element_of(type))
)


@lazy_op_definition
class QuantizeOp(HasQType, PureOp):
    """Rounds real or quantised numbers to the result's type."""

    name = "tfl.quantize"

    input = operand_def(TENSOR)
    output = result_def(_ENCODED)
    traits = traits_def(Elementwise())


@lazy_op_definition
class DequantizeOp(PureOp):
    """The real numbers that quantised numbers or narrow floats stand for."""

    name = "tfl.dequantize"

    input = operand_def(_ENCODED)
    output = result_def(_REAL)
    traits = traits_def(Elementwise())

    def infer_element(self) -> InferredElement:
        return InferredElement(f32, Certainty.USUAL)


@lazy_op_definition
class FakeQuantOp(PureOp):
    """Rounds floats to the levels that `num_bits` bits give between `min` and `max`."""

    name = "tfl.fake_quant"

    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    min = F32.required()
    max = F32.required()
    num_bits = I32.default(8)
    narrow_range = BOOL.default(False)
    traits = traits_def(Elementwise())

    def infer_shape(self) -> Shape:
        if not 2 <= (bits := self.option("num_bits")) <= 16:
            raise VerifyException(f"needs 'num_bits' from 2 to 16, but it is {bits}")
        return shape_of(self.input)
