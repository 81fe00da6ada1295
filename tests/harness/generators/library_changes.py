#!/usr/bin/env python3
"""Change random libraries, and check `tenon abi diff` against what their old programs then do.

Each case is a library, a program that uses all of it, and one change. Clang builds them, or GCC for
Objective-C. If the old program misbehaves with the new library, and passes once it is rebuilt, the
change must be called broken. Two changes in five are harmless by construction, and at most 2% of
those may be called broken. A changed constant, default argument or export must at least be named.
"""

import argparse
import os
import resource
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from change_kinds import ChangeKind, make_change
from harmless_changes import HARMLESS
from library_statements import digest
from library_trials import Trial, Workshop
from random_records import Dice
from risky_changes import RISKY
from common.command_line import exit_with, positive
from common.suites import add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import TARGETS, Failure

KINDS = {each.name: each for each in HARMLESS.kinds + RISKY.kinds}
MAX_FALSE_ALARM_SHARE = 0.02
# Of each five seeds, these are for harmless changes.
HARMLESS_REMAINDERS = (0, 2)


class Outcome(Enum):
    CAUGHT = "caught"
    ACCEPTED = "accepted"
    #: The change is not harmless by construction, but this program behaves. Either answer will do.
    UNDECIDED = "undecided"
    FALSE_ALARM = "false alarm"
    MISSED = "missed"
    UNNAMED = "not named"
    ERROR = "error of abi diff"
    FAULT = "fault of the generator"


PASSING = (Outcome.CAUGHT, Outcome.ACCEPTED, Outcome.UNDECIDED)
FAILING = (Outcome.MISSED, Outcome.UNNAMED, Outcome.ERROR, Outcome.FAULT)


@dataclass(frozen=True)
class Case:
    target: str
    seed: int
    kind: ChangeKind

    def __str__(self) -> str:
        return f"{self.target}-{self.seed}-{self.kind.name}"


def kind_for(target: str, seed: int, names: list[str] | None) -> ChangeKind | None:
    """Seeds take the kinds in turn, so that a long run has them all."""
    if names:
        kinds, turn = [KINDS[name] for name in names], seed
    else:
        is_harmless = seed % 5 in HARMLESS_REMAINDERS
        remainders = [each for each in range(5) if (each in HARMLESS_REMAINDERS) == is_harmless]
        kinds = (HARMLESS if is_harmless else RISKY).kinds
        turn = seed // 5 * len(remainders) + remainders.index(seed % 5)
    kinds = sorted((each for each in kinds if target in each.targets), key=lambda each: digest(target + each.name))
    return kinds[turn % len(kinds)] if kinds else None


def judge(case: Case, workshop: Workshop, directory: Path, must_rebuild: bool) -> tuple[Outcome, str]:
    dice = Dice(digest(f"{case.target} {case.seed}"))
    try:
        change = make_change(case.kind, dice, case.target == "windows")
        trial = Trial(workshop, change, directory, dice.choice(("-O0", "-O0", "-O1")))
        complaint = trial.misbehaviour(must_rebuild)
    except Failure as failure:
        return Outcome.FAULT, str(failure)
    verdict = trial.ask_tenon()
    if verdict.status not in (0, 1):
        return Outcome.ERROR, f"status {verdict.status}: {verdict.output}"
    if complaint:
        return (Outcome.CAUGHT, "") if verdict.status else (Outcome.MISSED, f"the old program ends with {complaint}")
    if verdict.status == 0 and change.name_to_report not in verdict.output:
        return Outcome.UNNAMED, f"nothing is said of {change.name_to_report}"
    if not case.kind.is_harmless:
        return Outcome.UNDECIDED, ""
    return (Outcome.FALSE_ALARM, verdict.output) if verdict.status else (Outcome.ACCEPTED, "")


