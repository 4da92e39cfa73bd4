"""What all `tfl` ops share."""

from abc import ABC
from collections.abc import Set
from math import inf
from typing import ClassVar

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
from edgeir.dialects.core.ops import Materializer, PureUnlessVariable, TensorOp

ACTIVATION = one_of("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT")
CLAMPS = {"RELU": (0, inf), "RELU6": (0, 6), "RELU_N1_TO_1": (-1, 1)}
"""The activations that clamp, with their bounds. LiteRT fuses these, and ignores the others."""
PADDING = one_of("SAME", "VALID")


class TflOp(TensorOp, ABC):
    """An op of the `tfl` dialect. Unless a subclass declares its effects, they are unknown."""

    KERNELS: ClassVar[str] = "edgeir.dialects.tfl.kernels"
    MATERIALIZER: ClassVar[Materializer | None]


class PureOp(TflOp, ABC):
    """An op whose results depend on its operands alone."""

    traits = traits_def(PureUnlessVariable())


class HasActivation(TflOp, ABC):
    """An op that ends in a fused activation function."""

    fused_activation_function = ACTIVATION.default("NONE")


def activation_of(op: Operation) -> str:
    """The fused activation; NONE for an op that cannot have one."""
    return op.fused_activation_function.data if isinstance(op, HasActivation) else "NONE"


class AllocatesResults(MemoryEffect):
    """Each result is a new thing: equal ops are never merged, but an unused one may go."""

    @classmethod
    def get_effects(cls, op: Operation) -> Set[EffectInstance]:
        return {EffectInstance(MemoryEffectKind.ALLOC, result) for result in op.results}


READS_STATE = (MemoryReadEffect(), AllocatesResults())
UPDATES_STATE = (MemoryReadEffect(), MemoryWriteEffect())
