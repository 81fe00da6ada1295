"""Runs `tenon abi diff` and abidiff on two versions of a library, and reads their reports."""

import json
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from abi_comparison.names import demangled, plain_name
from common.timing import Stopwatch
from common.toolchain import Failure, Word

# The bits of abidiff's exit status.
CHANGED, INCOMPATIBLE = 4, 8


@dataclass(frozen=True)
class Side:
    """One version of a library, built and installed."""

    include_path: Path
    headers: Path
    library: Path
    language: str


@dataclass(frozen=True)
class Alarm:
    """A declaration that a tool calls broken."""

    name: str
    #: Demangled, if the tool gives one.
    symbol: str | None = None
    message: str = ""
    #: It follows from another alarm of the same report.
    is_consequence: bool = False

    def __str__(self) -> str:
        return self.symbol or self.name


@dataclass(frozen=True)
class TenonReport:
    is_broken: bool
    alarms: list[Alarm]
    seconds: float


@dataclass(frozen=True)
class AbidiffReport:
    #: Of its full report, and of its report of leaf changes.
    statuses: list[int]
    leaf_changes: str
    #: Of the faster of the two.
    seconds: float


def timed(command: Sequence[Word], statuses: Sequence[int]) -> tuple[int, str, float]:
    """Return the exit status, which must be among `statuses`, the output and the CPU time."""
    stopwatch = Stopwatch()
    with stopwatch.running():
        result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode not in statuses:
        raise Failure(f"exit status {result.returncode} from: {shlex.join(map(str, command))}\n{result.stderr[-4000:]}")
    return result.returncode, result.stdout, stopwatch.seconds


@dataclass(frozen=True)
class Tenon:
    program: Path
    reads_libraries: bool

    def compare(self, old: Side, new: Side) -> TenonReport:
        command: list[Word] = [self.program, "abi", "diff", "--json", "-x", old.language, old.headers, new.headers]
        if self.reads_libraries:
            command += ["--old-library", old.library, "--library", new.library]
        status, printed, seconds = timed(command, (0, 1))
        (comparison,) = json.loads(printed)["comparisons"]
        breaks = [finding for finding in comparison["findings"] if finding["breaks"]]
        if not bool(status) == bool(breaks) == (not comparison["compatible"]):
            raise Failure(f"Tenon's status, verdict and findings disagree on {new.headers}")
        symbols = demangled([each.get("symbol") or "" for each in breaks])
        alarms = [
            Alarm(each["name"], symbol or None, each["message"], each.get("cause") is not None)
            for each, symbol in zip(breaks, symbols, strict=True)
        ]
        return TenonReport(bool(status), alarms, seconds)


def abidiff(old: Side, new: Side) -> AbidiffReport:
    options: list[Word] = ["--no-added-syms", "--ignore-soname", "--fail-no-debug-info"]
    options += ["--headers-dir1", old.headers, "--headers-dir2", new.headers, old.library, new.library]
    verdicts = (0, CHANGED, INCOMPATIBLE, CHANGED | INCOMPATIBLE)
    full_status, _, full_seconds = timed(["abidiff", *options], verdicts)
    leaf_status, leaf_changes, leaf_seconds = timed(["abidiff", "--leaf-changes-only", *options], verdicts)
    return AbidiffReport([full_status, leaf_status], leaf_changes, min(full_seconds, leaf_seconds))


def abidiff_alarms(report: AbidiffReport) -> list[Alarm]:
    """The removed symbols, and the changed functions, variables and types."""

    def every(pattern: str) -> list[str]:
        return re.findall(pattern, report.leaf_changes, re.MULTILINE)

    removed = demangled(every(r"^  \[D\] (?:'.*' +\{)?([\w.$]+)"))
    changed = every(r"^  \[C\] '(.*?)'")
    types = every(r"^'(?:struct |class |union |enum |typedef )?(.*?)(?: at \S+)?' changed:$")
    alarms = [Alarm(plain_name(symbol), symbol, "removed") for symbol in removed]
    alarms += [Alarm(plain_name(declaration), message="changed") for declaration in changed]
    alarms += [Alarm(name, message="changed") for name in types]
    summaries = "\n".join(every(r"^.* summary: .*"))
    expected = sum(map(int, re.findall(r"(\d+) (?:\(\d+ filtered out\) )?(?:Removed|Changed|leaf type)", summaries)))
    if len(alarms) != expected:
        raise Failure(f"read {len(alarms)} of the {expected} changes in abidiff's report:\n{report.leaf_changes}")
    return alarms
