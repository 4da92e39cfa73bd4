"""Choosing boxes by non-maximum suppression. A box is a row of corners: (y1, x1, y2, x2)."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import get_type_hints

import numpy as np
from flatbuffers import flexbuffers
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel, present
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.shapes import check_size
from edgeir.dialects.tfl.kernels.common import scale_and_zero_point
from edgeir.dialects.tfl.kernels.searching import descending_order
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.opaque import POST_PROCESS
from edgeir.dialects.tfl.ops.suppression import Suppression


def _overlaps(box: Array, boxes: Array) -> Array:
    """Intersection over union with each box; 0 if one is empty. The lower corner comes first."""
    area, areas = (box[2:] - box[:2]).prod(), (boxes[:, 2:] - boxes[:, :2]).prod(-1)
    sides = np.minimum(box[2:], boxes[:, 2:]) - np.maximum(box[:2], boxes[:, :2])
    common = np.maximum(sides, 0).prod(-1)
    return np.where((area > 0) & (areas > 0), common / (area + areas - common), 0)


@specialized("max_output_size")
def _suppression(op: Suppression) -> Execute:
    (size,) = result_shape(op)

    def execute(
        boxes: Array, scores: Array, _: Array, limit: Array, floor: Array, sigma: float = 0
    ) -> list[Array]:
        if not 0 <= limit <= 1 or sigma < 0:
            raise ValueError("it needs 'iou_threshold' in [0, 1], and no negative sigma")
        boxes = np.sort(boxes.reshape(-1, 2, 2), 1).reshape(-1, 4)
        candidates = np.flatnonzero(scores > floor)
        scores, most = scores[candidates], min(size, len(candidates))
        chosen, chosen_scores, count = np.zeros(size, np.int32), np.zeros(size, np.float32), 0
        while count < most and candidates.size:
            best = scores.argmax()
            chosen[count], chosen_scores[count] = candidates[best], scores[best]
            count += 1
            # As in LiteRT, a box drops out by overlapping itself, which an empty one never does.
            overlap = _overlaps(boxes[candidates[best]], boxes[candidates])
            if sigma > 0:
                scores = scores * np.exp(-0.5 / sigma * overlap * overlap)
            stays = (overlap < limit) & (scores > floor)
            candidates, scores = candidates[stays], scores[stays]
        scored = [chosen_scores] if isinstance(op, tfl.NonMaxSuppressionV5Op) else []
        return [chosen, *scored, np.array(count, np.int32)]

    return execute


@kernel
def non_max_suppression(op: Suppression) -> Execute:
    for value in op.operands[:2]:
        if dtype_of_value(value) != np.float32:
            raise Unsupported(f"elements of type {element_of(value)}")
    return _suppression(op)


@dataclass(frozen=True)
class _Options:
    """The operator's custom options, named as in the file."""

    num_classes: int = 0
    max_detections: int = 0
    max_classes_per_detection: int = 0
    detections_per_class: int = 100
    use_regular_nms: bool = False
    nms_score_threshold: float = 0.0
    nms_iou_threshold: float = 0.0
    y_scale: float = 0.0
    x_scale: float = 0.0
    h_scale: float = 0.0
    w_scale: float = 0.0


def _read_options(data: bytes) -> _Options:
    try:
        stated = dict(flexbuffers.Loads(data))
        kinds = get_type_hints(_Options)
        options = _Options(**{key: kinds[key](stated[key]) for key in kinds.keys() & stated})
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError, struct.error):
        raise Unsupported(
            f"the options of {POST_PROCESS} are not a FlexBuffer of numbers"
        ) from None
    counts = "num_classes", "max_detections", "max_classes_per_detection", "detections_per_class"
    for name in (*counts, "nms_iou_threshold"):
        if not getattr(options, name) > 0:
            raise Unsupported(f"{POST_PROCESS} needs a positive '{name}'")
    return options


