"""Loss functions."""

from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def, opt_operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import TensorInfo, format_extent
from edgeir.dialects.relax.ops import rules
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.properties import INT, one_of
from edgeir.dialects.relax.struct_info import TENSOR
from edgeir.dialects.relax.symbolic import differ
from edgeir.dialects.relax.vdevices import Strict


@irdl_op_definition
class CrossEntropyWithLogitsOp(Operator):
    """-sum(labels * predictions), averaged over the batch."""

    name = "relax.nn.cross_entropy_with_logits"
    VDEVICE: ClassVar = Strict()

    predictions = operand_def(TENSOR)
    labels = operand_def(TENSOR)

    def infer(self, predictions: TensorInfo, labels: TensorInfo) -> TensorInfo:
        rules.require_same_dims(predictions=predictions, labels=labels)
        return TensorInfo((), rules.joined_dtype(predictions=predictions, labels=labels))


@irdl_op_definition
class NllLossOp(Operator):
    """Negative log likelihood, of predictions (C) or (N, C, ...) for targets () or (N, ...)."""

    name = "relax.nn.nll_loss"
    VDEVICE: ClassVar = Strict("predictions", "weights")

    predictions = operand_def(TENSOR)
    targets = operand_def(TENSOR)
    weights = opt_operand_def(TENSOR)
    reduction = one_of("mean", "sum", "none").default("mean")
    ignore_index = INT.default(-100)

    def infer(
        self, predictions: TensorInfo, targets: TensorInfo, weights: TensorInfo | None = None
    ) -> TensorInfo:
        rules.require_not_scalar(predictions=predictions)
        rules.require_integers(targets=targets)
        dtype, dims, rank = predictions.dtype, predictions.dims, predictions.rank
        class_axis = int(rank != 1)
        if weights is not None:
            dtype = rules.joined_dtype(predictions=predictions, weights=weights)
            if weights.rank is not None:
                rules.require_rank(1, weights=weights)
            if dims and weights.dims:
                rules.require_same(
                    "count of classes", predictions=dims[class_axis], weights=weights.dims[0]
                )
        samples = rules.with_dim(dims, class_axis) if dims else rank and rank - 1
        if not _may_match(TensorInfo(samples, None), targets):
            raise VerifyException(
                f"needs 'targets' to be {format_extent(samples)}, like 'predictions' without "
                f"its classes, but it is {format_extent(targets.shape)}"
            )
        return TensorInfo(samples if self.option("reduction") == "none" else (), dtype)


def _may_match(samples: TensorInfo, targets: TensorInfo) -> bool:
    if samples.dims is not None and targets.dims is not None:
        return samples.rank == targets.rank and not any(map(differ, samples.dims, targets.dims))
    if samples.rank is None or targets.rank is None:
        return True
    return max(samples.rank, 1) == max(targets.rank, 1)  # without dims, TVM overlooks N
