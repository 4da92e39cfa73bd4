"""What a delegate or an NPU takes, and the TOML file that says so."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.diagnostics import DiagnosticError, did_you_mean, error
from edgeir.dialects.core.shapes import shape_of
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.tfl.flatbuffer.stored_versions import version_of
from edgeir.dialects.tfl.ops.rules import rank_of
from edgeir.passes.tfl.legalize.operators import operator_named, operator_of

_KEYS = ("allow", "avoid", "max-rank", "max-version")


@dataclass(frozen=True)
class Target:
    allow: frozenset[str] | None = None
    """None for every operator."""
    avoid: frozenset[str] = frozenset()
    max_rank: int | None = None
    max_version: Mapping[str, int] = field(default_factory=dict)

    def takes(self, operator: str) -> bool:
        return operator not in self.avoid and (self.allow is None or operator in self.allow)

    def also_taking(self, operators: frozenset[str]) -> Self:
        allow = None if self.allow is None else self.allow | operators
        return replace(self, allow=allow, avoid=self.avoid - operators)

    def is_too_high(self, tensor: SSAValue | Attribute) -> bool:
        return self.max_rank is not None and len(shape_of(tensor) or ()) > self.max_rank

    def exceeds_rank(self, op: Operation) -> bool:
        return any(map(self.is_too_high, (*op.operands, *op.results)))

    def exceeds_version(self, op: Operation) -> bool:
        limit = self.max_version.get(operator_of(op) or "")
        return limit is not None and version_of(op) > limit

    def objections(self, op: Operation, *, to_rank: bool = True) -> tuple[str, ...]:
        """Why the op may not stay. Each reads on from "'tfl.add', which ..."."""
        if (name := operator_of(op)) is None:
            return ()
        found = []
        if name in self.avoid:
            found.append("is to be avoided")
        elif not self.takes(name):
            found.append("is not allowed")
        elif self.exceeds_version(op):
            found.append(f"has version {version_of(op)}, above {self.max_version[name]}")
        if to_rank and self.exceeds_rank(op):
            found.append(f"has a tensor of rank {highest_rank(op)}")
        return tuple(found)


def highest_rank(op: Operation) -> int:
    return max((rank_of(value) or 0 for value in (*op.operands, *op.results)), default=0)


def read_target(path: str) -> Target:
    try:
        text = Path(path).read_text("utf-8-sig")
    except OSError as fault:
        raise error(f"cannot read the target: {fault.strerror}", path) from None
    except ValueError as fault:
        raise error(f"cannot read the target: {fault}", path) from None
    return _TargetFile(Source(path, text)).read()


@dataclass(frozen=True)
class _TargetFile:
    source: Source

    def read(self) -> Target:
        table = self._parse()
        for key in table:
            if key not in _KEYS:
                hint = did_you_mean(key, _KEYS) or f"; it has {', '.join(_KEYS)}"
                raise self._fault(f"a target has no key '{key}'{hint}", key)
        versions = table.get("max-version", {})
        if not isinstance(versions, dict):
            raise self._fault("'max-version' needs a table of operators", "max-version")
        return Target(
            self._operators(table, "allow") if "allow" in table else None,
            self._operators(table, "avoid"),
            self._positive(table["max-rank"], "max-rank") if "max-rank" in table else None,
            {
                self._operator(name, "max-version"): self._positive(version, "max-version", name)
                for name, version in _undotted(versions).items()
            },
        )

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.source.text)
        except tomllib.TOMLDecodeError as fault:
            message, _, place = str(fault).rpartition(" (at ")
            offset = len(self.source.text.rstrip())
            if numbers := re.findall(r"\d+", place):
                offset = self.source.line_starts[int(numbers[0]) - 1] + int(numbers[1]) - 1
            if not (found := self.source.text[offset : offset + 1]).isascii():  # as when pasted
                message += f"; found a {unicodedata.name(found, 'control character').lower()}"
            raise error(f"invalid TOML: {message}", TextPosition(self.source, offset)) from None
        except (RecursionError, ValueError) as fault:  # endless nesting, or endless digits
            raise error(f"invalid TOML: {fault}", self.source.name) from None

    def _operators(self, table: Mapping[str, Any], key: str) -> frozenset[str]:
        names = table.get(key, [])
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise self._fault(f"'{key}' needs a list of operators' names", key)
        return frozenset(self._operator(name, key) for name in names)

    def _operator(self, name: str, key: str) -> str:
        try:
            return operator_named(name)
        except ValueError as fault:
            raise self._fault(str(fault), key, name) from None

    def _positive(self, value: Any, *keys: str) -> int:
        if type(value) is not int or value < 1:
            raise self._fault(f"'{keys[-1]}' needs an integer of at least 1", *keys)
        return value

    def _fault(self, message: str, *words: str) -> DiagnosticError:
        """An error at the last of some words, each sought after the one before it.

        tomllib keeps no positions.
        """
        code = re.sub(r"#.*", lambda comment: " " * len(comment[0]), self.source.text)
        offset = 0
        for word in words:
            if found := re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])").search(code, offset):
                offset = found.start()
        return error(message, TextPosition(self.source, offset))


def _undotted(table: Mapping[str, Any]) -> dict[str, Any]:
    """TOML reads the key `tfl.add` as `add` in a table `tfl`."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        is_nested = isinstance(value, dict)
        flat |= {f"{key}.{name}": v for name, v in value.items()} if is_nested else {key: value}
    return flat
