"""Long short-term memory: one step, a sequence, or a sequence in both directions."""

from abc import ABC
from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects.utils import EnumAttribute
from xdsl.ir import Region, SpacedOpaqueSyntaxAttribute
from xdsl.irdl import (
    SameVariadicOperandSize,
    irdl_attr_definition,
    operand_def,
    opt_operand_def,
    region_def,
    result_def,
)
from xdsl.utils.exceptions import VerifyException
from xdsl.utils.str_enum import StrEnum

from edgeir.dialects.core.constraints import BOOL, F32, TENSOR, TENSOR_OR_NONE, TYPE, Property
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import Shape, merge_dim, product, total
from edgeir.dialects.tfl.ops.recurrent import BidirectionalOp, Layout, RecurrentOp, Sizes, dims_of

_GATES = ("input", "forget", "cell", "output")
BIASES = {gate: "cell_bias" if gate == "cell" else f"{gate}_gate_bias" for gate in _GATES}
"""The name of each gate's bias operand."""


class LstmKernelType(StrEnum):
    FULL = "FULL"
    BASIC = "BASIC"


@irdl_attr_definition
class LstmKernelTypeAttr(EnumAttribute[LstmKernelType], SpacedOpaqueSyntaxAttribute):
    """`#tfl<lstm_kernel_type_attr FULL>`"""

    name = "tfl.lstm_kernel_type_attr"


def _kernel(type: LstmKernelType) -> Property[LstmKernelTypeAttr]:
    """Each kernel has an op of its own, which takes no other."""
    return Property(
        f"#tfl<lstm_kernel_type_attr {type}>",
        lambda attr: isinstance(attr, LstmKernelTypeAttr) and attr.data is type,
        f'Literal["{type}"]',
        lambda name: LstmKernelTypeAttr(LstmKernelType(name)),
        lambda attr: attr.data.value,
    )


class GatedOp(RecurrentOp, ABC):
    """An op with LSTM cells. `side` is the prefix of one cell's operands: "", "fw_" or "bw_"."""

    cell_clip = F32.default(0.0)
    proj_clip = F32.default(0.0)

    def gates(self, side: str) -> Sequence[str]:
        """A cell without an input gate derives it from the forget gate (CIFG)."""
        return _GATES if self.has(f"{side}input_to_input_weights") else _GATES[1:]

    def cell_layout(self, side: str) -> Layout:
        """Check that a cell's optional operands come in whole groups, and name their axes."""
        for clip in ("cell_clip", "proj_clip"):
            if self.option(clip) < 0:
                raise VerifyException(f"has a negative '{clip}'")
        input_gate = ("input_to_input_weights", "recurrent_to_input_weights", "input_gate_bias")
        self.require_together(*(side + name for name in input_gate))
        peepholes = [f"{side}cell_to_{gate}_weights" for gate in _GATES if gate != "cell"]
        self.require_together(*peepholes[len(_GATES) - len(self.gates(side)) :])
        if self.has(f"{side}projection_bias"):
            self.require_together(f"{side}projection_bias", f"{side}projection_weights")

        cells, outputs = f"{side}cells", f"{side}outputs"
        return {
            **{f"{side}input_to_{gate}_weights": (cells, "features") for gate in _GATES},
            **{f"{side}recurrent_to_{gate}_weights": (cells, outputs) for gate in _GATES},
            **dict.fromkeys(peepholes, (cells,)),
            **{side + name: (cells,) for name in BIASES.values()},
            f"{side}projection_weights": (outputs, cells),
            f"{side}projection_bias": (outputs,),
        }

    def verify_cell_state(self, side: str, sizes: Sizes) -> None:
        for state, axis in (("input_activation_state", "outputs"), ("input_cell_state", "cells")):
            self.verify_state(side + state, sizes["batch"], sizes[side + axis])


