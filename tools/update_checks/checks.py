"""Printed IR as FileCheck directives, in the syntax that LLVM's and Python's FileCheck share."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

from edgeir.dialects.core.symbols import fresh_names
from edgeir.dialects.core.text.strings import encode, quote, unquote

STRING = r'"(?:[^"\\]|\\.)*+"'
_NAME = r"[\w$.-]+"
_FUNCTION = re.compile(
    rf"func\.func\s+(?:\w+\s+)?@(?P<custom>{STRING}|{_NAME})\(?"
    rf'|"func\.func".*?sym_name = (?P<generic>{STRING}).*'
)
_TOKEN = re.compile(rf"(?P<string>{STRING})(?P<line>:\d+)?|%(?P<value>{_NAME})")
_RESULTS = re.compile(rf'\s*(?:%{_NAME}(?::\d+)?(?:, )?)+ = "?(?:\w+\.)*(?P<op>\w+)')
_VARIABLE = re.compile(r"(?<=%\[\[)\w+")
# lit and Python's FileCheck find these anywhere in a line: `[[RUN:.*]]` would be a command.
_KEYWORD = re.compile("RUN|COM|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|ALLOW_RETRIES")


def function_in(line: str) -> bytes | None:
    """The name of the function that starts in this line of IR."""
    if (match := _FUNCTION.search(line)) is None:
        return None
    name = match["custom"] or match["generic"]
    return unquote(name) if name.startswith('"') else encode(name)


def same_but_for_names(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two lists of directives accept the same text."""

    def numbered(lines: Sequence[str]) -> Iterator[str]:
        numbers: dict[str, str] = {}
        for line in lines:
            if re.match(r"// \S+-LABEL:", line):
                numbers.clear()
            yield _VARIABLE.sub(lambda name: numbers.setdefault(name[0], str(len(numbers))), line)

    return list(numbered(first)) == list(numbered(second))


@dataclass(frozen=True)
class CheckWriter:
    """Writes the directives of one prefix."""

    prefix: str
    test: Path
    """Positions in this file move as checks are written, so they are left open."""
    reserved: Set[str]
    """Prefixes. A variable of such a name would read as a directive."""

    def sections(self, output: str) -> list[tuple[bytes | None, list[str]]]:
        """The directives for what precedes the first function, then for each function by name."""
        sections: list[tuple[bytes | None, list[str]]] = [(None, [])]
        values, kind = _Values(self.reserved), ""
        for line in output.splitlines():
            code = line.lstrip()
            indent = line.removesuffix(code)
            if not code or code.startswith("//"):
                kind = ""
                continue
            if label := _FUNCTION.match(code):
                values = _Values(self.reserved)
                pattern = indent + self._pattern(label[0], values)
                sections.append((function_in(code), [self._directive("-LABEL", pattern)]))
                kind, indent, code = "-SAME", indent + "    ", code[label.end() :]
            if code:
                # FileCheck accepts the start of a line. Nothing follows a region's opening brace.
                end = "" if code.endswith("{") else "{{$}}"
                pattern = indent + self._pattern(code, values) + end
                sections[-1][1].append(self._directive(kind, pattern))
            kind = "-NEXT"
        return sections

    def absence(self, function: bytes) -> str:
        """The directive that a function is gone, in custom and in generic form."""
        name = _literal(quote(function)[1:-1])
        return self._directive("-NOT", '  func.func{{.*[@"]}}' + name + '{{["(]}}')

    def _directive(self, kind: str, pattern: str) -> str:
        return f"// {self.prefix}{kind + ':':<7} {pattern}"

    def _pattern(self, code: str, values: "_Values") -> str:
        results = _RESULTS.match(code)
        # A line with many `.*` takes exponential time to match.
        wildcards = chain([".*"], repeat("[^ ]*"))
        pattern, done = "", 0
        for token in _TOKEN.finditer(code):
            if value := token["value"]:
                op = results["op"] if results and token.end() < results.end() else None
                is_defined = op is not None or code.startswith((":", " = "), token.end())
                role = op or ("arg" if is_defined else "value")
                variable, is_new = values.variable(value, is_defined, role)
                text = f"%[[{variable}:{next(wildcards)}]]" if is_new else f"%[[{variable}]]"
            elif token["line"] and token["string"] == quote(encode(str(self.test))):
                text = '"{{[^"]*}}":{{[0-9]+}}'
            else:
                continue
            pattern += _literal(code[done : token.start()]) + text
            done = token.end()
        return pattern + _literal(code[done:])


class _Values:
    """The FileCheck variables of one function's values."""

    def __init__(self, reserved: Set[str]) -> None:
        self._taken = set(reserved)
        self._variables: dict[str, str] = {}
        self._used_early: set[str] = set()

    def variable(self, value: str, is_defined: bool, role: str) -> tuple[str, bool]:
        """The variable for one mention of a value, and whether it is captured there.

        It is named after the value, or after its role if the value has only a number.
        """
        if is_defined and value in self._used_early:
            self._used_early.remove(value)
        elif is_defined or value not in self._variables:  # regions reuse each other's names
            self._variables[value] = self._new_variable(value, role)
            if not is_defined:
                self._used_early.add(value)
            return self._variables[value], True
        return self._variables[value], False

    def _new_variable(self, value: str, role: str) -> str:
        hint = value if value[0].isalpha() else role.removeprefix("pseudo_")
        stem = re.sub(r"[^A-Z0-9]", "_", hint.upper())
        if _KEYWORD.search(stem):
            stem = stem.lower()
        name = next(fresh_names(f"{stem}_", self._taken, 1)) if stem in self._taken else stem
        self._taken.add(name)
        return name


def _literal(text: str) -> str:
    """Text in which FileCheck sees no `[[` or `{{`."""
    return re.sub(r"[{\[]{2,}", lambda run: "{{" + re.escape(run[0]) + "}}", text)
