"""The options of the printer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PrintOptions:
    generic: bool = False
    """Print every op in the generic form."""
    debuginfo: bool = False
    """Print whole locations, and not only the names in them."""
    elide_larger_than: int | None = None
    """Leave out the data of constants with more elements than this, unless they are splats."""
    local_scope: bool = False
    """Spell out each type where it is used, and define no aliases."""
    compact: bool = False
    """Print ops in the compact form, and what is long after them. `generic` overrules it."""

    @property
    def is_compact(self) -> bool:
        return self.compact and not self.generic


DEFAULT_OPTIONS = PrintOptions()
