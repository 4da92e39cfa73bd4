"""Finding the attributes that were meant as properties.

An op takes any attribute in `{...}`, so a misspelt property would leave the real one at its default
without a word. Names with a dialect prefix, such as `acme.note`, are never suspected.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from xdsl.ir import Attribute, Operation
from xdsl.irdl import IRDLOperation, OptionalDef

from edgeir.dialects.core.diagnostics import op_error, warn
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.xdsl_compat import ops_inside


def refuse_unknown_properties(op: Operation) -> None:
    """Raise an error for a name in `<{...}>` that the op does not define."""
    if not isinstance(op, IRDLOperation):
        return
    known = op.get_irdl_definition().properties
    for name, value in op.properties.items():
        if name not in known:
            raise op_error(op, describe_unknown_property(type(op), name, value))


def describe_unknown_property(op_type: type[IRDLOperation], name: str, value: Attribute) -> str:
    listed = ", ".join(op_type.get_irdl_definition().properties) or "none"
    meant = _meant_property(op_type, name, value)
    hint = f"did you mean '{meant}'?" if meant else f"it has {listed}"
    return f"has no property '{name}'; {hint}"


def report_misspelt_attributes(root: Operation) -> None:
    """Report each attribute of freshly parsed ops that resembles a property of its op."""
    for op, name, value in _unknown_attributes(root):
        if (meant := _meant_property(type(op), name, value)) is None:
            continue
        if meant == name:
            message = f"ignores the attribute '{name}'; did you mean the property of that name?"
        else:
            message = f"has no property '{name}'; did you mean '{meant}'?"
        if _stands_in_for(op, meant, value):
            raise op_error(op, message)
        warn(f"'{op.name}' op {message}", op)


def report_dropped_attributes(root: Operation) -> None:
    """Warn, once for each kind of op, of other unprefixed attributes: no model holds them."""
    first_uses: dict[tuple[str, str], Operation] = {}
    for op, name, value in _unknown_attributes(root):
        if isinstance(op, TensorOp) and _meant_property(type(op), name, value) is None:
            first_uses.setdefault((op.name, name), op)
    for (_, name), user in first_uses.items():
        warn(f"'{user.name}' op has no property '{name}', so the model leaves it out", user)


def _unknown_attributes(root: Operation) -> Iterator[tuple[IRDLOperation, str, Attribute]]:
    for op in (root, *ops_inside(root)):
        for name, value in op.attributes.items():
            if "." in name or not isinstance(op, IRDLOperation):
                continue
            if name not in op.get_irdl_definition().attributes:
                yield op, name, value


def _meant_property(op_type: type[IRDLOperation], name: str, value: Attribute) -> str | None:
    """The property that is spelt much like this, or that it shortens, as `activation` does."""
    properties = op_type.get_irdl_definition().properties
    by_spelling = {"_".join(_words(known)): known for known in properties}
    if close := get_close_matches("_".join(_words(name)), by_spelling, n=1):
        return by_spelling[close[0]]
    for known, definition in properties.items():
        if set(_words(name)) < set(_words(known)) and definition.constr.verifies(value):
            return known
    return None


def _words(name: str) -> list[str]:
    return re.split(r"[_-]", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())


def _stands_in_for(op: IRDLOperation, meant: str, value: Attribute) -> bool:
    """Whether the text lacks a property that the printer always writes, and has this value for it.

    Only that can be an error: any other text may be a stored program, which has to keep opening.
    """
    definition = op.get_irdl_definition()
    property = definition.properties[meant]
    if isinstance(property, OptionalDef):
        return False
    if meant not in op.properties:
        return True
    prints_defaults = isinstance(op, TensorOp) and definition.assembly_format is None
    # xDSL fills in the default itself, while a stated one is only equal to it.
    is_filled_in = op.properties[meant] is property.default_value
    return prints_defaults and is_filled_in and type(value) is type(property.default_value)
