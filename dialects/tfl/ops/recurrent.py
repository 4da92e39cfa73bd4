"""Ops that carry state from one run to the next in variable tensors: plain RNNs and SVDF."""

from abc import ABC
from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeGuard

from xdsl.dialects.builtin import UnitAttr
from xdsl.ir import OpResult, SSAValue
from xdsl.irdl import operand_def, opt_result_def, result_def, traits_def
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import VARIABLE_MARK, is_variable
from edgeir.dialects.core.constraints import BOOL, POSITIVE_I32, TENSOR, TENSOR_OR_NONE
from edgeir.dialects.core.interfaces import AxisMap, MappedAxis, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import present
from edgeir.dialects.core.shapes import Dim, Dims, Shape, product, shape_of, total
from edgeir.dialects.tfl.ops.base import ACTIVATION, UPDATES_STATE, TflOp

Layout = Mapping[str, Sequence[str]]
"""The names of each operand's axes, by the operand's name. Axes of one name have one size."""
Sizes = Mapping[str, Dim]


def _is_constant_op(value: SSAValue) -> TypeGuard[OpResult]:
    return isinstance(value, OpResult) and value.op.has_trait(
        ConstantLike, value_if_unregistered=False
    )


class RecurrentOp(TflOp, ABC):
    """An op that overwrites some of its operands.

    Its activation is part of the recurrence, so it is no `HasActivation`: nothing fuses into it.
    """

    fused_activation_function = ACTIVATION.default("TANH")
    asymmetric_quantize_inputs = BOOL.implied(False)

    traits = traits_def(*UPDATES_STATE)

    def __post_init__(self) -> None:
        # Google's text gives state as plain constants.
        for index, operand in enumerate(self.operands):
            if index in self.STATE and _is_constant_op(operand):
                operand.op.attributes[VARIABLE_MARK] = UnitAttr()
        super().__post_init__()  # type: ignore[no-untyped-call]

    def has(self, operand: str) -> bool:
        return present(getattr(self, operand)) is not None

    def require_together(self, *operands: str) -> None:
        given = [name for name in operands if self.has(name)]
        missing = [name for name in operands if name not in given]
        if given and missing:
            raise VerifyException(f"has '{given[0]}', and so needs '{missing[0]}'")

    def sequence_axes(self) -> tuple[str, str]:
        return ("steps", "batch") if self.option("time_major") else ("batch", "steps")

    def batch_axis(self, rank: int) -> int:
        """Where an input of this rank, and the results, have their samples."""
        return self.sequence_axes().index("batch") if rank == 3 else 0

    def axis_map(self) -> AxisMap:
        axis = self.batch_axis(known_rank(self.operands[0]))
        aux = present(getattr(self, "aux_input", None))
        sequences = {i: axis for i, value in enumerate(self.operands) if i == 0 or value is aux}
        given_state = {index: 0 for index in self.STATE if not is_variable(self.operands[index])}
        return AxisMap([MappedAxis(sequences | given_state, axis)])

    def measure(self, layout: Layout) -> Sizes | None:
        """The size of each axis; None if an operand has another rank than the layout gives it.

        That is no error, since Google's verifier lets placeholder shapes pass.
        """
        shapes = {name: shape_of(getattr(self, name)) for name in layout if self.has(name)}
        known = {name: shape for name, shape in shapes.items() if shape is not None}
        if any(len(shape) != len(layout[name]) for name, shape in known.items()):
            return None
        sizes: dict[str, Dim] = {axis: None for axes in layout.values() for axis in axes}
        for name, shape in known.items():
            for index, (axis, size) in enumerate(zip(layout[name], shape, strict=True)):
                if sizes[axis] is None:
                    sizes[axis] = size
                elif size not in (None, sizes[axis]):
                    raise VerifyException(
                        f"needs axis {index} of '{name}' to have size {sizes[axis]} ({axis}), "
                        f"but it has {size}"
                    )
        return sizes

    def verify_state(self, operand: str, *dims: Dim) -> None:
        """Check the size of a state tensor. The kernels take it in any shape."""
        shape = shape_of(getattr(self, operand))
        held, needed = None if shape is None else product(shape), product(dims)
        if held is not None and needed is not None and held != needed:
            raise VerifyException(f"needs '{operand}' to hold {needed} elements, but it has {held}")


def dims_of(sizes: Sizes, *axes: str) -> Dims:
    return tuple(sizes[axis] for axis in axes)


class BidirectionalOp(RecurrentOp, ABC):
    """An op that runs one cell forwards over a sequence, and another backwards.

    An `aux_input` feeds both cells if it has weights; without, it is the backward cell's input.
    """

    fw_output = result_def(TENSOR)
    bw_output = opt_result_def(TENSOR)

    merge_outputs = BOOL.default(False)

    def input_layout(self, aux_weights: Sequence[str]) -> Layout:
        has_weights = any(map(self.has, aux_weights))
        if has_weights:
            self.require_together(*aux_weights, "aux_input")
        axes = self.sequence_axes()
        aux_features = "aux features" if has_weights else "features"
        return {"input": (*axes, "features"), "aux_input": (*axes, aux_features)}

    def output_shapes(self, sizes: Sizes | None, forward: str, backward: str) -> Sequence[Shape]:
        merged = self.option("merge_outputs")
        if sizes is None:
            return [None] * (1 if merged else 2)
        widths = dims_of(sizes, forward, backward)
        sequence = dims_of(sizes, *self.sequence_axes())
        return [(*sequence, width) for width in ([total(widths)] if merged else widths)]


