"""Running models on LiteRT and TFLite Micro themselves. See docs/guides/running.md."""

from edgeir.dialects.tfl.runtimes.models import failing_at as failing_at
from edgeir.dialects.tfl.runtimes.models import run_function as run_function
from edgeir.dialects.tfl.runtimes.models import to_model as to_model
from edgeir.dialects.tfl.runtimes.runtime import Runtime as Runtime
from edgeir.dialects.tfl.runtimes.runtime import RuntimeFailure as RuntimeFailure
