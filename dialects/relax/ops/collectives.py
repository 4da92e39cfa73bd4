"""Ops that exchange tensors between workers."""

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import require_multiple, require_not_scalar, with_dim
from edgeir.dialects.relax.properties import BOOL, INT, POSITIVE
from edgeir.dialects.relax.struct_info import TENSOR


def _shard(name: str, whole: TensorInfo, workers: int, axis: int) -> TensorInfo:
    if whole.dims is None:
        raise VerifyException(f"needs the dims of '{name}' to be known")
    if not 0 <= axis < len(whole.dims):
        raise VerifyException(f"has axis {axis}, outside [0, {len(whole.dims)})")
    require_multiple(whole.dims[axis], f"axis {axis} of '{name}'", workers, "'num_workers'")
    return TensorInfo(with_dim(whole.dims, axis, whole.dims[axis] // workers), whole.dtype)


@irdl_op_definition
class AllgatherOp(Operator):
    """The tensors of all workers, joined along the first axis."""

    name = "relax.ccl.allgather"

    x = operand_def(TENSOR)
    num_workers = POSITIVE.required()
    in_group = BOOL.default(True)

    def infer(self, x: TensorInfo) -> TensorInfo:
        if x.dims is None:
            return x
        require_not_scalar(x=x)
        return TensorInfo(with_dim(x.dims, 0, x.dims[0] * self.option("num_workers")), x.dtype)


@irdl_op_definition
class ScatterFromWorker0Op(Operator):
    """This worker's equal share of the first worker's tensor."""

    name = "relax.ccl.scatter_from_worker0"

    x = operand_def(TENSOR)
    num_workers = POSITIVE.required()
    axis = INT.default(0)

    def infer(self, x: TensorInfo) -> TensorInfo:
        return _shard("x", x, self.option("num_workers"), self.option("axis"))


@irdl_op_definition
class RedistributeReplicaToShardOp(Operator):
    """This worker's equal share of a tensor that all workers hold."""

    name = "relax.dist.redistribute_replica_to_shard"

    input = operand_def(TENSOR)
    num_workers = POSITIVE.required()
    axis = INT.required()

    def infer(self, input: TensorInfo) -> TensorInfo:
        return _shard("input", input, self.option("num_workers"), self.option("axis"))
