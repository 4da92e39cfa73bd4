"""Pass options: between a pass's typed dataclass fields and their text in a pipeline."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from edgeir.dialects.core.diagnostics import did_you_mean

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_NUMBERS: dict[Any, str] = {int: "an integer", float: "a number"}


@dataclasses.dataclass(frozen=True)
class OptionField:
    field: dataclasses.Field[Any]
    type: Any

    @property
    def is_open(self) -> bool:
        """Whether it is a `dict[str, ...]`, which takes the options that have no field."""
        return get_origin(self.type) is dict

    @property
    def default(self) -> Any:
        """`dataclasses.MISSING` if the option is required."""
        if self.field.default_factory is not dataclasses.MISSING:
            return self.field.default_factory()
        is_optional = NoneType in get_args(self.type) and self.field.default is dataclasses.MISSING
        return None if is_optional else self.field.default


def options_of(owner: type[Any]) -> dict[str, OptionField]:
    """A class's options, by their dashed names."""
    hints = get_type_hints(owner)
    return {
        field.name.replace("_", "-"): OptionField(field, hints[field.name])
        for field in dataclasses.fields(owner)
        if field.init and field.name != "name"
    }


def convert(items: Sequence[str] | None, type: Any) -> Any:
    """The value of an option's comma-separated items; None stands for a bare flag."""
    origin, arguments = get_origin(type), get_args(type)
    if origin in (Union, UnionType):
        return _convert_to_any(items, [choice for choice in arguments if choice is not NoneType])
    if items is None:
        if type is bool:
            return True
        raise ValueError("needs a value")
    if origin in (tuple, list, Sequence):
        is_fixed = origin is tuple and Ellipsis not in arguments
        types = arguments if is_fixed else arguments[:1] * len(items)
        if len(types) != len(items):
            raise ValueError(f"needs {len(types)} values, but has {len(items)}")
        values = [convert([item], item_type) for item, item_type in zip(items, types, strict=True)]
        return values if origin is list else tuple(values)
    return _convert_scalar(",".join(items), type)


def _convert_to_any(items: Sequence[str] | None, types: Sequence[Any]) -> Any:
    """Convert to the first type that fits. `str` fits anything, so it comes last."""
    *others, last = sorted(types, key=lambda type: type is str)
    for type in others:
        try:
            return convert(items, type)
        except ValueError:
            continue
    return convert(items, last)


def _convert_scalar(text: str, target: Any) -> Any:
    choices: dict[str, Any]
    if target is bool:
        choices = _BOOLEANS
    elif get_origin(target) is Literal:
        choices = {format_value(choice): choice for choice in get_args(target)}
    elif isinstance(target, type) and issubclass(target, Enum):
        choices = {str(member.value): member for member in target}
    else:
        try:
            return target(text)
        except ValueError:
            raise ValueError(f"needs {_NUMBERS.get(target, target)}, not '{text}'") from None
    key = text.lower() if target is bool else text
    if key not in choices:
        known = "true or false" if target is bool else f"one of {', '.join(choices)}"
        raise ValueError(f"needs {known}, not '{text}'{did_you_mean(text, choices)}")
    return choices[key]


def format_value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (tuple, list)):
        return ",".join(map(format_value, value))
    if isinstance(value, dict):
        return " ".join(f"{key}={format_value(item)}" for key, item in value.items())
    text = str(value.value if isinstance(value, Enum) else value)
    if re.fullmatch(r"""[^\s,{}"']+""", text):
        return text
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def describe_options(options: Mapping[str, OptionField]) -> str:
    """The options as a message lists them: `size (required), axis (default: 0)`."""

    def default(value: Any) -> str:
        if value is dataclasses.MISSING:
            return "required"
        return f"default: {'none' if value in (None, '', (), {}) else format_value(value)}"

    return ", ".join(f"{name} ({default(o.default)})" for name, o in options.items()) or "none"


def format_options(owner: Any) -> str:
    """The options that differ from their defaults, as `{a=1 b=x,y}`; or nothing."""
    settings = [
        format_value(value if option.is_open else {name: value})
        for name, option in options_of(type(owner)).items()
        if (value := getattr(owner, option.field.name)) != option.default
    ]
    return f"{{{' '.join(settings)}}}" if settings else ""
