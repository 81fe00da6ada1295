"""Counts the instructions of a package's benchmarks, which a busy machine does not change."""

import re
from collections.abc import Sequence

from package_recipes.trial import BuildFailure, Trial

CACHEGRIND = ("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counted.out")


def count(trial: Trial, command: Sequence[str]) -> int:
    # Debian 12's Valgrind cannot read Clang's DWARF 5.
    trial.step(["objcopy", "--strip-debug", command[0], "counted"])
    succeeded, printed = trial.execute([*CACHEGRIND, "./counted", *command[1:]])
    if not succeeded or not (total := re.search(r"I +refs: +([\d,]+)", printed)):
        raise BuildFailure(f"the benchmark {command[0]} failed")
    return int(total[1].replace(",", ""))


def instructions(trial: Trial) -> dict[str, int]:
    return {name: count(trial, command) for name, command in trial.recipe.benchmarks.items()}
