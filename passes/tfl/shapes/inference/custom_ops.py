"""What is known of custom ops: those of MediaPipe that XNNPACK runs take each image by itself."""

from xdsl.ir import Operation

from edgeir.dialects import tfl

_IMAGES = {"Convolution2DTransposeBias": 1, "MaxPoolingWithArgmax2D": 1, "MaxUnpooling2D": 2}


def image_operands(op: Operation) -> range:
    """The operands whose first axis is a batch, and also that of every result."""
    count = _IMAGES.get(op.option("custom_code"), 0) if isinstance(op, tfl.CustomOp) else 0
    return range(min(count, len(op.operands)))
