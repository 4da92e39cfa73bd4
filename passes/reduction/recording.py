"""Inputs for every candidate of a reduction, from one call of the whole program."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Evaluator, MissingKernels
from edgeir.dialects.core.symbols import is_chosen_entry_point
from edgeir.passes.manager.base import top_level


class Recording:
    """Where the graph is cut, the new input gets the array that flowed there.

    It gives each value a name of its own, since names outlast both copying and cutting.
    """

    def __init__(self, function: FuncOp, inputs: Sequence[Array]) -> None:
        record: dict[SSAValue, Any] = dict(zip(function.args, inputs, strict=True))
        with suppress(MissingKernels):
            Evaluator(record=record).run(function, *inputs)
        for op in top_level(function).walk():
            arguments = (a for region in op.regions for block in region.blocks for a in block.args)
            for value in (*op.results, *arguments):
                value.name_hint = None
        for number, value in enumerate(record):
            value.name_hint = f"v{number}"
        self._arrays = {value.name_hint: array for value, array in record.items()}

    def inputs(self, function: FuncOp) -> list[Array] | None:
        """As with edgeir-opt, only the first public function has inputs given to it."""
        is_first = is_chosen_entry_point(function, top_level(function))
        if not is_first or any(arg.name_hint not in self._arrays for arg in function.args):
            return None
        return [self._arrays[argument.name_hint] for argument in function.args]
