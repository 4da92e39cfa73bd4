"""Plain RNNs and SVDF on floats, as `tfl` ops between a read and a write of their state."""

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, present
from edgeir.dialects.tfl.kernels.recurrent import operands_of
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import joined
from edgeir.passes.tfl.legalize.activations import activated
from edgeir.passes.tfl.legalize.builders import part, require_few, reshaped
from edgeir.passes.tfl.to_tosa.type_conversion import only_if_plain
from edgeir.passes.tfl.to_tosa.variables import Variables, read, write

Rnn = tfl.RnnOp | tfl.UnidirectionalSequenceRnnOp


def _require_floats(op: Rnn | tfl.SvdfOp, rank: int) -> None:
    only_if_plain(op.input)
    elements = set(map(element_of, (*operands_of(op).values(), op.output)))
    require(elements == {f32}, "its input has floats, but not all its other tensors")
    require(len(static_dims(op.input)) == rank, "its input has the wrong rank")


@pattern
def unroll_rnn(op: Rnn, variables: Variables) -> SSAValue:
    """rnn(x)  =>  h = activation(x * weights + bias + h * recurrent weights) for each step"""
    is_sequence = not isinstance(op, tfl.RnnOp)
    _require_floats(op, rank=2 + is_sequence)
    outer = static_dims(op.input)[:-1] if is_sequence else (1, static_dims(op.input)[0])
    axis = op.sequence_axes().index("steps") if is_sequence else 0
    steps, batch, units = outer[axis], outer[1 - axis], static_dims(op.output)[-1]
    require_few(steps, "steps")
    shares = tfl.fully_connected(op.input, op.input_to_input_weights, op.input_gate_bias)
    shares, variable = reshaped(shares, (*outer, units)), variables.state(op.hidden_state)
    hidden, outputs = reshaped(read(variable, op.hidden_state), (batch, units)), []
    for step in range(steps):
        share = part(shares, axis, step, step + 1)
        recurrent = tfl.fully_connected(hidden, op.recurrent_to_input_weights, None)
        total = tfl.add(reshaped(share, (batch, units)), recurrent)
        hidden = activated(total, op.option("fused_activation_function"))
        outputs.append(reshaped(hidden, static_dims(share)))
    write(variable, reshaped(hidden, static_dims(op.hidden_state)))
    return reshaped(joined(outputs, axis), static_dims(op.output))


@pattern
def expand_svdf(op: tfl.SvdfOp, variables: Variables) -> SSAValue:
    """svdf(x)  =>  the sum of time weights times a memory, which x * feature weights joins"""
    _require_floats(op, rank=2)
    (filters, length), (batch, units) = static_dims(op.time_weights), static_dims(op.output)
    variable = variables.state(op.activation_state)
    memory = reshaped(read(variable, op.activation_state), (batch, filters, length))
    newest = reshaped(tfl.fully_connected(op.input, op.feature_weights, None), (batch, filters, 1))
    memory = joined([part(memory, 2, 1, length), newest], 2) if length > 1 else newest
    write(variable, reshaped(memory, static_dims(op.activation_state)))
    terms = reshaped(tfl.mul(memory, op.time_weights), (batch, units, filters // units * length))
    sums = tfl.sum(terms, [2])
    if (bias := present(op.input_gate_bias)) is not None:
        sums = tfl.add(sums, bias)
    return activated(sums, op.option("fused_activation_function"))


PATTERNS = (unroll_rnn, expand_svdf)
