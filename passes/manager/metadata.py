"""A model's metadata describes its graph, and no pass or pattern has to know of that."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from edgeir.passes.manager.base import top_level

_is_tracking = ContextVar("is_tracking", default=False)


@contextmanager
def tracking_pipeline(module: Operation) -> Iterator[None]:
    """Around a pipeline, which answers for all that its passes do to the module."""
    if not isinstance(module, ModuleOp) or "tfl.metadata" not in module.attributes:
        yield
        return
    from edgeir.dialects.tfl.flatbuffer.stale_metadata import tracking_changes  # loads the schema

    token = _is_tracking.set(True)
    try:
        with tracking_changes(module):
            yield
    finally:
        _is_tracking.reset(token)


def tracking_driver(root: Operation) -> AbstractContextManager[None]:
    """Around a driver of patterns, which users also call outside any pipeline."""
    return nullcontext() if _is_tracking.get() else tracking_pipeline(top_level(root))
