"""Spelling out how data moves around each compute op, and folding that back into the op."""

from operator import add, sub

from xdsl.ir import SSAValue

from edgeir.dialects import ethosu
from edgeir.dialects.core import element_of
from edgeir.dialects.ethosu.compute import BrickOp, ComputeOp
from edgeir.dialects.ethosu.dma import TransferOp
from edgeir.dialects.ethosu.feature_maps import BRICKS
from edgeir.dialects.ethosu.properties import Properties
from edgeir.dialects.ethosu.windows import WindowOp
from edgeir.passes import PatternPass, pattern, producer, rebuild, require
from edgeir.passes.common.within_limits import within_limits


def _recorded(op: ComputeOp, name: str) -> Properties:
    """What a read or a write records of one of the op's feature maps."""
    return {key: op.option(f"{name}_{key}") for key in ("zero_point", "scale")}


@pattern
def expand_identity(op: ethosu.IdentityOp) -> SSAValue:
    """identity(x)  =>  write(identity(read(x)))"""
    require(not isinstance(op.ifm.owner, ethosu.ReadOp), "its input already comes through DMA ops")
    operands = [ethosu.read(op.ifm, **_recorded(op, "ifm")), *op.operands[1:]]
    result = rebuild(op, operands=operands, result_type=op.ofm.type)
    return ethosu.write(result, **_recorded(op, "ofm"))


@pattern
def expand_compute(op: BrickOp) -> SSAValue:
    """op(x)  =>  write(convert(op(pad(upscale(convert(read(x)))))))"""
    require(not isinstance(op.ifm.owner, ethosu.PadOp), "its input already comes through DMA ops")
    inputs = [_input_chain(op, name) for name in op.INPUTS]
    properties: Properties = {f"{name}_layout": None for name in (*op.INPUTS, "ofm")}
    if isinstance(op, WindowOp):
        properties["padding"] = None
        if op.upscale_factor > 1:
            properties["upscale"] = None
    if isinstance(op, ethosu.PoolingOp):
        properties["border"] = list(map(add, op.option("border"), op.option("padding")))
    operands = [*inputs, *op.operands[len(inputs) :]]
    result = rebuild(op, operands=operands, result_type=element_of(op.ofm), **properties)
    layout = op.option("ofm_layout")
    result = ethosu.convert_to_nhcwb16(result, layout=layout)
    return ethosu.write(result, **_recorded(op, "ofm"), layout=layout)


def _input_chain(op: BrickOp, name: str) -> SSAValue:
    layout = op.option(f"{name}_layout")
    x = ethosu.read(op.inputs[name], **_recorded(op, name), layout=layout)
    x = ethosu.convert_to_nhwc(x, layout=layout, channels=op.input_shape(name).channels)
    if not isinstance(op, WindowOp):
        return ethosu.pad(ethosu.upscale(x))
    x = ethosu.upscale(x, factor=op.upscale_factor, fill=op.upscale_fill)
    return ethosu.pad(x, padding=op.option("padding"), fill=op.option("ifm_zero_point"))


@pattern
def fold_identity(write: ethosu.WriteOp) -> SSAValue:
    """write(identity(read(x)))  =>  identity(x)"""
    op = producer(write.input, ethosu.IdentityOp, single_use=True)
    read = producer(op.ifm, ethosu.ReadOp)
    _require_recorded(read, op, "ifm")
    _require_recorded(write, op, "ofm")
    operands = [read.input, *op.operands[1:]]
    return rebuild(op, operands=operands, result_type=write.output.type)


@pattern
@within_limits
def fold_compute(write: ethosu.WriteOp) -> SSAValue:
    """write(convert(op(pad(upscale(convert(read(x)))))))  =>  op(x)"""
    convert = producer(write.input, ethosu.ConvertToNhcwb16Op, single_use=True)
    op = producer(convert.input, BrickOp, single_use=True)  # type: ignore[type-abstract]
    _require_recorded(write, op, "ofm")
    operands, properties = list(op.operands), {"ofm_layout": convert.option("layout")}
    for index, name in enumerate(op.INPUTS):
        operands[index], folded = _folded_input(op, name)
        properties |= folded
    return rebuild(op, operands=operands, result_type=write.output.type, **properties)


def _require_recorded(transfer: TransferOp, op: ComputeOp, name: str) -> None:
    agrees = all(transfer.option(key) == value for key, value in _recorded(op, name).items())
    require(agrees, f"'{transfer.name}' records another quantisation than '{name}' has")


def _folded_input(op: BrickOp, name: str) -> tuple[SSAValue, Properties]:
    """Where an input is read from, and the properties that do what its chain does."""
    pad = producer(op.inputs[name], ethosu.PadOp)
    upscale = producer(pad.input, ethosu.UpscaleOp)
    convert = producer(upscale.input, ethosu.ConvertToNhwcOp)
    read = producer(convert.input, ethosu.ReadOp)
    _require_recorded(read, op, name)
    properties: Properties = {f"{name}_layout": convert.option("layout")}
    if convert.option("layout") == BRICKS:
        properties[f"{name}_channels"] = convert.option("channels")
    if any(pad.option("padding")):
        properties |= _folded_padding(op, pad)
    if upscale.option("factor") > 1:
        properties |= _folded_upscale(op, upscale)
    return read.input, properties


def _folded_padding(op: BrickOp, pad: ethosu.PadOp) -> Properties:
    can_pad = isinstance(op, WindowOp) and op.upscale_factor == 1 and not any(op.option("padding"))
    require(can_pad, f"'{op.name}' cannot take over the padding")
    padding = pad.option("padding")
    if isinstance(op, ethosu.PoolingOp):
        border = list(map(sub, op.option("border"), padding))
        require(min(border) >= 0, "the padding takes part in the pooling")
        return {"padding": padding, "border": border}
    require(
        pad.option("fill") == op.option("ifm_zero_point"),
        "the pad does not fill with the input's zero point",
    )
    return {"padding": padding}


def _folded_upscale(op: BrickOp, upscale: ethosu.UpscaleOp) -> Properties:
    can_upscale = isinstance(op, (ethosu.Conv2DOp, ethosu.PoolingOp)) and op.upscale_factor == 1
    require(can_upscale, f"'{op.name}' cannot take over the upscaling")
    fill = upscale.option("fill")
    require(
        fill in (None, op.option("ifm_zero_point")),
        "the upscaling does not fill with the input's zero point",
    )
    return {"upscale": "NEAREST" if fill is None else "ZEROS"}


class ExpandDma(PatternPass):
    """Spells out the steps that data takes around each compute op, which then sees padded NHWC."""

    name = "ethosu-expand-dma"
    patterns = (expand_identity, expand_compute)


class FoldDma(PatternPass):
    """Makes one op of each whole chain. It undoes `ethosu-expand-dma`."""

    name = "ethosu-fold-dma"
    patterns = (fold_identity, fold_compute)