class OneWayLstm(GatedOp, ABC):
    """One LSTM cell. Older files leave out the four operands of layer normalisation."""

    STATE: ClassVar[tuple[int, ...]] = (18, 19)
    INTERMEDIATES: ClassVar[tuple[str, ...]] = (
        *(f"input_to_{gate}_intermediate" for gate in _GATES),
        "effective_hidden_scale_intermediate",
    )
    """The properties that give the scales of an integer kernel's inner tensors, in file order."""

    input = operand_def(TENSOR)
    input_to_input_weights = operand_def(TENSOR_OR_NONE)
    input_to_forget_weights = operand_def(TENSOR)
    input_to_cell_weights = operand_def(TENSOR)
    input_to_output_weights = operand_def(TENSOR)
    recurrent_to_input_weights = operand_def(TENSOR_OR_NONE)
    recurrent_to_forget_weights = operand_def(TENSOR)
    recurrent_to_cell_weights = operand_def(TENSOR)
    recurrent_to_output_weights = operand_def(TENSOR)
    cell_to_input_weights = operand_def(TENSOR_OR_NONE)
    cell_to_forget_weights = operand_def(TENSOR_OR_NONE)
    cell_to_output_weights = operand_def(TENSOR_OR_NONE)
    input_gate_bias = operand_def(TENSOR_OR_NONE)
    forget_gate_bias = operand_def(TENSOR)
    cell_bias = operand_def(TENSOR)
    output_gate_bias = operand_def(TENSOR)
    projection_weights = operand_def(TENSOR_OR_NONE)
    projection_bias = operand_def(TENSOR_OR_NONE)
    input_activation_state = operand_def(TENSOR)
    input_cell_state = operand_def(TENSOR)
    input_layer_norm_coefficients = opt_operand_def(TENSOR_OR_NONE)
    forget_layer_norm_coefficients = opt_operand_def(TENSOR_OR_NONE)
    cell_layer_norm_coefficients = opt_operand_def(TENSOR_OR_NONE)
    output_layer_norm_coefficients = opt_operand_def(TENSOR_OR_NONE)
    output = result_def(TENSOR)

    input_to_input_intermediate = TYPE.optional()
    input_to_forget_intermediate = TYPE.optional()
    input_to_cell_intermediate = TYPE.optional()
    input_to_output_intermediate = TYPE.optional()
    effective_hidden_scale_intermediate = TYPE.optional()

    irdl_options = (SameVariadicOperandSize(),)

    def output_shape(self, *leading: str, diagonal: bool = False) -> Shape:
        layout = {"input": (*leading, "features"), **self.cell_layout("")}
        norms = [f"{gate}_layer_norm_coefficients" for gate in self.gates("")]
        self.require_together(*norms)
        layout |= dict.fromkeys(norms, ("cells",))
        if diagonal:
            layout |= {f"recurrent_to_{gate}_weights": ("outputs",) for gate in _GATES}
        if (sizes := self.measure(layout)) is None:
            return None
        self.verify_cell_state("", sizes)
        return dims_of(sizes, *leading, "outputs")


@lazy_op_definition
class LstmOp(OneWayLstm):
    """One step of an LSTM."""

    name = "tfl.lstm"

    kernel_type = _kernel(LstmKernelType.FULL).default("FULL")

    internal = region_def()
    """This region is always empty. Google's quantiser fills it for a while."""

    def __post_init__(self) -> None:
        if not self.regions:
            self.add_region(Region())
        super().__post_init__()

    def infer_shape(self) -> Shape:
        if any(region.blocks for region in self.regions):
            raise VerifyException("needs its region to be empty")
        return self.output_shape("batch")


@lazy_op_definition
class UnidirectionalSequenceLstmOp(OneWayLstm):
    """An LSTM over a sequence."""

    name = "tfl.unidirectional_sequence_lstm"

    time_major = BOOL.default(False)
    diagonal_recurrent_tensors = BOOL.implied(False)

    def infer_shape(self) -> Shape:
        diagonal = self.option("diagonal_recurrent_tensors")
        return self.output_shape(*self.sequence_axes(), diagonal=diagonal)


