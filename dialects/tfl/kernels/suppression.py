"""Non-maximum suppression. A box is a row of corners: (y1, x1, y2, x2)."""

import numpy as np

from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tfl.kernels.common import dtype_of_value
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.suppression import NonMaxSuppressionV5Op, Suppression


def overlaps(box: Array, boxes: Array) -> Array:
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
            overlap = overlaps(boxes[candidates[best]], boxes[candidates])
            if sigma > 0:
                scores = scores * np.exp(-0.5 / sigma * overlap * overlap)
            stays = (overlap < limit) & (scores > floor)
            candidates, scores = candidates[stays], scores[stays]
        scored = [chosen_scores] if isinstance(op, NonMaxSuppressionV5Op) else []
        return [chosen, *scored, np.array(count, np.int32)]

    return execute


@kernel
def non_max_suppression(op: Suppression) -> Execute:
    for value in op.operands[:2]:
        if dtype_of_value(value) != np.float32:
            raise Unsupported(f"elements of type {element_of(value)}")
    return _suppression(op)
