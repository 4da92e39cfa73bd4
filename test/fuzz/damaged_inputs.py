"""Feeds damaged inputs to a reader, under caps on time and memory, and lists what fails by kind.

A target is a module in support/fuzz_targets.
"""

import argparse
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from support import fuzz_targets
from support.mutation import case, failures, fuzz


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    names = [module.name for module in pkgutil.iter_modules(fuzz_targets.__path__)]
    parser.add_argument("target", choices=names)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--replay", type=int, metavar="CASE", help="run one case, with no caps")
    flags = parser.parse_args()
    target = import_module(f"{fuzz_targets.__name__}.{flags.target}").target()
    if flags.replay is not None:
        data = case(target, flags.replay)
        print(ascii(data))
        target.run(data)
        return 0
    outcomes = fuzz(target, range(flags.first, flags.first + flags.count))
    failed = failures(outcomes)
    for kind, cases in sorted(outcomes.items()):
        number, said = next(iter(cases.items()))
        print(f"{len(cases):6} {kind}" + f", as in case {number}: {said!a}" * (kind in failed))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
