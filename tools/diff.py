"""edgeir-diff: where the results of two programs diverge, layer by layer."""

import json
import math
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Attribute, BlockArgument, OpResult, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError, error, note, op_name, warn
from edgeir.dialects.core.display import brief_name, format_table, printable
from edgeir.dialects.core.elements import Array, QuantizedType
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.evaluation.comparison import Difference, compare, holds_reals
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.evaluation.real_values import from_real, parameters_for, to_real
from edgeir.dialects.core.locations import tensor_name
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import compatible, element_of, shape_of
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.tfl.interface import SIDES, input_names, io_values, output_names
from edgeir.dialects.tfl.runtimes import Runtime, run_function
from edgeir.tools.cli import running
from edgeir.tools.cli.arrays import load_inputs
from edgeir.tools.cli.flags import (
    add_call_flags,
    add_runtime_flags,
    add_tolerance_flags,
    command_parser,
    tolerance_of,
)
from edgeir.tools.cli.progress import Progress
from edgeir.tools.latency import measure_latency

_TROUBLE = 2  # as for diff and cmp, where 1 says that the files differ
_MOST_LAYOUTS = 720  # all those of six axes


@dataclass(frozen=True)
class Match:
    """A tensor that both programs compute. The first program gives the expected values."""

    name: str
    op: str
    output: int | None
    """Its position among the outputs, if it is one."""
    difference: Difference
    clipped: int
    """How many values of one side lie beyond what the other's quantised type can hold."""
    perm: tuple[int, ...] | None = None
    """How the second program's tensor was transposed, if it has another layout."""


def diff(
    first: running.Program,
    second: running.Program,
    inputs: Sequence[str] = (),
    *,
    function: str | None = None,
    seed: int = 0,
    tolerance: Tolerance | None = None,
    runtime: str | Runtime | None = None,
) -> list[Match]:
    """Compare outputs by position and other tensors by name, in the first program's order.

    `inputs` are the paths of arrays for either program; without any, inputs are random.
    A `runtime` shows only the outputs.
    """
    a, b = running.find_function(first, function), running.find_function(second, function)
    runtime = Runtime(runtime) if isinstance(runtime, str) else runtime
    if runtime is None:
        for side in (a, b):
            Evaluator().prepare(side)  # what cannot run is reported before anything does
    _check_interfaces(a, b)
    given = _load_for_either(inputs, a, b) if inputs else _random_for_both(a, b, seed)
    left, right = _Call(a, given, runtime), _Call(b, given, runtime)
    outputs = list(zip(left.outputs, right.outputs, strict=True))
    pairs: list[tuple[str, int | None, SSAValue, SSAValue]] = [
        (name, None, value, right.named[name])
        for name, value in left.named.items()
        if name in right.named and (value, right.named[name]) not in outputs
    ]
    pairs += [(name, i, *outputs[i]) for i, name in enumerate(output_names(a))]
    _warn_of_unmatched(left, {x for _, _, x, _ in pairs})
    order = {value: position for position, value in enumerate(left.arrays)}
    return [
        _match(name, output, (x, left.arrays[x]), (y, right.arrays[y]), tolerance or Tolerance())
        for name, output, x, y in sorted(pairs, key=lambda pair: order[pair[2]])
        if left.arrays[x] is not None and right.arrays[y] is not None
    ]


_Tensor = tuple[SSAValue, Array]


def _match(
    name: str, output: int | None, first: _Tensor, second: _Tensor, tolerance: Tolerance
) -> Match:
    (x, expected), (y, actual) = first, second
    difference, perm = _difference(first, second, tolerance), None
    # An op keeps its name when a pass changes its layout. An output must keep its layout too.
    if output is None and not difference.within_tolerance and isinstance(actual, np.ndarray):
        for order in islice(_layouts(actual.shape, np.shape(expected)), _MOST_LAYOUTS):
            found = _difference(first, (y, actual.transpose(order)), tolerance)
            is_closer = found.mean_error < difference.mean_error
            if found.within_tolerance or (is_closer and actual.shape != expected.shape):
                difference, perm = found, order
            if found.within_tolerance:
                break
    held, other = element_of(x), element_of(y)
    clipped = _clipped(expected, held, other) + _clipped(actual, other, held)
    op = op_name(x.op) if isinstance(x, OpResult) else ""
    return Match(name, op, output, difference, clipped, perm)


def _layouts(
    shape: Sequence[int], wanted: Sequence[int], start: tuple[int, ...] = ()
) -> Iterator[tuple[int, ...]]:
    """The permutations that turn one shape into another, but for the order of axes of size 1."""
    if sorted(shape) != sorted(wanted):
        return
    if len(start) == len(wanted):
        yield start
        return
    size = wanted[len(start)]
    axes = [axis for axis in range(len(shape)) if axis not in start and shape[axis] == size]
    for axis in axes[:1] if size == 1 else axes:
        yield from _layouts(shape, wanted, (*start, axis))