@lazy_op_definition
class BidirectionalSequenceLstmOp(GatedOp, BidirectionalOp):
    """Two LSTMs over a sequence, one in each direction."""

    name = "tfl.bidirectional_sequence_lstm"
    STATE: ClassVar[tuple[int, ...]] = (35, 36, 37, 38)

    input = operand_def(TENSOR)
    fw_input_to_input_weights = operand_def(TENSOR_OR_NONE)
    fw_input_to_forget_weights = operand_def(TENSOR)
    fw_input_to_cell_weights = operand_def(TENSOR)
    fw_input_to_output_weights = operand_def(TENSOR)
    fw_recurrent_to_input_weights = operand_def(TENSOR_OR_NONE)
    fw_recurrent_to_forget_weights = operand_def(TENSOR)
    fw_recurrent_to_cell_weights = operand_def(TENSOR)
    fw_recurrent_to_output_weights = operand_def(TENSOR)
    fw_cell_to_input_weights = operand_def(TENSOR_OR_NONE)
    fw_cell_to_forget_weights = operand_def(TENSOR_OR_NONE)
    fw_cell_to_output_weights = operand_def(TENSOR_OR_NONE)
    fw_input_gate_bias = operand_def(TENSOR_OR_NONE)
    fw_forget_gate_bias = operand_def(TENSOR)
    fw_cell_bias = operand_def(TENSOR)
    fw_output_gate_bias = operand_def(TENSOR)
    fw_projection_weights = operand_def(TENSOR_OR_NONE)
    fw_projection_bias = operand_def(TENSOR_OR_NONE)
    bw_input_to_input_weights = operand_def(TENSOR_OR_NONE)
    bw_input_to_forget_weights = operand_def(TENSOR)
    bw_input_to_cell_weights = operand_def(TENSOR)
    bw_input_to_output_weights = operand_def(TENSOR)
    bw_recurrent_to_input_weights = operand_def(TENSOR_OR_NONE)
    bw_recurrent_to_forget_weights = operand_def(TENSOR)
    bw_recurrent_to_cell_weights = operand_def(TENSOR)
    bw_recurrent_to_output_weights = operand_def(TENSOR)
    bw_cell_to_input_weights = operand_def(TENSOR_OR_NONE)
    bw_cell_to_forget_weights = operand_def(TENSOR_OR_NONE)
    bw_cell_to_output_weights = operand_def(TENSOR_OR_NONE)
    bw_input_gate_bias = operand_def(TENSOR_OR_NONE)
    bw_forget_gate_bias = operand_def(TENSOR)
    bw_cell_bias = operand_def(TENSOR)
    bw_output_gate_bias = operand_def(TENSOR)
    bw_projection_weights = operand_def(TENSOR_OR_NONE)
    bw_projection_bias = operand_def(TENSOR_OR_NONE)
    fw_input_activation_state = operand_def(TENSOR)
    fw_input_cell_state = operand_def(TENSOR)
    bw_input_activation_state = operand_def(TENSOR)
    bw_input_cell_state = operand_def(TENSOR)
    aux_input = operand_def(TENSOR_OR_NONE)
    fw_aux_input_to_input_weights = operand_def(TENSOR_OR_NONE)
    fw_aux_input_to_forget_weights = operand_def(TENSOR_OR_NONE)
    fw_aux_input_to_cell_weights = operand_def(TENSOR_OR_NONE)
    fw_aux_input_to_output_weights = operand_def(TENSOR_OR_NONE)
    bw_aux_input_to_input_weights = operand_def(TENSOR_OR_NONE)
    bw_aux_input_to_forget_weights = operand_def(TENSOR_OR_NONE)
    bw_aux_input_to_cell_weights = operand_def(TENSOR_OR_NONE)
    bw_aux_input_to_output_weights = operand_def(TENSOR_OR_NONE)

    time_major = BOOL.default(True)

    def infer_shapes(self) -> Sequence[Shape]:
        aux_weights = {
            f"{side}aux_input_to_{gate}_weights": (f"{side}cells", "aux features")
            for side in ("fw_", "bw_")
            for gate in self.gates(side)
        }
        inputs = self.input_layout(list(aux_weights))
        sizes = self.measure(
            {**inputs, **self.cell_layout("fw_"), **self.cell_layout("bw_")} | aux_weights
        )
        if sizes is not None:
            self.verify_cell_state("fw_", sizes)
            self.verify_cell_state("bw_", sizes)
        return self.output_shapes(sizes, "fw_outputs", "bw_outputs")


@lazy_op_definition
class BasicLstmOp(RecurrentOp):
    """One step of an LSTM with all its weights in one matrix: LSTM with the BASIC kernel."""

    name = "tfl.basic_lstm"
    STATE: ClassVar[tuple[int, ...]] = (1, 4)

    data_input = operand_def(TENSOR)
    prev_activ_input = operand_def(TENSOR)
    weights_input = operand_def(TENSOR)
    biases_input = operand_def(TENSOR)
    prev_state_input = operand_def(TENSOR)
    activ_output = result_def(TENSOR)
    state_output = result_def(TENSOR)
    concat_temp = result_def(TENSOR)
    activ_temp = result_def(TENSOR)

    kernel_type = _kernel(LstmKernelType.BASIC).implied("BASIC")
    cell_clip = F32.implied(0.0)
    proj_clip = F32.implied(0.0)

    def infer_shapes(self) -> Sequence[Shape]:
        sizes = self.measure(
            {
                "data_input": ("batch", "features"),
                "prev_activ_input": ("batch", "cells"),
                "weights_input": ("gates", "joined"),
                "biases_input": ("gates",),
                "prev_state_input": ("batch", "cells"),
            }
        )
        if sizes is None:
            return [None] * 4
        batch, features, cells = dims_of(sizes, "batch", "features", "cells")
        gates = merge_dim(
            sizes["gates"], product((len(_GATES), cells)), "weight rows and 4 * cells"
        )
        joined = merge_dim(
            sizes["joined"], total((features, cells)), "weight columns and features + cells"
        )
        return [(batch, cells), (batch, cells), (batch, joined), (batch, gates)]

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        activation = InferredElement.copied_from(self.prev_activ_input)
        state = InferredElement.copied_from(self.prev_state_input)
        return [activation, state, activation, InferredElement.computed_from(self.prev_state_input)]
