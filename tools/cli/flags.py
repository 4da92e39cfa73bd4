"""The flags that several commands have."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any

from edgeir.dialects.core.limits import RUNTIME_SECONDS
from edgeir.dialects.core.tolerance import Tolerance


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"needs a whole number, not '{text}'")
    return int(text)


def amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ArgumentTypeError(f"needs a number that is 0 or more, not '{text}'")
    return float(text)


def _seconds(text: str) -> float:
    if not 0 < float(text) <= _SECONDS_IN_A_DAY:
        raise ArgumentTypeError(f"needs more than 0 seconds and at most a day, not '{text}'")
    return float(text)


_SECONDS_IN_A_DAY = 24 * 60 * 60
RUNTIME_NAMES = "litert, xnnpack, reference or micro"
_TOLERANCE_FLAGS = (
    ("relative-tolerance", "relative", amount, "of a float tensor's magnitude"),
    ("absolute-tolerance", "absolute", amount, "for floats near zero"),
    ("steps", "steps", whole_number, "that a quantised value may be off"),
)


def command_parser(name: str, description: str, *, has_seed: bool = True) -> ArgumentParser:
    parser = ArgumentParser(name, description=description, allow_abbrev=False)
    parser.add_argument(
        "--load",
        action="append",
        default=[],
        metavar="PLUGIN",
        help="a Python file or module that defines dialects, kernels or passes",
    )
    if has_seed:
        parser.add_argument(
            "--seed", type=whole_number, default=0, metavar="N", help="of the random inputs"
        )
    return parser


def add_inputs_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--inputs",
        action="append",
        default=[],
        metavar="FILE",
        help="a .npy or .npz file; may be repeated; default: random inputs",
    )


def add_call_flags(parser: ArgumentParser) -> None:
    add_inputs_flag(parser)
    parser.add_argument(
        "--function",
        metavar="NAME",
        help="a function's name or a signature's key; default: @main, or the first public one",
    )


def add_runtime_flags(parser: ArgumentParser, default: str) -> None:
    text = f"run on {RUNTIME_NAMES}; default: {default}"
    parser.add_argument("--runtime", metavar="NAME", help=text)
    add_timeout_flag(parser.add_argument)


def add_timeout_flag(add_argument: Callable[..., Any]) -> None:
    add_argument(
        "--runtime-timeout",
        type=_seconds,
        default=RUNTIME_SECONDS,
        metavar="SECONDS",
        help="that a runtime has to load a model, and for each call; default: %(default)s",
    )


def add_tolerance_flags(add_argument: Callable[..., Any], prefix: str = "") -> None:
    for flag, field, kind, text in _TOLERANCE_FLAGS:
        add_argument(
            f"--{prefix}{flag}",
            dest=field,
            type=kind,
            default=getattr(Tolerance, field),
            metavar="N",
            help=f"{text}; default: %(default)s",
        )


def tolerance_of(flags: Namespace) -> Tolerance:
    return Tolerance(flags.relative, flags.absolute, flags.steps)


def changed_tolerance_flags(tolerance: Tolerance, prefix: str) -> list[str]:
    """The flags that give this tolerance again."""
    return [
        f"--{prefix}{flag}={getattr(tolerance, field)}"
        for flag, field, _, _ in _TOLERANCE_FLAGS
        if getattr(tolerance, field) != getattr(Tolerance, field)
    ]
