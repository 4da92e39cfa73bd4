"""Conditions that several runtimes make."""

from math import isclose

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quant import AffineQuantizedType, power_of_two
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.xdsl_compat import type_of
from edgeir.dialects.tfl.ops.base import CLAMPS
from edgeir.dialects.tfl.targets.kernel import Condition, condition, input_of, type_name

UNFUSED = {"fused_activation_function": ("NONE",)}
CLAMPING = {"fused_activation_function": ("NONE", *CLAMPS)}


def quantization_of(value: SSAValue | Attribute | None) -> tuple[float, int] | None:
    """The first scale and zero point, which for most kernels are the only ones."""
    element = None if value is None else element_of(value)
    if isinstance(element, AffineQuantizedType):
        return element.scales[0], element.zero_points[0]
    return None


@condition("changes the scale or the zero point")
def keeps_scale(op: TensorOp) -> bool:
    kept = quantization_of(input_of(op))
    return all(quantization_of(x) == kept for x in op.results)


@condition("joins tensors of several scales or zero points")
def joins_one_scale(op: Operation) -> bool:
    return len(set(map(quantization_of, (*op.operands, *op.results)))) == 1


@condition("pads with a value of another scale or zero point")
def pads_in_scale(op: tfl.PadV2Op) -> bool:
    return quantization_of(op.constant_values) == quantization_of(op.output)


@condition("has a 16-bit tensor whose zero point is not 0")
def symmetric_int16(op: Operation) -> bool:
    return not any(map(_is_asymmetric_int16, map(type_of, (*op.operands, *op.results))))


@kept_with_attribute
def _is_asymmetric_int16(type: Attribute) -> bool:
    pair = quantization_of(type)
    return pair is not None and pair[1] != 0 and type_name(element_of(type)) == "qi16"


@condition("has a 16-bit input, and slopes that are not of type qi8")
def int8_slopes(op: tfl.PReluOp) -> bool:
    return type_name(element_of(op.input)) != "qi16" or type_name(element_of(op.alpha)) == "qi8"


def shift_exponents(op: tfl.AddOp | tfl.SubOp) -> list[int] | None:
    """The exponents of the three scales, if LiteRT takes its 16-bit kernel that only shifts."""
    if not op.option("pot_scale_int16") or type_name(element_of(op.output)) != "qi16":
        return None
    pairs = filter(None, map(quantization_of, (op.lhs, op.rhs, op.output)))
    exponents = [each for scale, _ in pairs if (each := power_of_two(scale)) is not None]
    return exponents if len(exponents) == 3 else None


def only_for(types: str, inner: Condition) -> Condition:
    """A condition that binds only ops whose result has one of these types."""
    return Condition(
        lambda op: type_name(element_of(op.results[0])) not in types.split() or inner.holds(op),
        inner.objection,
    )


def result_scale(**prescribed: float) -> Condition:
    """A condition on the result's scale, which a kernel's arithmetic fixes for some types."""

    def holds(op: Operation) -> bool:
        wanted = prescribed.get(type_name(element_of(op.results[0])))
        found = quantization_of(op.results[0])
        return wanted is None or found is None or isclose(found[0], wanted, rel_tol=1e-3)

    return Condition(holds, "has a result of another scale than the kernel prescribes")


@condition("is quantised in another way than the kernel prescribes")
def softmax_quantization(op: tfl.SoftmaxOp) -> object:
    if type_name(element_of(op.input)) == "qi16":
        return symmetric_int16.holds(op) and result_scale(qi16=2**-15).holds(op)
    return result_scale(qi8=2**-8, qi16=2**-16).holds(op)
