"""Checks tfl-optimize against LiteRT on many random graphs: random_graphs.py FIRST_SEED COUNT

Prints a line for each seed that fails. The graphs run in a child process, as LiteRT may abort.
"""

import multiprocessing
import os
import sys
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.fuzzing import check


def work(seed, end, failures):
    # LiteRT logs there, for every model.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    while seed.value < end:
        try:
            check(seed.value)
        except Exception as fault:
            failures.value += 1
            frames = traceback.extract_tb(fault.__traceback__)
            step = next(frame.line for frame in frames if frame.name == check.__name__)
            place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}"
            message = " ".join(str(fault).split())[:240]
            print(f"seed {seed.value}: {message} ({place}, from `{step}`)", flush=True)
        seed.value += 1


def main(first, count):
    seed, failures = multiprocessing.RawValue("q", first), multiprocessing.RawValue("q", 0)
    while seed.value < first + count:
        child = multiprocessing.Process(target=work, args=(seed, first + count, failures))
        child.start()
        child.join()
        if child.exitcode:
            print(f"seed {seed.value}: the process ended with status {child.exitcode}", flush=True)
            failures.value += 1
            seed.value += 1
    print(f"{failures.value} of {count} graphs failed")
    return bool(failures.value)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
