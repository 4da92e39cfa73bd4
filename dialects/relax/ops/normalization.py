"""Normalisations."""

from collections.abc import Sequence
from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import axes_in, require_floats, require_rank, require_same
from edgeir.dialects.relax.properties import BOOL, FLOAT, INT, INTS
from edgeir.dialects.relax.struct_info import TENSOR
from edgeir.dialects.relax.vdevices import PerField


def _provably_fit(data: TensorInfo, axes: Sequence[int], **parameters: TensorInfo) -> bool:
    """Whether the parameters have the data's dims at the axes. Raises if they cannot."""
    require_floats(data=data)
    axes = axes_in(axes, data.rank)
    for name, parameter in parameters.items():
        if parameter.dtype != data.dtype:
            raise VerifyException(
                f"needs '{name}' to have the dtype of 'data', {data.dtype or 'unknown'}, "
                f"but it has {parameter.dtype or 'unknown'}"
            )
    require_rank(len(axes), **parameters)
    known = [(name, p.dims) for name, p in parameters.items() if p.dims is not None]
    if data.dims is not None:
        known.insert(0, ("data", tuple(data.dims[axis] for axis in axes)))
    for name, dims in known[1:]:
        reference_name, reference = known[0]
        for axis, expected, dim in zip(axes, reference, dims, strict=True):
            if dim != expected:
                require_same(f"size for axis {axis}", **{reference_name: expected, name: dim})
                return False
    return True


def _without_dims(tensor: TensorInfo) -> TensorInfo:
    return TensorInfo(tensor.rank, tensor.dtype)


@irdl_op_definition
class BatchNormOp(Operator):
    """Normalises each channel. Gives a tuple: the result, the moving mean and variance."""

    name = "relax.nn.batch_norm"
    VDEVICE: ClassVar = PerField("data", "moving_mean", "moving_var")

    data = operand_def(TENSOR)
    gamma = operand_def(TENSOR)
    beta = operand_def(TENSOR)
    moving_mean = operand_def(TENSOR)
    moving_var = operand_def(TENSOR)
    axis = INT.required()
    epsilon = FLOAT.default(1e-5)
    center = BOOL.default(True)
    scale = BOOL.default(True)
    momentum = FLOAT.default(0.1)
    training = BOOL.default(True)

    def infer(
        self,
        data: TensorInfo,
        gamma: TensorInfo,
        beta: TensorInfo,
        mean: TensorInfo,
        variance: TensorInfo,
    ) -> tuple[TensorInfo, ...]:
        is_certain = _provably_fit(
            data,
            [self.option("axis")],
            gamma=gamma,
            beta=beta,
            moving_mean=mean,
            moving_var=variance,
        )
        fields = data, mean, variance
        return fields if is_certain else tuple(map(_without_dims, fields))


@irdl_op_definition
class LayerNormOp(Operator):
    """Normalises to mean 0 and variance 1 over axes, then scales and shifts."""

    name = "relax.nn.layer_norm"

    data = operand_def(TENSOR)
    gamma = operand_def(TENSOR)
    beta = operand_def(TENSOR)
    axes = INTS.required()
    epsilon = FLOAT.default(1e-5)
    center = BOOL.default(True)
    scale = BOOL.default(True)

    def infer(self, data: TensorInfo, gamma: TensorInfo, beta: TensorInfo) -> TensorInfo:
        is_certain = _provably_fit(data, self.option("axes"), gamma=gamma, beta=beta)
        return data if is_certain else _without_dims(data)


@irdl_op_definition
class RmsNormOp(Operator):
    """Divides by the root of the mean square over axes, then scales."""

    name = "relax.nn.rms_norm"

    data = operand_def(TENSOR)
    weight = operand_def(TENSOR)
    axes = INTS.default(-1)
    epsilon = FLOAT.default(1e-5)

    def infer(self, data: TensorInfo, weight: TensorInfo) -> TensorInfo:
        is_certain = _provably_fit(data, self.option("axes"), weight=weight)
        return data if is_certain else _without_dims(data)
