"""--verify-roundtrip: a program's text reads back as the same program."""

from difflib import unified_diff
from itertools import islice

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import collect_diagnostics, error, note
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import PrintOptions, to_text
from edgeir.tools.files import read_module

_SHOWN_LINES = 20


def verify_roundtrip(module: ModuleOp, context: Context, *, compact: bool = False) -> None:
    """Each form is read back, and compared in the generic one, which hides nothing."""
    generic = PrintOptions(generic=True)
    expected = to_text(module, generic)
    forms = {"generic": expected, "custom": to_text(module)}
    if compact:
        forms["compact"] = to_text(module, PrintOptions(compact=True))
    for form, text in forms.items():
        with collect_diagnostics():  # the input has had the same warnings
            again = to_text(read_module(context, Source(f"<{form} form>", text)), generic)
        if again != expected:
            changes = unified_diff(expected.splitlines(), again.splitlines(), n=0, lineterm="")
            shown = note("\n".join(islice(changes, 2, _SHOWN_LINES)))
            raise error(f"the {form} form reads back as another program", module, shown)
