"""edgeir-run: evaluate a function of a program."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from edgeir.dialects.core.diagnostics import error, op_name
from edgeir.dialects.core.display import brief_name, printable
from edgeir.dialects.core.elements import Array, QuantizedType, is_float, is_integer
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.evaluation.real_values import to_real
from edgeir.dialects.core.locations import tensor_name
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl.interface import input_names, io_values, output_names, signatures
from edgeir.dialects.tfl.runtimes import Runtime, run_function
from edgeir.tools.cli import running
from edgeir.tools.cli.arrays import load_inputs, match_inputs, save_arrays
from edgeir.tools.cli.flags import add_call_flags, add_runtime_flags, command_parser
from edgeir.tools.cli.inputs import flag_files
from edgeir.tools.cli.profile import Profile
from edgeir.tools.cli.progress import Progress
from edgeir.tools.outputs import File, check_outputs

_SHOWN_ELEMENTS = 16


def run(
    program: running.Program,
    inputs: Array | Sequence[ArrayLike] | Mapping[str, ArrayLike] | None = None,
    *,
    function: str | None = None,
    seed: int = 0,
    runtime: str | None = None,
) -> list[Array]:
    """The outputs of one call, on inputs given in order or by name, or else on random ones."""
    callee = running.find_function(program, function)
    if inputs is None:
        arrays = random_inputs(callee, seed, default_sizes=True)
    else:
        arrays = match_inputs(inputs, callee)
    if runtime is not None:
        return run_function(Runtime(runtime), callee, arrays)
    return Evaluator().run(callee, *arrays)


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = command_parser("edgeir-run", "Evaluate a function of a program.")
    add = parser.add_argument
    add("program", metavar="MODEL", help=".mlir, .tflite or .circle, or - for stdin")
    add_call_flags(parser)
    add_runtime_flags(parser, "our interpreter")
    add("-o", dest="output", metavar="OUT", help="a .npz or .npy file; default: print a summary")
    add("--dump-intermediates", metavar="FILE.npz", help="store every tensor that is computed")
    add("--profile", action="store_true", help="report on stderr where the time goes")
    return running.exit_status(_run, parser.parse_args(arguments))


def _run(flags: Namespace) -> int:
    check_outputs(
        [File("the results", flags.output), File("the intermediates", flags.dump_intermediates)],
        [File("the model itself", flags.program), *flag_files(flags)],
    )
    runtime = None if flags.runtime is None else Runtime(flags.runtime, flags.runtime_timeout)
    if runtime and (flags.dump_intermediates or flags.profile):
        raise error("--dump-intermediates and --profile need the interpreter; leave out --runtime")
    progress = Progress()
    with progress.showing("Reading"):
        function = running.find_function(flags.program, flags.function)
    record: dict[SSAValue, Any] = {}
    profile = Profile() if flags.profile else None
    evaluator = Evaluator(profile, record if flags.dump_intermediates else None)
    if runtime is None:
        evaluator.prepare(function)  # a missing kernel matters more than a wrong input
    if flags.inputs:
        inputs = load_inputs(flags.inputs, function)
    else:
        inputs = random_inputs(function, flags.seed, default_sizes=True)
    with progress.showing("Running"):
        if runtime is None:
            outputs = evaluator.run(function, *inputs)
        else:
            outputs = run_function(runtime, function, inputs)
    names = _output_names(function, flags.function)
    if flags.dump_intermediates:
        _dump(flags.dump_intermediates, record)
    if flags.output:
        leaves = [leaf for entry in zip(names, outputs, strict=True) for leaf in _leaves(*entry)]
        save_arrays(flags.output, [name for name, _ in leaves], [array for _, array in leaves])
    else:
        if flags.function is None and (others := _other_entries(function)):
            print(printable(f"ran {_key(function)}; --function also takes {others}"))
        origin = ", ".join(flags.inputs) or f"random, seed {flags.seed}"
        print(f"inputs ({origin}):")
        _print_summary(input_names(function), function.args, inputs, with_values=False)
        print("outputs:")
        _print_summary(names, io_values(function, "outputs"), outputs, with_values=True)
    if profile:
        print(profile, file=sys.stderr)
    return 0


def _key(function: FuncOp) -> str:
    return next((signature.key for signature in signatures(function)), function.sym_name.data)


def _other_entries(function: FuncOp) -> str:
    """The other functions that an application would call: public ones that give something."""
    siblings = function.parent.ops if function.parent else ()
    return ", ".join(
        _key(op)
        for op in siblings
        if isinstance(op, FuncOp) and op is not function
        if is_public(op) and io_values(op, "outputs")
    )


def _output_names(function: FuncOp, key: str | None) -> list[str]:
    """The tensors' names, or the signature's if the function was asked for by its key."""
    aliases = {i: name for s in signatures(function) if s.key == key for name, i in s.outputs}
    return [aliases.get(position, name) for position, name in enumerate(output_names(function))]


def _dump(path: str, record: Mapping[SSAValue, Any]) -> None:
    tensors = running.computed_tensors(record)
    counts = Counter(map(tensor_name, tensors))
    names = [
        name if name and counts[name] == 1 else f"{name or op_name(value.op)}#{position}"
        for position, value in enumerate(tensors)
        for name in [tensor_name(value)]
    ]
    save_arrays(path, names, list(tensors.values()))


def _print_summary(
    names: Sequence[str], values: Sequence[SSAValue], arrays: Sequence[Array], with_values: bool
) -> None:
    for position, (name, value, array) in enumerate(zip(names, values, arrays, strict=True)):
        if array is None:
            print(f"  #{position}: none")
            continue
        label = f"#{position} {printable(brief_name(name))}".rstrip()
        lead = "    stored " if isinstance(element_of(value), QuantizedType) else "    "
        for title, leaf in _leaves(label, array):
            print(f"  {title}: {running.brief_type(value, leaf)}{_statistics(value, leaf)}")
            if with_values:
                shown = np.array2string(
                    leaf.ravel(), 100, 6, threshold=_SHOWN_ELEMENTS, separator=", ", prefix=lead
                )
                print(lead + shown)


def _leaves(name: str, value: Any) -> list[tuple[str, Array]]:
    """A value's arrays. Those of a tuple are named `name.0`, `name.1`, ..."""
    if not isinstance(value, tuple):
        return [(name, value)]
    return [
        leaf for i, field in enumerate(value) for leaf in _leaves(name and f"{name}.{i}", field)
    ]


def _statistics(value: SSAValue, array: Array) -> str:
    element = element_of(value)
    is_quantized = isinstance(element, QuantizedType)
    if not (is_quantized or is_float(element) or is_integer(element)) or not array.size:
        return ""
    real = to_real(array, element)
    if real.size == 1:
        return f"  {'real ' * is_quantized}value {real.item():.6g}"
    finite, parts = real[np.isfinite(real)], []
    if finite.size:
        parts += [
            f"{'real ' * is_quantized}min {finite.min():.6g}",
            f"max {finite.max():.6g}",
            f"mean {finite.mean():.6g}",
        ]
    if finite.size < real.size:
        parts.append(f"{real.size - finite.size} NaN or infinite")
    return f"  {', '.join(parts)}"
