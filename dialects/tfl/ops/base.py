"""What all `tfl` ops share."""

from abc import ABC
from collections.abc import Set
from math import inf
from typing import ClassVar

from xdsl.dialects.builtin import i16
from xdsl.ir import Operation
from xdsl.irdl import traits_def
from xdsl.traits import (
    EffectInstance,
    MemoryEffect,
    MemoryEffectKind,
    MemoryReadEffect,
    MemoryWriteEffect,
)

from edgeir.dialects.core.constraints import one_of
from edgeir.dialects.core.elements import is_float, is_integer, storage_of
from edgeir.dialects.core.ops import Materializer, PureUnlessVariable, TensorOp
from edgeir.dialects.core.shapes import element_of

ACTIVATION = one_of("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT")
CLAMPS = {"RELU": (0, inf), "RELU6": (0, 6), "RELU_N1_TO_1": (-1, 1)}
"""The activations that clamp, with their bounds. LiteRT fuses these, and ignores the others."""
PADDING = one_of("SAME", "VALID")
_RESTATING = {
    "idx_out_type",
    "in_data_type",
    "new_shape",
    "out_data_type",
    "out_type",
    "output_type",
    "quantized_bias_type",
}
"""Optional properties that say again what the types of an op's operands and results do."""


class TflOp(TensorOp, ABC):
    """An op of the `tfl` dialect. Unless a subclass declares its effects, they are unknown."""

    KERNELS: ClassVar[str] = "edgeir.dialects.tfl.kernels"
    MATERIALIZER: ClassVar[Materializer | None]

    def ignores(self, name: str) -> bool:
        """Converters write these properties or leave them out, as they please."""
        stored = [storage_of(element_of(operand)) for operand in self.operands]
        if name == "pot_scale_int16":
            return i16 not in stored
        if name == "asymmetric_quantize_inputs":  # it is for float inputs with integer weights
            return not (is_float(stored[0]) and any(map(is_integer, stored)))
        return name in _RESTATING or super().ignores(name)


class PureOp(TflOp, ABC):
    """An op whose results depend on its operands alone."""

    traits = traits_def(PureUnlessVariable())


class HasActivation(TflOp, ABC):
    """An op that ends in a fused activation function."""

    fused_activation_function = ACTIVATION.default("NONE")


def activation_of(op: Operation) -> str:
    """The fused activation; NONE for an op that cannot have one."""
    return str(op.option("fused_activation_function")) if isinstance(op, HasActivation) else "NONE"


class AllocatesResults(MemoryEffect):
    """Each result is a new thing: equal ops are never merged, but an unused one may go."""

    @classmethod
    def get_effects(cls, op: Operation) -> Set[EffectInstance]:
        return {EffectInstance(MemoryEffectKind.ALLOC, result) for result in op.results}


READS_STATE = (MemoryReadEffect(), AllocatesResults())
UPDATES_STATE = (MemoryReadEffect(), MemoryWriteEffect())
