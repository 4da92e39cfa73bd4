"""What RUN lines can count on, under lit and under edgeir-update-checks alike."""

import os
import sysconfig

SUBSTITUTIONS = {"%roundtrip": "edgeir-opt %s --split-input-file --verify-roundtrip | filecheck %s"}
"""What RUN lines may use besides lit's own."""


def search_path() -> str:
    """Where RUN lines find commands: first in this Python environment, activated or not."""
    return os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
