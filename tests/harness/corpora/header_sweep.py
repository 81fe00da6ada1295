#!/usr/bin/env python3
"""Run `tenon abi show` on a seeded sample of the headers of LLVM, Clang, Boost and ICU.

It must not crash, print to stderr, or refuse a header that Clang compiles, and `tenon abi diff` must call its JSON
compatible with itself. A header that both refuse is counted apart, and another of its library is drawn.
"""

import itertools
import json
import os
import random
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from pathlib import Path

from common.command_line import exit_with, positive
from common.packages import icu_headers, installed
from common.screening import llvm_include_directory
from common.suites import Journal, add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import Build, Failure, Word

TIMEOUT_SECONDS = 600
ERROR_STATUS = 2


class Outcome(Enum):
    COMPATIBLE = "compatible with themselves"
    EMPTY = "with nothing to compare"
    FAULT = "faults"
    INVALID = "more that Clang refuses too"


class Fault(Exception):
    def __init__(self, what: str, command: Sequence[Word], printed: str = "") -> None:
        lines = [line for line in printed.splitlines() if not line.startswith("In file included from")]
        first_lines = "".join(f"\n    {line[:300]}" for line in lines[:4])
        super().__init__(f"{what}: {shlex.join(map(str, command))}{first_lines}")


def libraries() -> dict[str, list[Path]]:
    """The headers of each. ICU has the fewest and comes first, so that the others can make up its share."""

    def under(directory: Path, package: str, suffix: str) -> list[Path]:
        return sorted(installed(directory, package).rglob(f"*{suffix}"))

    llvm = llvm_include_directory()
    return {
        "ICU": icu_headers(),
        "Clang": under(llvm / "clang", "libclang-22-dev", ".h"),
        "LLVM": under(llvm / "llvm", "llvm-22-dev", ".h"),
        "Boost": under(Path("/usr/include/boost"), "libboost-dev", ".hpp"),
    }


def attempt(command: Sequence[Word]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise Fault("no answer in time", command) from None


def selects_anything(description: str) -> bool:
    lists = (value for target in json.loads(description)["targets"] for value in target.values())
    items = (item for each in lists if isinstance(each, list) for item in each)
    return any(isinstance(item, dict) and item.get("selected") for item in items)


class Sweep:
    def __init__(self, build: Build, journal: Journal) -> None:
        self.tenon = build.program
        self.clang = build.clang("linux").cxx
        self.journal = journal
        self.flags = ["-x", "c++", "-std=c++17", "-w", f"-I{llvm_include_directory()}"]

    def describe(self, header: Path) -> str | None:
        """Its JSON, or None if it does not compile."""
        shown = attempt([self.tenon, "abi", "show", "--json", *self.flags, header])
        if shown.returncode not in (0, ERROR_STATUS) or "Stack dump" in shown.stderr:
            raise Fault(f"crash with status {shown.returncode}", shown.args, shown.stderr)
        if shown.returncode == ERROR_STATUS:
            if attempt([*self.clang, "-fsyntax-only", *self.flags, header]).returncode != 0:
                return None
            raise Fault("refusal of a header that compiles", shown.args, shown.stderr)
        if shown.stderr:
            raise Fault("output on stderr", shown.args, shown.stderr)
        try:
            json.loads(shown.stdout)
        except ValueError as error:
            raise Fault("invalid JSON", shown.args, str(error)) from None
        return shown.stdout

    def compare_with_itself(self, description: str) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch:
            baseline = Path(scratch, "base.json")
            baseline.write_text(description)
            compared = attempt([self.tenon, "abi", "diff", "--json", baseline, baseline])
        if compared.returncode == ERROR_STATUS and not selects_anything(description):
            return Outcome.EMPTY  # An empty selection is an error by design.
        if compared.returncode != 0 or compared.stderr:
            raise Fault(f"status {compared.returncode}", compared.args, compared.stderr + compared.stdout)
        (comparison,) = json.loads(compared.stdout)["comparisons"]
        if not comparison["compatible"] or any(finding["breaks"] for finding in comparison["findings"]):
            raise Fault("a break against itself", compared.args, compared.stdout)
        return Outcome.COMPATIBLE

    def check(self, header: Path) -> Outcome:
        for outcome in Outcome:
            if self.journal.has(f"{header} {outcome.name}"):
                return outcome
        try:
            description = self.describe(header)
            outcome = Outcome.INVALID if description is None else self.compare_with_itself(description)
        except Fault as fault:
            print(f"{header}\n  {fault}", flush=True)
            return Outcome.FAULT
        self.journal.add(f"{header} {outcome.name}")
        return outcome

    def draw(self, headers: Iterator[Path], share: int, pool: ThreadPoolExecutor) -> Counter[Outcome]:
        """Check headers until `share` of them have counted, or none is left."""
        tally: Counter[Outcome] = Counter()
        while batch := list(itertools.islice(headers, share - counted(tally))):
            tally.update(pool.map(self.check, batch))
        return tally


def counted(tally: Counter[Outcome]) -> int:
    return tally.total() - tally[Outcome.INVALID]


def report(name: str, tally: Counter[Outcome]) -> None:
    parts = ", ".join(f"{tally[outcome]} {outcome.value}" for outcome in Outcome)
    print(f"{name}, {counted(tally)} headers: {parts}", flush=True)


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--count", type=positive, default=1000, metavar="N", help="how many headers that compile")
    add_seed_argument(parser, "that of the draw")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), metavar="N")
    args = parser.parse_args()
    seed = choose_seed(args)
    sweep = Sweep(args.build, args.journal)
    total: Counter[Outcome] = Counter()
    headers_of = libraries()
    with ThreadPoolExecutor(args.jobs) as pool:
        for done, (name, headers) in enumerate(headers_of.items()):
            random.Random(f"{seed} {name}").shuffle(headers)
            share = (args.count - counted(total)) // (len(headers_of) - done)
            tally = sweep.draw(iter(headers), share, pool)
            report(name, tally)
            total += tally
    report("In all", total)
    if total[Outcome.FAULT]:
        raise Failure(f"{total[Outcome.FAULT]} headers show a fault")
    if counted(total) < args.count:
        raise Failure(f"only {counted(total)} headers compile")


if __name__ == "__main__":
    exit_with(main)
