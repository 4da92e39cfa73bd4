"""Checks passes on random graphs against the real runtimes: random_graphs.py FIRST_SEED COUNT

Prints a line for each finding, and then how much was compared. With --seeds, the numbers are seeds.
"""

import gc
import sys
import traceback
from collections import Counter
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
    gc.set_threshold(100_000)  # Collections would take a fifth of the time.
    counts, failures = Counter(), 0
    for seed in seeds:
        findings = findings_of(seed, counts)
        failures += bool(findings)
        for finding in findings:
            print(f"seed {seed}: {' '.join(finding.split())[:300]}", flush=True)
    for (subject, what), count in sorted(counts.items()):
        print(f"{subject}: {count} {what}")
    print(f"{failures} of {len(seeds)} graphs failed")
    return bool(failures)


if __name__ == "__main__":
    match sys.argv[1:]:
        case "--seeds", *seeds:
            sys.exit(main([*map(int, seeds)]))
        case first, count:
            sys.exit(main(range(int(first), int(first) + int(count))))
    sys.exit(__doc__)
