import pytest

from support import litert


@pytest.fixture(autouse=True)
def _current_kernels():
    """Older reference kernels take fewer types, and round some results otherwise."""
    if litert.IS_OLD:
        pytest.skip(litert.needs_current_kernels.kwargs["reason"])
