"""An operator's version in a file, which may be above the lowest that supports it."""

from xdsl.ir import Operation

from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.versions import required_version


def version_of(op: Operation) -> int:
    """The version to write. The file's holds only while the op needs what it needed on import."""
    needed, noted = required_version(op), keys.VERSION.get(op.attributes, {})
    version: int = keys.STORED.require(noted) if keys.NEEDED.get(noted) == needed else needed
    return version


def forget_stored_version(op: Operation) -> None:
    """Let the op be written with the lowest version that supports it."""
    op.attributes.pop(keys.VERSION.name, None)
