"""Reading a test's RUN lines, and running the edgeir-opt in them without a shell."""

import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from edgeir.dialects.core.diagnostics import Diagnostic, error, report
from edgeir.dialects.core.source import SEPARATOR, Source, TextPosition
from edgeir.dialects.core.text.strings import decode
from edgeir.tools.lit_environment import SUBSTITUTIONS, search_path

_OPT = "edgeir-opt"
_DEFAULT_PREFIX = "CHECK"
_OPERATORS = "|&;<>"
_RUN_LINE = re.compile(r"RUN:([^\r\n]*)")
_PREFIX_FLAG = re.compile(r"--?check-prefix(?:es)?[= ]([A-Za-z][\w,-]*)")
_SUBSTITUTION = re.compile("%.?")


@dataclass(frozen=True)
class Command:
    """Calls of edgeir-opt, each piped into the next."""

    calls: Sequence[Sequence[str]]
    prefix: str | None
    """The prefix of the final FileCheck; None without one, as when the line only writes to %t."""
    position: TextPosition

    @property
    def markers(self) -> tuple[str, str]:
        """The lines between the parts of the test, and between those of what is printed."""
        read = _value_of("--split-input-file", self.calls[0])
        written = _value_of("--output-split-marker", self.calls[-1], may_follow=True)
        return read.strip() or SEPARATOR, written.strip() or SEPARATOR


def _value_of(flag: str, arguments: Sequence[str], *, may_follow: bool = False) -> str:
    """What comes after `flag=` or, if it `may_follow`, the argument after the flag."""
    for previous, argument in pairwise(["", *arguments]):
        if argument.startswith(f"{flag}=") or (may_follow and previous == flag):
            return argument.removeprefix(f"{flag}=")
    return ""


class _Unsupported(Exception):
    """Why a RUN line is skipped."""


def prefixes_in(source: Source) -> set[str]:
    """Every prefix that the test uses, also in RUN lines that are skipped."""
    lists = (names for line, _ in _run_lines(source) for names in _PREFIX_FLAG.findall(line))
    return {_DEFAULT_PREFIX, *(name for names in lists for name in names.split(","))}


def outputs_of(source: Source, path: Path) -> list[tuple[Command, str, str]]:
    """Run a test. Gives each command that ends in FileCheck, its prefix, and what it is fed."""
    outputs = []
    with tempfile.TemporaryDirectory(prefix="edgeir-") as folder:
        paths = {"%s": path, "%S": path.parent, "%p": path.parent, "%t": Path(folder, "t")}
        values = {"%%": "%"} | {name: str(value) for name, value in paths.items()}
        for line, position in _run_lines(source):
            try:
                commands = [_command(words, values, position) for words in _split(_lex(line), "&&")]
            except _Unsupported as reason:
                report(Diagnostic(f"skipping this RUN line: {reason}", position, "warning"))
                continue
            for command in commands:
                output = _run(command, folder)
                if command.prefix is not None:
                    outputs.append((command, command.prefix, output))
    return outputs


def _run_lines(source: Source) -> Iterator[tuple[str, TextPosition]]:
    """Each RUN line, joined with those that continue it."""
    matches = _RUN_LINE.finditer(source.text)
    for first in matches:
        line, position = first[1].strip(), TextPosition(source, first.start())
        while line.endswith("\\"):
            if (continuation := next(matches, None)) is None:
                raise error("this RUN line ends in '\\', but no other follows", position)
            line = f"{line[:-1]} {continuation[1].strip()}"
        yield line, position


def _lex(line: str) -> list[str]:
    for name, value in SUBSTITUTIONS.items():
        line = line.replace(name, value)
    lexer = shlex.shlex(line, posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        return list(lexer)
    except ValueError as fault:
        raise _Unsupported(str(fault).lower()) from None


def _split(words: Sequence[str], operator: str) -> list[list[str]]:
    groups = groupby(words, lambda word: word == operator)
    if parts := [list(group) for is_operator, group in groups if not is_operator]:
        return parts
    raise _Unsupported("it has no command")


def _command(words: Sequence[str], values: Mapping[str, str], position: TextPosition) -> Command:
    for word in words:
        if word not in ("", "|") and not word.strip(_OPERATORS):
            raise _Unsupported(f"'{word}' needs a shell")
        for name in _SUBSTITUTION.findall(word):
            if name not in values:
                raise _Unsupported(f"'{word}' has an unknown substitution")
    calls = _split(words, "|")
    is_checked = len(calls) > 1 and calls[-1][0] in ("filecheck", "FileCheck")
    prefix = _prefix(calls.pop()[1:]) if is_checked else None
    for program, *_ in calls:
        if program != _OPT:
            raise _Unsupported(f"it runs '{program}', and only {_OPT} is run here")
    arguments = [
        [_SUBSTITUTION.sub(lambda name: values[name[0]], word) for word in call[1:]]
        for call in calls
    ]
    return Command(arguments, prefix, position)


def _prefix(arguments: Sequence[str]) -> str:
    """The one prefix that these arguments of FileCheck select."""
    if "%s" not in arguments:
        raise _Unsupported("FileCheck reads its checks from another file than %s")
    flags = " ".join(argument for argument in arguments if argument != "%s")
    if others := _PREFIX_FLAG.sub("", flags).split():
        raise _Unsupported(f"FileCheck's '{others[0]}' is not supported")
    prefix = ",".join(_PREFIX_FLAG.findall(flags))
    if "," in prefix:
        raise _Unsupported("it has more than one prefix")
    return prefix or _DEFAULT_PREFIX


def _run(command: Command, folder: str) -> str:
    program = shutil.which(_OPT, path=search_path())
    if program is None:
        raise error(f"cannot find {_OPT}", command.position)
    piped = b""
    for arguments in command.calls:
        result = subprocess.run([program, *arguments], input=piped, capture_output=True, cwd=folder)
        if result.returncode:
            message = f"{_OPT} exits with status {result.returncode}\n{decode(result.stderr)}"
            raise error(message.rstrip(), str(command.position))
        piped = result.stdout
    if command.prefix is not None and b"\0" in piped:
        raise error("this prints a binary model, which FileCheck cannot read", command.position)
    return decode(piped)