def _difference(first: _Tensor, second: _Tensor, tolerance: Tolerance) -> Difference:
    """A dequantised tensor has the steps of the one that it was made of."""
    (x, expected), (y, actual) = first, second
    plain = compare(expected, actual, element_of(x), tolerance, actual_element=element_of(y))
    stepped = [_before_dequantize(value, array) for value, array in (first, second)]
    (element, expected), (other, actual) = stepped
    if plain.mismatch or (element, other) == (element_of(x), element_of(y)):
        return plain
    in_steps = compare(expected, actual, element, tolerance, actual_element=other)
    # Floats must agree as floats, unless the user allows steps.
    allowed = in_steps if tolerance.steps and not plain.within_tolerance else plain
    return replace(plain, steps=in_steps.steps, beyond_tolerance=allowed.beyond_tolerance)


def _before_dequantize(value: SSAValue, array: Array) -> tuple[Attribute, Array]:
    if isinstance(op := value.owner, tfl.DequantizeOp) and isinstance(
        element := element_of(op.input), AffineQuantizedType
    ):
        return element, from_real(array.astype(np.float64), element)
    return element_of(value), array


_Input = tuple[BlockArgument, Array]
"""An argument of either function, and the numbers that it stores."""


class _Call:
    def __init__(self, function: FuncOp, inputs: Sequence[_Input], runtime: Runtime | None) -> None:
        arrays = list(map(_converted, inputs, function.args))
        self.arrays: dict[SSAValue, Any] = {}
        if runtime is None:
            results = Evaluator(record=self.arrays).run(function, *arrays)
        else:
            results = run_function(runtime, function, arrays)
        self.outputs = io_values(function, "outputs")
        self.arrays.update(zip(self.outputs, results, strict=True))  # a variable has moved on
        names = {value: tensor_name(value) for value in running.computed_tensors(self.arrays)}
        counts = Counter(names.values())
        self.named = {name: value for value, name in names.items() if name and counts[name] == 1}


def _warn_of_unmatched(call: _Call, matched: Set[SSAValue]) -> None:
    # A call only hands on what its callee computes.
    computed = {v for v in running.computed_tensors(call.arrays) if not isinstance(v.op, CallOp)}
    if count := len(computed - matched):
        warn(f"{count} of the {len(computed)} tensors that A computes have no namesake in B")


def _clipped(array: Array, held: Attribute, wanted: Attribute) -> int:
    """How many values lie more than a step outside the range of `wanted`."""
    if held == wanted or not (holds_reals(held) and isinstance(wanted, AffineQuantizedType)):
        return 0
    real = to_real(array, held)
    nearest, step = to_real(from_real(real, wanted), wanted), parameters_for(wanted, real)[0]
    return int(np.count_nonzero(np.abs(real - nearest) > step))


def _check_interfaces(a: FuncOp, b: FuncOp) -> None:
    for side in SIDES:
        mine, theirs = (len(getattr(function.function_type, side)) for function in (a, b))
        if mine != theirs:
            message = f"the programs differ in their number of {side}: {mine} and {theirs}"
            raise error(message, a, note("this is the other function", b))
    for side, names in zip(SIDES, (input_names, output_names), strict=True):
        if names(a) != names(b) and sorted(names(a)) == sorted(names(b)):
            warn(f"the programs list their {side} in different orders, but these go by position")


def _load_for_either(paths: Sequence[str], a: FuncOp, b: FuncOp) -> list[_Input]:
    try:
        return list(zip(a.args, load_inputs(paths, a), strict=True))
    except DiagnosticError as refusal:
        try:
            return list(zip(b.args, load_inputs(paths, b), strict=True))
        except DiagnosticError:
            raise refusal from None


def _random_for_both(a: FuncOp, b: FuncOp, seed: int) -> list[_Input]:
    """Each is drawn for the pickier side, so that both get the same shape and real numbers."""

    def pickiness(input: _Input) -> tuple[bool, bool]:
        argument, array = input
        fits_both = all(compatible(array.shape, shape_of(f.args[argument.index])) for f in (a, b))
        return fits_both, isinstance(element_of(argument), QuantizedType)

    sides = [zip(f.args, random_inputs(f, seed, default_sizes=True), strict=True) for f in (a, b)]
    return [max(choices, key=pickiness) for choices in zip(*sides, strict=True)]


