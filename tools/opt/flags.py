"""The command line of edgeir-opt. Flags are spelled as mlir-opt spells them."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Container, Sequence

from edgeir.dialects.core.source import SEPARATOR
from edgeir.passes.manager.instrumentation import RemarkKind
from edgeir.tools.cli.flags import (
    RUNTIME_NAMES,
    add_timeout_flag,
    add_tolerance_flags,
    whole_number,
)

REMARK_FLAGS: dict[RemarkKind, str] = {
    "passed": "passed",
    "missed": "missed",
    "failed": "failed",
    "analysis": "analyse",
}
"""The kinds of remark, and how their flags end."""

# These take a value only after `=`. Left to itself, argparse would take the input's name for it.
_IMPLIED_VALUES = {
    "--split-input-file": SEPARATOR,
    "--verify-diagnostics": "all",
    "--verify-each": "true",
}


def _names(text: str) -> list[str]:
    return text.split(",")


def _boolean(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise ArgumentTypeError(f"needs true or false, not '{text}'")
    return text.lower() in ("true", "1")


def _regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as fault:
        raise ArgumentTypeError(f"'{text}' is not a regular expression: {fault}") from None


def _rewrite_count(text: str) -> int:
    if not (match := re.fullmatch(r"apply-pattern-count=(\d+)", text)):
        raise ArgumentTypeError(f"needs 'apply-pattern-count=N', not '{text}'")
    return int(match[1])


def _with_two_dashes(word: str, known: Container[str]) -> str:
    """mlir-opt takes `-cse` for `--cse`. But `-pcse` is `-p cse`."""
    name = word.partition("=")[0]
    if not re.fullmatch(r"-[a-z][a-z0-9-]+", name):
        return word
    is_long = name[1] not in "po" or f"-{name}" in known or name.startswith("-print-")
    return f"-{word}" if is_long else word


def _as_argparse_takes_it(word: str, parser: ArgumentParser) -> list[str]:
    """mlir-opt lets some values be left out, and lets each switch have one: `--mlir-timing=0`."""
    flag, equals, value = word.partition("=")
    if flag in _IMPLIED_VALUES:
        return [f"{flag}={value or _IMPLIED_VALUES[flag]}"]
    if not equals or not any(flag in a.option_strings and a.nargs == 0 for a in parser._actions):
        return [word]
    try:
        return [flag] if _boolean(value or "true") else []
    except ArgumentTypeError as fault:
        parser.error(f"argument {flag}: {fault}")


def parse_flags(arguments: Sequence[str]) -> Namespace:
    """The flags. `pass_flags` holds the unknown ones, which may be passes of plugins."""
    parser = argument_parser()
    known = {flag for action in parser._actions for flag in action.option_strings} | {"--"}
    arguments = [_with_two_dashes(word, known) for word in arguments]
    arguments = [each for word in arguments for each in _as_argparse_takes_it(word, parser)]
    others = [w for w in arguments if w.startswith("--") and w.partition("=")[0] not in known]
    flags = parser.parse_args([word for word in arguments if word not in others])
    flags.pass_flags, flags.known_flags = others, known
    return flags


def argument_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "edgeir-opt",
        usage="%(prog)s [IN] [-p PIPELINE] [-o OUT] [options]",
        description="Read a program, run passes on it, and write it.",
        epilog="Every pass is also a flag: --cse, or --canonicalize='max-iterations=1'.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "input",
        nargs="?",
        default="-",
        metavar="IN",
        help=".mlir, .tflite or .circle; default: stdin",
    )
    add("-o", dest="output", default="-", metavar="OUT", help="the output file; default: stdout")
    add(
        "--emit",
        choices=["mlir", "tflite", "circle"],
        help="the output format; default: by OUT's extension",
    )
    add("--version", action="store_true", help="print the version")

    add = parser.add_argument_group("passes").add_argument
    add(
        "-p",
        "--pass-pipeline",
        action="append",
        default=[],
        metavar="PIPELINE",
        help="the passes to run, such as 'cse,canonicalize{max-iterations=1}'",
    )
    add(
        "--load",
        action="append",
        default=[],
        metavar="PLUGIN",
        help="a Python file or module that defines passes or dialects",
    )
    add(
        "--irdl-file",
        action="append",
        default=[],
        metavar="FILE",
        help="MLIR text that defines dialects in IRDL",
    )
    add("--list-passes", action="store_true", help="list the passes, loaded ones included")
    add("--show-dialects", action="store_true", help="list the dialects, loaded ones included")
    add("--dump-pass-pipeline", action="store_true", help="print the pipeline that will run")
    add(
        "--verify-each",
        type=_boolean,
        default=True,
        metavar="BOOL",
        help="verify after each pass; default: true",
    )

    add = parser.add_argument_group("reading").add_argument
    add("--verify-roundtrip", action="store_true", help="check that the input's text reads back")
    add("--allow-unregistered-dialect", action="store_true", help="accept unknown ops and types")
    add(
        "--no-implicit-module",
        action="store_true",
        help="take the text's one top-level op as it is, with no module around it",
    )
    add(
        "--split-input-file",
        nargs="?",
        metavar="=MARKER",
        help=f"treat the parts between lines of MARKER as files; default: '{SEPARATOR}'",
    )
    add(
        "--verify-diagnostics",
        nargs="?",
        choices=["all", "only-expected"],
        metavar="=only-expected",
        help="succeed only if the diagnostics are those of the 'expected-error' comments; "
        "with only-expected, there may be others too",
    )

    add = parser.add_argument_group("printing").add_argument
    add(
        "--print-op-generic",
        "--mlir-print-op-generic",
        action="store_true",
        help="print every op in generic form",
    )
    add(
        "--compact",
        action="store_true",
        help="print short ops, with long names, scales and weights at the end; also in dumps",
    )
    add("--mlir-print-debuginfo", action="store_true", help="print whole locations")
    add("--mlir-print-local-scope", action="store_true", help="print no aliases")
    add(
        "--output-split-marker",
        default=SEPARATOR,
        metavar="MARKER",
        help="the line between the parts of a split file; default: '%(default)s'",
    )
    add(
        "--mlir-elide-elementsattrs-if-larger",
        type=int,
        metavar="N",
        help="leave out the data of constants with more than N elements",
    )
    _add_watching_flags(parser)
    _add_debugging_flags(parser)
    _add_numeric_flags(parser)
    return parser


def _add_watching_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("watching passes (on stderr)").add_argument
    for when in ("before", "after"):
        add(
            f"--mlir-print-ir-{when}",
            type=_names,
            action="extend",
            default=[],
            metavar="PASS,...",
            help=f"print the IR {when} these passes",
        )
        add(f"--mlir-print-ir-{when}-all", action="store_true", help=f"print it {when} each pass")
    add("--mlir-print-ir-after-change", action="store_true", help="only if the pass changed it")
    add("--mlir-print-ir-after-failure", action="store_true", help="only if the pass failed")
    add("--mlir-print-ir-module-scope", action="store_true", help="print the whole module")
    add("--mlir-print-ir-tree-dir", metavar="DIR", help="write the dumps to files under DIR")
    add("--print-ir-diff", action="store_true", help="print what each pass changes, as a diff")
    add("--mlir-timing", action="store_true", help="report the time of each pass and analysis")
    add(
        "--mlir-pass-statistics",
        action="store_true",
        help="report counts, and tries, hits and time for each pattern",
    )
    add("--mlir-output-format", choices=["text", "json"], default="text", help="of both reports")
    add("--remarks-filter", type=_regex, metavar="REGEX", help="show remarks of matching passes")
    for kind, ending in REMARK_FLAGS.items():
        add(f"--remarks-filter-{ending}", type=_regex, metavar="REGEX", help=f"only '{kind}' ones")


def _add_debugging_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("finding a fault").add_argument
    add(
        "--explain",
        type=_names,
        action="extend",
        default=[],
        metavar="PATTERN,...",
        help="for each op that the pattern is tried on, show the line that declines it, and why",
    )
    add(
        "--mlir-debug-counter",
        type=_rewrite_count,
        metavar="apply-pattern-count=N",
        help="apply only the first N rewrites",
    )
    add(
        "--mlir-print-debug-counter",
        action="store_true",
        help="report the number of rewrites, and the last",
    )
    add(
        "--mlir-pass-pipeline-crash-reproducer",
        metavar="FILE",
        help="if a pass fails, save the input and the pipeline",
    )
    add(
        "--mlir-pass-pipeline-local-reproducer",
        action="store_true",
        help="save only the failing pass, and the IR just before it",
    )
    add(
        "--mlir-generate-reproducer", metavar="FILE", help="save a reproducer even if nothing fails"
    )
    add("--run-reproducer", action="store_true", help="run the pipeline that the input holds")
    add(
        "--mlir-disable-threading",
        action="store_true",
        help="for mlir-opt's scripts; there is only one thread",
    )


def _add_numeric_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("checking numbers").add_argument
    add(
        "--verify-numerics",
        action="store_true",
        help="fail, and name the rewrite, if a pass changes what the program computes",
    )
    add(
        "--verify-on",
        type=_names,
        action="extend",
        default=[],
        metavar="RUNTIME,...",
        help=f"the same, for what real runtimes compute: {RUNTIME_NAMES}",
    )
    add_timeout_flag(add)
    add(
        "--inputs",
        action="append",
        default=[],
        metavar="FILE",
        help=".npy or .npz inputs for one function; default: random ones",
    )
    add(
        "--function",
        metavar="NAME",
        help="the function or signature that takes --inputs; default: the first public function",
    )
    add("--seed", type=whole_number, default=0, metavar="N", help="of the random inputs")
    add_tolerance_flags(add, "numerics-")
    add(
        "--numerics-strict",
        action=BooleanOptionalAction,
        default=False,
        help="fail, and do not just warn, if something cannot be checked",
    )
    add(
        "--numerics-reproducer",
        metavar="DIR",
        help="where to save one; default: a new temporary folder",
    )
