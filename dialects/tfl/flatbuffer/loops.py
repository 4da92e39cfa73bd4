"""Faults of LiteRT's control flow that models have to steer around.

After each turn, WHILE copies the body's outputs over its inputs, first to last. So an output that
is an earlier input is read after that input has been given its next value.

IF and composites fill only one of two outputs that are one computed tensor.
"""

from collections.abc import Mapping, Sequence


def is_overwritten(
    tensor: int, position: int, input_positions: Mapping[int, int], outputs: Sequence[int]
) -> bool:
    """Whether LiteRT has lost a tensor by the time that it reads the output at `position`."""
    source = input_positions.get(tensor, position)
    return source < position and outputs[source] != tensor


def loses_an_output(inputs: Sequence[int], outputs: Sequence[int]) -> bool:
    positions = {tensor: position for position, tensor in enumerate(inputs)}
    return any(is_overwritten(t, i, positions, outputs) for i, t in enumerate(outputs))


def repeats_a_result(inputs: Sequence[int], outputs: Sequence[int]) -> bool:
    arguments = set(inputs)
    computed = [tensor for tensor in outputs if tensor not in arguments]
    return len(set(computed)) < len(computed)