def _as_floats(value: SSAValue) -> Callable[[Array], Array]:
    if dtype_of_value(value) == np.float32:
        return lambda x: x
    scale, zero_point = scale_and_zero_point(value)
    return lambda x: (x.astype(np.float32) - zero_point) * scale


def _decode(encodings: Array, anchors: Array, options: _Options) -> Array:
    """Corners, from centres and sizes that are relative to those of the anchors."""
    scales = [options.y_scale, options.x_scale, options.h_scale, options.w_scale]
    relative = encodings[:, :4].astype(np.float64) / np.array(scales, np.float32)
    centres = (relative[:, :2] * anchors[:, 2:] + anchors[:, :2]).astype(np.float32)
    halves = (0.5 * np.exp(relative[:, 2:]) * anchors[:, 2:]).astype(np.float32)
    if (halves < 0).any():
        raise ValueError("an anchor has a negative size")
    return np.hstack([centres - halves, centres + halves])


def _select(boxes: Array, scores: Array, most: int, options: _Options) -> Array:
    """The indices of the best boxes that no better one overlaps too much."""
    candidates = np.flatnonzero(scores >= options.nms_score_threshold)
    candidates, chosen = candidates[descending_order(scores[candidates])], list[int]()
    while len(chosen) < most and candidates.size:
        best, rest = candidates[0], candidates[1:]
        chosen.append(best)
        candidates = rest[~(_overlaps(boxes[best], boxes[rest]) > options.nms_iou_threshold)]
    return np.array(chosen, np.int64)


def _class_by_class(boxes: Array, scores: Array, options: _Options) -> tuple[Array, Array]:
    """The box and the class of each detection, as columns."""
    most = min(options.detections_per_class, options.max_detections)
    chosen = [_select(boxes, column, most, options) for column in scores.T]
    rows, classes = np.concatenate(chosen), np.arange(len(chosen)).repeat(list(map(len, chosen)))
    best = descending_order(scores[rows, classes])[: options.max_detections, np.newaxis]
    return rows[best], classes[best]


def _by_best_class(boxes: Array, scores: Array, options: _Options) -> tuple[Array, Array]:
    """The box of each detection as a column, and a row of its best classes."""
    rows = _select(boxes, scores.max(-1), options.max_detections, options)
    classes = descending_order(scores[rows])[:, : options.max_classes_per_detection]
    return rows[:, np.newaxis], classes


def post_process(op: tfl.CustomOp) -> Execute:
    """The one custom operator that LiteRT has built in: from an SSD's raw outputs to detections."""
    if (len(op.inputs), len(op.outputs)) != (3, 4) or not all(map(present, op.inputs)):
        raise Unsupported(f"{POST_PROCESS} needs 3 operands and 4 results")
    options, readers = _read_options(op.option("custom_option")), list(map(_as_floats, op.inputs))
    size = options.max_detections * options.max_classes_per_detection
    detect = _class_by_class if options.use_regular_nms else _by_best_class
    spacing = 1 if options.use_regular_nms else options.max_classes_per_detection

    def execute(*operands: Array) -> list[Array]:
        encodings, scores, anchors = (read(x) for read, x in zip(readers, operands, strict=True))
        # A first class beyond the stated number is the background.
        wanted = [(1, len(anchors), options.num_classes + extra) for extra in (0, 1)]
        if scores.shape not in wanted or encodings.shape[:-1] != scores.shape[:-1]:
            raise ValueError(f"it needs one batch of {options.num_classes} scores for each anchor")
        boxes = _decode(encodings[0], anchors, options)
        scores = scores[0, :, -options.num_classes :]
        check_size([(size, 4)])
        rows, classes = detect(boxes, scores, options)
        detection, rank = np.indices(classes.shape)
        outputs = [np.zeros((1, size, *rest), np.float32) for rest in ([4], [], [])]
        for output, found in zip(
            outputs, (boxes[rows], classes, scores[rows, classes]), strict=True
        ):
            output[0, detection * spacing + rank] = found
        return [*outputs, np.array([len(rows)], np.float32)]

    return execute
