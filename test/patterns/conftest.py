"""The pattern checker on edgeir's own patterns: `pytest test/patterns`."""

import gc

# The search makes many small programs, and collecting after each would take much of its time.
gc.set_threshold(100_000)


def pytest_addoption(parser):
    parser.addoption("--effort", type=float, default=0.016, help="of the search for each pattern")
    parser.addoption("--seed", type=int, default=0, help="of the search for each pattern")