class SimpleRnn(RecurrentOp, ABC):
    """state = activation(input * weights + state * recurrent weights + bias)"""

    STATE: ClassVar[tuple[int, ...]] = (4,)

    input = operand_def(TENSOR)
    input_to_input_weights = operand_def(TENSOR)
    recurrent_to_input_weights = operand_def(TENSOR)
    input_gate_bias = operand_def(TENSOR)
    hidden_state = operand_def(TENSOR)
    output = result_def(TENSOR)

    def output_shape(self, *leading: str) -> Shape:
        sizes = self.measure(
            {
                "input": (*leading, "features"),
                "input_to_input_weights": ("units", "features"),
                "recurrent_to_input_weights": ("units", "units"),
                "input_gate_bias": ("units",),
            }
        )
        if sizes is None:
            return None
        self.verify_state("hidden_state", sizes["batch"], sizes["units"])
        return dims_of(sizes, *leading, "units")


@lazy_op_definition
class RnnOp(SimpleRnn):
    """One step of a fully connected recurrent layer."""

    name = "tfl.rnn"

    def infer_shape(self) -> Shape:
        return self.output_shape("batch")


@lazy_op_definition
class UnidirectionalSequenceRnnOp(SimpleRnn):
    """A fully connected recurrent layer over a sequence."""

    name = "tfl.unidirectional_sequence_rnn"

    time_major = BOOL.default(False)

    def infer_shape(self) -> Shape:
        return self.output_shape(*self.sequence_axes())


@lazy_op_definition
class BidirectionalSequenceRnnOp(BidirectionalOp):
    """Two fully connected recurrent layers over a sequence, one in each direction."""

    name = "tfl.bidirectional_sequence_rnn"
    STATE: ClassVar[tuple[int, ...]] = (4, 8)

    input = operand_def(TENSOR)
    fw_weights = operand_def(TENSOR)
    fw_recurrent_weights = operand_def(TENSOR)
    fw_bias = operand_def(TENSOR)
    fw_hidden_state = operand_def(TENSOR)
    bw_weights = operand_def(TENSOR)
    bw_recurrent_weights = operand_def(TENSOR)
    bw_bias = operand_def(TENSOR)
    bw_hidden_state = operand_def(TENSOR)
    aux_input = operand_def(TENSOR_OR_NONE)
    fw_aux_weights = operand_def(TENSOR_OR_NONE)
    bw_aux_weights = operand_def(TENSOR_OR_NONE)

    time_major = BOOL.default(False)

    def infer_shapes(self) -> Sequence[Shape]:
        layout = dict(self.input_layout(("fw_aux_weights", "bw_aux_weights")))
        for side in ("fw", "bw"):
            units = f"{side} units"
            layout[f"{side}_weights"] = (units, "features")
            layout[f"{side}_recurrent_weights"] = (units, units)
            layout[f"{side}_bias"] = (units,)
            layout[f"{side}_aux_weights"] = (units, "aux features")
        if (sizes := self.measure(layout)) is not None:
            for side in ("fw", "bw"):
                self.verify_state(f"{side}_hidden_state", sizes["batch"], sizes[f"{side} units"])
        return self.output_shapes(sizes, "fw units", "bw units")


@lazy_op_definition
class SvdfOp(RecurrentOp):
    """One step of a layer whose filters over features and time are factored, `rank` to a unit."""

    name = "tfl.svdf"
    STATE: ClassVar[tuple[int, ...]] = (4,)

    input = operand_def(TENSOR)
    feature_weights = operand_def(TENSOR)
    time_weights = operand_def(TENSOR)
    input_gate_bias = operand_def(TENSOR_OR_NONE)
    activation_state = operand_def(TENSOR)
    output = result_def(TENSOR)

    rank = POSITIVE_I32.required()
    fused_activation_function = ACTIVATION.default("NONE")

    def infer_shape(self) -> Shape:
        sizes = self.measure(
            {
                "input": ("batch", "features"),
                "feature_weights": ("filters", "features"),
                "time_weights": ("filters", "memory"),
                "input_gate_bias": ("units",),
            }
        )
        if sizes is None:
            return None
        batch, filters, memory, units = dims_of(sizes, "batch", "filters", "memory", "units")
        self.verify_state("activation_state", batch, filters, memory)
        if filters is None:
            return batch, units
        rank = self.option("rank")
        if filters % rank:
            raise VerifyException(f"has {filters} filters, which is no multiple of 'rank' {rank}")
        if units not in (None, filters // rank):
            raise VerifyException(f"has {filters // rank} units, but a bias for {units}")
        return batch, filters // rank
