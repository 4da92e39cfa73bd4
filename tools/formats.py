"""Telling formats apart, by content and by name, and what to do with files that are not ours."""

import re
from pathlib import Path
from typing import Literal

from edgeir.dialects.core.diagnostics import did_you_mean, error, warn

Format = Literal["mlir", "tflite", "circle"]
_IDENTIFIERS: dict[Format, str] = {"tflite": "TFL3", "circle": "CIR0"}
_OTHER_MODELS = (".bin", ".h5", ".keras", ".litertlm", ".mlirbc", ".onnx", ".pb", ".task")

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
    rb"\x93NUMPY|PK\x03\x04.{26}[^\0]*\.npy": "this holds NumPy arrays; give it with --inputs",
    # MediaPipe aligns the members of its zip with zeros, also before the first.
    rb"\0*PK\x03\x04": "this is a zip archive, such as a MediaPipe .task bundle; unzip it, and "
    "give one of the .tflite models in it",
    rb"LITERTLM": "this is a .litertlm bundle; take its .tflite models out with "
    "'litert-lm-peek --litertlm_file FILE --dump_files_dir DIR'",
    rb"ML\xefR": "this is MLIR bytecode; print it as text first, with the tool that wrote it or "
    "'mlir-opt --allow-unregistered-dialect'",
    # A protobuf whose first field is the version of the format, and whose second has a length.
    rb"\x08\x01\x12": "this is a TensorFlow SavedModel; convert it to .tflite first, with "
    "tf.lite.TFLiteConverter.from_saved_model",
    rb"\x08[\x03-\x1f][\x12\x1a\x22\x28\x32\x3a\x42]": "this is an ONNX model; convert it to "
    ".tflite first, with a tool such as onnx2tf",
}


def format_by_content(head: bytes) -> Format:
    """The format of a file that starts with these bytes. What is no model counts as text."""
    found = head[4:8].decode("latin-1")
    return next((format for format, wanted in _IDENTIFIERS.items() if wanted == found), "mlir")


def format_of(path: str) -> Format:
    """The format that a file's name asks for."""
    suffix = Path(path).suffix.lower()
    return next((format for format in _IDENTIFIERS if suffix == f".{format}"), "mlir")


def output_format(path: str) -> Format:
    """The format for an output. It warns if text would go under what looks like a model's name."""
    format, suffix = format_of(path), Path(path).suffix.lower()
    hint = did_you_mean(suffix, (f".{known}" for known in _IDENTIFIERS))
    if format == "mlir" and suffix != ".mlir" and (hint or suffix in _OTHER_MODELS):
        warn(f"this file gets MLIR text, not a model{hint}", path)
    return format


def refuse_unless_text(head: bytes, name: str) -> None:
    """Raise an error for a file that is no model, unless it may be MLIR text."""
    refuse_foreign(head, name)
    if (format := format_of(name)) != "mlir":
        lack = f"it lacks the identifier '{_IDENTIFIERS[format]}'"
        raise error(f"this is not a .{format} model: {lack}", name)
    if b"\0" in head:
        raise error("this is neither a .tflite or .circle model nor MLIR text in UTF-8", name)


def refuse_foreign(head: bytes, name: str) -> None:
    """Raise an error that says what a file is, if it is known not to be ours."""
    for start, message in _KNOWN.items():
        if re.match(start, head, re.DOTALL):
            raise error(message, name)