def counts_line(outcomes: dict[Case, Outcome]) -> str:
    counts = Counter(outcomes.values())
    return (
        f"{len(outcomes)} changes, {counts[Outcome.CAUGHT] + counts[Outcome.MISSED]} misbehaving, "
        f"{sum(case.kind.is_harmless for case in outcomes)} harmless, {counts[Outcome.MISSED]} missed, "
        f"{counts[Outcome.FALSE_ALARM]} false alarms"
    )


def report(outcomes: dict[Case, Outcome], is_by_kind: bool) -> None:
    for name in KINDS if is_by_kind else ():
        if of_kind := {case: outcome for case, outcome in outcomes.items() if case.kind.name == name}:
            print(f"{name}: {counts_line(of_kind)}")
    for wrong in (*FAILING, Outcome.FALSE_ALARM):
        if kinds := Counter(case.kind.name for case, outcome in outcomes.items() if outcome is wrong):
            print(f"{wrong.value}: {', '.join(f'{name} ({count})' for name, count in sorted(kinds.items()))}")
    for target in dict.fromkeys(case.target for case in outcomes):
        print(f"{target}: {counts_line({case: each for case, each in outcomes.items() if case.target == target})}")
    print(f"in all: {counts_line(outcomes)}", flush=True)


def require_success(outcomes: dict[Case, Outcome]) -> None:
    counts = Counter(outcomes.values())
    reasons = [f"{each.value}: {counts[each]}" for each in FAILING if counts[each]]
    if counts[Outcome.FALSE_ALARM] > MAX_FALSE_ALARM_SHARE * sum(case.kind.is_harmless for case in outcomes):
        reasons.append(f"more than {MAX_FALSE_ALARM_SHARE:.0%} of the harmless changes are called broken")
    if reasons:
        raise Failure("; ".join(reasons) + "\nrun one again with --target TARGET --seed SEED --count 1 --kind KIND")


def parse_arguments() -> argparse.Namespace:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--count", type=positive, default=500, help="how many changes for each target")
    add_seed_argument(parser, "that of the first one")
    parser.add_argument("--target", action="append", choices=TARGETS, help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), metavar="N")
    parser.add_argument("--kind", action="append", choices=KINDS, metavar="KIND", help="only this kind of change")
    parser.add_argument("--by-kind", action="store_true", help="print the counts for each kind too")
    parser.add_argument("--rebuild", action="store_true", help="rebuild even the programs that behave")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave all cases here, and not only those that fail")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    start = choose_seed(args)
    targets = list(dict.fromkeys(args.target or TARGETS))
    cases = [
        Case(target, seed, kind)
        for seed in range(start, start + args.count)
        for target in targets
        if (kind := kind_for(target, seed, args.kind))
    ]
    # Many of the programs crash.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    root = (args.keep or Path(tempfile.mkdtemp(prefix="library-changes-"))).resolve()
    root.mkdir(parents=True, exist_ok=True)
    workshops = {target: Workshop(args.build, target, root) for target in targets}

    def settle(case: Case) -> Outcome:
        if earlier := next((each for each in PASSING if args.journal.has(f"{case} {each.value}")), None):
            return earlier
        directory = root / str(case)
        shutil.rmtree(directory, ignore_errors=True)
        outcome, details = judge(case, workshops[case.target], directory, args.rebuild)
        if outcome not in PASSING:
            print(f"{outcome.value}: {directory}\n  " + details.replace("\n", "\n  "), flush=True)
            return outcome
        args.journal.add(f"{case} {outcome.value}")
        if not args.keep:
            shutil.rmtree(directory)
        return outcome

    with ThreadPoolExecutor(args.jobs) as pool:
        outcomes = dict(zip(cases, pool.map(settle, cases)))
    if not args.keep and all(each in PASSING for each in outcomes.values()):
        shutil.rmtree(root)
    report(outcomes, args.by_kind)
    require_success(outcomes)


if __name__ == "__main__":
    exit_with(main)
