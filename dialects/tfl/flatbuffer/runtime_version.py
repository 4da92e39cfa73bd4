"""The metadata `min_runtime_version`: the first release of TFLite that has all a model's operators.

Many files state too early a release, and a copy keeps what they state.
"""

import re
from collections.abc import Iterable

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.xdsl_compat import ops_inside
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.dialects.tfl.versions import version_of

METADATA_NAME = "min_runtime_version"
_FIELD_SIZE = 16
"""The converter pads the text to this size, so that tools can replace it in place."""

Release = tuple[int, ...]

# For some operators, the release that brought each of their versions, from version 1 on.
_HISTORY = {
    "EMBEDDING_LOOKUP_SPARSE HASHTABLE_LOOKUP L2_POOL_2D LOCAL_RESPONSE_NORMALIZATION": "1.5",
    "LSH_PROJECTION RELU_N1_TO_1 RESHAPE SKIP_GRAM": "1.5",
    "FAKE_QUANT": "1.5 1.10",
    "FULLY_CONNECTED": "1.5 1.10 1.14 1.14 2.0 2.1 2.3 2.3 2.3 2.11 2.15 2.17 2.18 2.21",
    "DEPTHWISE_CONV_2D": "1.5 1.12 1.14 2.2 2.3 2.3 2.11",
    "L2_NORMALIZATION SPACE_TO_DEPTH": "1.5 1.14",
    "CONV_2D": "1.5 1.14 1.14 2.3 2.4 2.9 2.11 2.15",
    "SPLIT": "1.5 1.14 1.14 2.3 2.23",
    "MUL": "1.5 1.14 1.15 2.3 2.6 2.11 2.13 2.23",
    "SVDF": "1.5 1.14 2.2 2.3",
    "AVERAGE_POOL_2D MAX_POOL_2D RNN": "1.5 1.14 2.3",
    "CONCATENATION": "1.5 1.14 2.3 2.14 2.21 2.23 2.23",
    "SOFTMAX": "1.5 1.14 2.3 2.23",
    "ADD": "1.5 1.14 2.4 2.6 2.13 2.23",
    "PAD": "1.5 1.14 2.4 2.6 2.20 2.23",
    "RELU6": "1.5 1.14 2.5",
    "RELU": "1.5 2.1 2.5",
    "CAST": "1.5 2.7 2.8 2.9 2.12 2.15 2.17 2.21 2.23",
    "TRANSPOSE": "1.6 1.14 1.15 2.3 2.4 2.12 2.14.4 2.22 2.23",
    "GATHER": "1.6 1.14 1.15 2.4 2.5 2.13 2.15 2.23",
    "STRIDED_SLICE": "1.6 1.14 2.1 2.2 2.5 2.6 2.14 2.14",
    "SUB": "1.6 1.14 2.3 2.4 2.4",
    "BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND": "1.6 1.14 2.3 2.12",
    "MEAN": "1.6 1.14 2.4",
    "DIV": "1.6 2.3",
    "SQUEEZE": "1.6 2.5",
    "LSTM": "1.7 1.10 1.14 2.3",
    "RESIZE_BILINEAR": "1.7 1.14 2.2 2.5",
    "TOPK_V2": "1.7 1.14 2.13",
    "EXP": "1.7 2.12",
    "PRELU": "1.8",
    "FLOOR NEG": "1.9",
    "SPARSE_TO_DENSE": "1.9 1.14 1.15",
    "PADV2": "1.9 1.14 2.4 2.6 2.20 2.23",
    "ARG_MAX ARG_MIN": "1.9 1.14 2.9",
    "TRANSPOSE_CONV": "1.9 2.2 2.3 2.13 2.15",
    "SIN": "1.9 2.23",
    "EXPAND_DIMS POW SHAPE": "1.10",
    "SUM": "1.10 1.15",
    "RSQRT": "1.10 2.5 2.15",
    "SQRT": "1.10 2.21",
    "TILE": "1.10.1 2.2 2.8",
    "LOGICAL_AND LOGICAL_NOT LOGICAL_OR ONE_HOT REDUCE_ANY": "1.11",
    "UNPACK": "1.11 1.14 2.2 2.3 2.22 2.23",
    "PACK": "1.11 1.14 2.3 2.13 2.23",
    "REDUCE_MAX REDUCE_MIN": "1.11 1.14 2.5",
    "REDUCE_PROD": "1.11 2.6",
    "SQUARE ZEROS_LIKE": "1.12",
    "EMBEDDING_LOOKUP": "1.13 1.14 1.14 2.18 2.21",
    "FILL": "1.13 2.3 2.5 2.12 2.23",
    "ABS": "1.13 2.4 2.5 2.6 2.12",
    "FLOOR_MOD": "1.13 2.13",
    "RANGE": "1.13 2.14",
    "DEQUANTIZE": "1.13.1 1.14 1.15 2.2 2.7 2.18 2.21 2.22 2.23",
    "RESIZE_NEAREST_NEIGHBOR": "1.13.1 1.14 2.3 2.4",
    "UNIDIRECTIONAL_SEQUENCE_LSTM": "1.13.1 1.14 2.3 2.12",
    "LEAKY_RELU": "1.13.1 2.3",
    "MIRROR_PAD": "1.13.1 2.3 2.12",
    "SPLIT_V": "1.13.1 2.3 2.23",
    "SQUARED_DIFFERENCE": "1.13.1 2.5",
    "ADD_N CEIL ELU MATRIX_DIAG MATRIX_SET_DIAG RANK REVERSE_SEQUENCE ROUND UNIQUE": "1.14",
    "GREATER LESS_EQUAL LOG_SOFTMAX": "1.14 1.14",
    "BIDIRECTIONAL_SEQUENCE_LSTM": "1.14 1.14 1.14",
    "SLICE": "1.14 1.14 1.14 2.4 2.5 2.14 2.21 2.23",
    "BIDIRECTIONAL_SEQUENCE_RNN LOGISTIC TANH UNIDIRECTIONAL_SEQUENCE_RNN": "1.14 1.14 2.3",
    "MAXIMUM MINIMUM": "1.14 1.14 2.3 2.3",
    "EQUAL": "1.14 1.14 2.3 2.13 2.21",
    "NOT_EQUAL": "1.14 1.14 2.3 2.21",
    "SELECT": "1.14 1.14 2.12 2.12",
    "FLOOR_DIV GREATER_EQUAL LESS": "1.14 1.14 2.13",
    "QUANTIZE": "1.14 1.15 2.7 2.21 2.21 2.21",
    "REVERSE_V2": "1.14 2.2 2.5 2.23",
    "GATHER_ND": "1.14 2.3 2.5 2.13 2.16 2.23",
    "WHERE": "1.14 2.8",
    "LOG": "1.14 2.15",
    "COS": "1.14 2.23",
    "HARD_SWISH IF WHILE": "1.15",
    "NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 SCATTER_ND": "2.1",
    "DEPTH_TO_SPACE": "2.1 2.5",
    "DENSIFY SEGMENT_SUM": "2.2",
    "SELECT_V2": "2.2 2.12",
    "BATCH_MATMUL": "2.3 2.3 2.4 2.5",
    "CUMSUM": "2.4",
    "CALL_ONCE COMPLEX_ABS CONV_3D HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT": "2.5",
    "HASHTABLE_SIZE IMAG REAL RFFT2D": "2.5",
    "BROADCAST_TO": "2.5 2.5 2.5 2.23",
    "ASSIGN_VARIABLE BROADCAST_ARGS CONV_3D_TRANSPOSE READ_VARIABLE REDUCE_ALL VAR_HANDLE": "2.6",
    "BUCKETIZE MULTINOMIAL RANDOM_STANDARD_NORMAL RANDOM_UNIFORM": "2.8",
    "GELU": "2.9 2.9 2.23",
    "DYNAMIC_UPDATE_SLICE": "2.9 2.17 2.19 2.20 2.21 2.22",
    "ATAN2 RELU_0_TO_1 UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_SUM": "2.10",
    "UNSORTED_SEGMENT_MIN": "2.11",
    "SIGN": "2.11 2.12",
    "BITCAST BITWISE_XOR RIGHT_SHIFT": "2.13",
    "DILATE REDUCE_WINDOW STABLEHLO_RNG_BIT_GENERATOR STABLEHLO_SCATTER": "2.15",
    "STABLEHLO_ADD STABLEHLO_GATHER STABLEHLO_MAXIMUM STABLEHLO_MINIMUM": "2.16",
    "STABLEHLO_MULTIPLY STABLEHLO_PAD STABLEHLO_REDUCE_WINDOW": "2.16",
    "STABLEHLO_AND STABLEHLO_CASE STABLEHLO_CBRT STABLEHLO_COMPOSITE STABLEHLO_SHIFT_LEFT": "2.17",
}
_RELEASES = {
    (name, version): (*map(int, release.split(".")), 0)[:3]
    for names, releases in _HISTORY.items()
    for name in names.split()
    for version, release in enumerate(releases.split(), start=1)
}


def needed_releases(module: ModuleOp) -> dict[tuple[str, int], Release]:
    """For each operator and version that the model has, the release that brought it."""
    ops = ops_inside(module)
    used = {(name.upper(), version_of(op)) for op in ops if (name := operator_of(op))}
    return releases_of(used)


def releases_of(operators: Iterable[tuple[str, int]]) -> dict[tuple[str, int], Release]:
    return {key: _RELEASES[key] for key in sorted(operators) if key in _RELEASES}


def decode_release(data: Bytes) -> Release | None:
    """The release that a metadata entry states, or None."""
    found = re.match(rb"(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?", data)
    return found and tuple(int(number or 0) for number in found.groups())


def encode_release(release: Release) -> bytes:
    return format_release(release).encode().ljust(_FIELD_SIZE, b"\0")


def format_release(release: Release) -> str:
    return ".".join(map(str, release))
