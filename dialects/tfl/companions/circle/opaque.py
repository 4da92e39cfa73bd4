"""Circle's operators that are carried along with their options, but not understood."""

from xdsl.irdl import opt_prop_def

from edgeir.dialects.core.constraints import BOOL, I32, STRING
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.tfl.ops.base import HasActivation
from edgeir.dialects.tfl.ops.opaque import OpaqueOp


@lazy_op_definition
class AttentionOp(OpaqueOp):
    """A transformer's attention block, with its caches."""

    name = "circle.attention"


@lazy_op_definition
class BcqFullyConnectedOp(OpaqueOp, HasActivation):
    """A dense layer whose weights are binary-coded."""

    name = "circle.bcq_fully_connected"

    weights_hidden_size = I32.required()


@lazy_op_definition
class BcqGatherOp(OpaqueOp):
    """A gather from a binary-coded table."""

    name = "circle.bcq_gather"

    input_hidden_size = I32.required()
    axis = I32.default(0)


@lazy_op_definition
class GruOp(OpaqueOp, HasActivation):
    """A gated recurrent unit over a sequence."""

    name = "circle.gru"

    return_sequences = BOOL.default(False)
    time_major = BOOL.default(False)


@lazy_op_definition
class RunModelOp(OpaqueOp):
    """Runs the model in another file."""

    name = "circle.run_model"

    # An op has a `location` already.
    path = opt_prop_def(STRING, prop_name="location")
    signature = STRING.optional()
