"""Finding a target by its name, and reading one from a TOML file."""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from edgeir.dialects.core.diagnostics import DiagnosticError, did_you_mean, error
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.tfl.targets.gpu import GPU
from edgeir.dialects.tfl.targets.litert import LITERT
from edgeir.dialects.tfl.targets.micro import MICRO
from edgeir.dialects.tfl.targets.operators import all_operators, operator_named
from edgeir.dialects.tfl.targets.target import Target
from edgeir.dialects.tfl.targets.xnnpack import XNNPACK

BUILT_IN = {target.name: target for target in (LITERT, XNNPACK, MICRO, GPU)}

_KEYS = ("extends", "allow", "avoid", "types", "max-rank", "max-version", "max-inputs")
_TYPE = re.compile(r"q?u?i(2|4|8|16|32|64)|i1|f(8|16|32|64)|bf16|complex<f(32|64)>|string")


def find_target(name: str) -> Target:
    """The target in a TOML file, or else the built-in one of that name."""
    if name in BUILT_IN and not os.path.isfile(name):  # noqa: PTH113
        return BUILT_IN[name]
    try:
        text = Path(name).read_text("utf-8-sig")
    except OSError as fault:
        hint = f"; the built-in targets are {', '.join(BUILT_IN)}" if name.isalnum() else ""
        raise error(f"cannot read the target: {fault.strerror}{hint}", name) from None
    except ValueError as fault:
        raise error(f"cannot read the target: {fault}", name) from None
    return _TargetFile(Source(name, text)).read()


@dataclass(frozen=True)
class _TargetFile:
    source: Source

    def read(self) -> Target:
        table = self._parse()
        for key in table:
            if key not in _KEYS:
                hint = did_you_mean(key, _KEYS) or f"; it has {', '.join(_KEYS)}"
                raise self._fault(f"a target has no key '{key}'{hint}", key)
        base = self._base(table)
        ranks = [self._positive(table["max-rank"], "max-rank")] if "max-rank" in table else []
        return replace(
            base,
            name=Path(self.source.name).name,
            extends=base if "extends" in table else None,
            allow=self._operators(table, "allow") if "allow" in table else None,
            avoid=self._operators(table, "avoid"),
            types=self._types(table.get("types", {})),
            max_rank=min(filter(None, [*ranks, base.max_rank]), default=None),
            max_version=self._limits(table, "max-version", base.max_version),
            max_inputs=self._limits(table, "max-inputs", base.max_inputs),
        )

    def _base(self, table: Mapping[str, Any]) -> Target:
        if "extends" not in table:
            return Target()
        if not isinstance(name := table["extends"], str) or name not in BUILT_IN:
            raise self._fault(f"'extends' needs one of {', '.join(BUILT_IN)}", "extends")
        return BUILT_IN[name]

    def _limits(
        self, table: Mapping[str, Any], key: str, inherited: Mapping[str, int]
    ) -> dict[str, int]:
        """A file can lower a limit of the target that it extends, and not raise it."""
        if not isinstance(stated := table.get(key, {}), dict):
            raise self._fault(f"'{key}' needs a table of operators", key)
        limits = dict(inherited)
        for name, value in _undotted(stated).items():
            operator, limit = self._operator(name, key), self._positive(value, key, name)
            limits[operator] = min(limit, inherited.get(operator, limit))
        return limits

    def _types(self, stated: Any) -> dict[str, str]:
        if not isinstance(stated, dict):
            return dict.fromkeys(all_operators(), self._type_names(stated, "types"))
        return {
            self._operator(name, "types"): self._type_names(names, "types", name)
            for name, names in _undotted(stated).items()
        }

    def _type_names(self, names: Any, *keys: str) -> str:
        if not (isinstance(names, list) and names and all(type(name) is str for name in names)):
            raise self._fault(f"'{keys[-1]}' needs a list of types, such as [\"f32\"]", *keys)
        for name in names:
            if not _TYPE.fullmatch(name):
                hint = "write f32, i32, ui8, or with a q for quantised, qi8"
                raise self._fault(f"there is no type '{name}'; {hint}", *keys, name)
        return " ".join(names)

    def _parse(self) -> dict[str, Any]:
        import tomllib  # most runs name no target file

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
