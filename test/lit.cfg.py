from pathlib import Path

from edgeir.tools.testing import configure_lit

config = globals()["config"]
config.name = "edgeir"
config.test_exec_root = str(Path(__file__).parents[1] / ".lit")
configure_lit(config)
# Tests already run side by side, and to start BLAS's threads takes a tenth of a command's time.
config.environment["OPENBLAS_NUM_THREADS"] = "1"
# A check that has compared nothing must not pass. Tests of that case give --no-numerics-strict.
config.substitutions.append(
    ("--verify-numerics(?! --(no-)?numerics-strict)", "--verify-numerics --numerics-strict")
)