def _converted(input: _Input, argument: BlockArgument) -> Array:
    source, array = input
    held, wanted = element_of(source), element_of(argument)
    if compatible(array.shape, shape_of(argument)):
        if held == wanted:
            return array
        if holds_reals(held) and holds_reals(wanted):
            if count := _clipped(array, held, wanted):
                warn(f"{count} values of input #{argument.index} are clipped to fit {wanted}")
            return from_real(to_real(array, held), wanted)
    raise error(
        f"input #{argument.index} is {argument.type} here, but {running.brief_type(source, array)} "
        "in the other program",
        argument.block.parent_op(),
    )


def main(arguments: Sequence[str]) -> int:
    """Run the command. It returns 0 if the programs agree, 1 if they diverge, and 2 for trouble."""
    parser = command_parser("edgeir-diff", "Show where two programs' results diverge.")
    parser.add_argument("first", metavar="A", help="the program that gives the expected values")
    parser.add_argument("second", metavar="B", help="the program to compare with it")
    add_call_flags(parser)
    parser.add_argument("--latency", action="store_true", help="compare speeds, not results")
    add_runtime_flags(parser, "our interpreter, or xnnpack for --latency")
    add_tolerance_flags(parser.add_argument)
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    return running.exit_status(_run, parser.parse_args(arguments), _TROUBLE)


def _run(flags: Namespace) -> int:
    if flags.latency:
        return _run_latency(flags)
    runtime = None if flags.runtime is None else Runtime(flags.runtime, flags.runtime_timeout)
    with Progress().showing("Comparing"):
        matches = diff(
            flags.first,
            flags.second,
            flags.inputs,
            function=flags.function,
            seed=flags.seed,
            tolerance=tolerance_of(flags),
            runtime=runtime,
        )
    diverging = [match for match in matches if not match.difference.within_tolerance]
    if flags.json:
        first = matches.index(diverging[0]) if diverging else None
        print(json.dumps({"first_parting": first, "tensors": [*map(_as_json, matches)]}, indent=2))
    else:
        print(_table(matches, diverging), *map(printable, _verdict(matches, diverging)), sep="\n")
    return int(bool(diverging))


def _run_latency(flags: Namespace) -> int:
    runtime = Runtime("xnnpack" if flags.runtime is None else flags.runtime, flags.runtime_timeout)
    with Progress().showing("Timing"):
        sides = [running.find_function(p, flags.function) for p in (flags.first, flags.second)]
        if flags.inputs:
            _check_interfaces(*sides)
            given = _load_for_either(flags.inputs, *sides)
            inputs = [list(map(_converted, given, side.args)) for side in sides]
        else:  # The interfaces may differ, as for two batch sizes.
            inputs = [random_inputs(side, flags.seed, default_sizes=True) for side in sides]
        latency = measure_latency(runtime, sides, inputs)
    print(json.dumps(asdict(latency), indent=2) if flags.json else latency)
    return 0


def _label(match: Match) -> str:
    name = brief_name(match.name)
    if match.perm is not None:
        return f"{name} (B transposed by {list(match.perm)})"
    return name if match.output is None else f"{name} (output #{match.output})".lstrip()


def _table(matches: Sequence[Match], diverging: Sequence[Match]) -> str:
    rows = [("", "max error", "mean error", "SNR (dB)", "steps", "op", "tensor")]
    for match in matches:
        difference = match.difference
        mark = "" if difference.within_tolerance else ">>" if match is diverging[0] else "*"
        rows.append(
            (
                mark,
                f"{difference.max_error:.3g}",
                f"{difference.mean_error:.3g}",
                f"{difference.signal_to_noise:.1f}",
                "-" if difference.steps is None else str(difference.steps),
                match.op,
                _label(match),
            )
        )
    return format_table(rows, ">>>>><<")


def _verdict(matches: Sequence[Match], diverging: Sequence[Match]) -> Iterable[str]:
    yield ""
    if all_nan := sum(match.difference.all_nan for match in matches):
        yield f"warning: {all_nan} of the tensors are all NaN in A; try other --inputs"
    if diverging:
        yield f"{len(diverging)} of {len(matches)} matched tensors diverge"
        yield f"the first is {_label(diverging[0])}: {diverging[0].difference}"
        if diverging[0].clipped:
            yield f"{diverging[0].clipped} of its values lie beyond the quantised range"
    else:
        yield f"{len(matches)} of {len(matches)} matched tensors agree"


def _as_json(match: Match) -> dict[str, Any]:
    difference = match.difference
    figures = {
        key: figure if math.isfinite(figure := getattr(difference, key)) else str(figure)
        for key in ("max_error", "mean_error", "signal_to_noise")
    }
    return {
        "name": match.name,
        "op": match.op,
        "output": match.output,
        "within_tolerance": difference.within_tolerance,
        **figures,
        "steps": difference.steps,
        "clipped": match.clipped,
        "perm": match.perm,
        "all_nan": difference.all_nan,
        "summary": str(difference),
    }
