"""Checks passes on random graphs against the real runtimes: random_graphs.py FIRST_SEED COUNT

Prints a line for each finding, and how much was compared when it ends or is interrupted.
`random_graphs.py --seeds SEED...` checks single graphs.
"""

import gc
import signal
import sys
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.runtime_fuzzing import try_seed


def findings_of(seed, counts):
    try:
        trial = try_seed(seed)
        if trial.findings:  # An earlier model may have harmed the runtime's process.
            trial = try_seed(seed, is_isolated=True)
    except Exception as fault:
        place = traceback.extract_tb(fault.__traceback__)[-1]
        return [f"{fault!r} at {Path(place.filename).name}:{place.lineno}"]
    counts.update(trial.counts)
    return trial.findings


def main(seeds):
    gc.set_threshold(100_000)  # Most objects live as long as their graph.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    counts, done, failures = Counter(), 0, 0
    with suppress(KeyboardInterrupt):
        for seed in seeds:
            findings = findings_of(seed, counts)
            done, failures = done + 1, failures + bool(findings)
            for finding in findings:
                print(f"seed {seed}: {' '.join(finding.split())[:300]}", flush=True)
    for (subject, what), count in sorted(counts.items()):
        print(f"{subject}: {count} {what}")
    print(f"{failures} of {done} graphs failed")
    return bool(failures) or done < len(seeds)


if __name__ == "__main__":
    match sys.argv[1:]:
        case "--seeds", *seeds:
            sys.exit(main([*map(int, seeds)]))
        case first, count:
            sys.exit(main(range(int(first), int(first) + int(count))))
    sys.exit(__doc__)
