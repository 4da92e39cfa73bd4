"""Files that people take for programs, and what to do with each."""

import re

from edgeir.dialects.core.diagnostics import error

HEAD_SIZE = 1024
"""The bytes that tell what a file is."""

_FROM_KERAS = "convert it to .tflite first, with tf.lite.TFLiteConverter.from_keras_model"
_KNOWN = {
    rb"\Z": "the input is empty",
    rb"version https://git-lfs": "this is a Git LFS pointer, not the file itself; "
    "run 'git lfs pull'",
    rb"\x89HDF\r\n": f"this is an HDF5 file, such as a Keras model; {_FROM_KERAS}",
    rb"PK\x03\x04.*((metadata|config)\.json|weights\.h5)": f"this is a Keras model; {_FROM_KERAS}",
    rb"PK\x03\x04.*data\.pkl": "this is a PyTorch model; convert it to .tflite first",
    # A protobuf whose first field is the version of the format, and whose second has a length.
    rb"\x08\x01\x12": "this is a TensorFlow SavedModel; convert it to .tflite first, with "
    "tf.lite.TFLiteConverter.from_saved_model",
    rb"\x08[\x03-\x1f][\x12\x1a\x22\x28\x32\x3a\x42]": "this is an ONNX model; convert it to "
    ".tflite first, with a tool such as onnx2tf",
}


def refuse_foreign(head: bytes, name: str) -> None:
    """Raise an error that says what a file is, if it is known not to be ours."""
    for start, message in _KNOWN.items():
        if re.match(start, head, re.DOTALL):
            raise error(message, name)
