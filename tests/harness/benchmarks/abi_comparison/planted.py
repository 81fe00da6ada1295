"""Plants changes in a small library, checks their labels by running a program, and scores the tools' verdicts."""

import os
import subprocess
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from abi_comparison.score import Score
from abi_comparison.tools import INCOMPATIBLE, Side, Tenon, abidiff
from common.timing import Stopwatch
from common.toolchain import ROOT, Failure, run
from common.versions import new_version, old_version

DATA = ROOT / "tests/abi-gate"
PROGRAM_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Change:
    name: str
    breaks: bool
    edits: list[str]

    def applied_to(self, files: Mapping[str, str]) -> dict[str, str]:
        changed = dict(files)
        for edit in self.edits:
            old, new = old_version(edit), new_version(edit)
            if (count := sum(text.count(old) for text in changed.values())) != 1:
                raise Failure(f"{self.name}: the library has {old!r} {count} times")
            changed = {path: text.replace(old, new) for path, text in changed.items()}
        return changed


def changes() -> list[Change]:
    labelled = tomllib.loads((DATA / "changes.toml").read_text())
    labels = {"breaks": True, "harmless": False}
    return [Change(name, labels[label], edits) for label in labelled for name, edits in labelled[label].items()]


def build_library(files: Mapping[str, str], directory: Path, compiling: Stopwatch) -> Side:
    for path, text in files.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_text(text)
    sources = [path for path in files if path.endswith(".cpp")]
    with compiling.running():
        run(["g++", "-g", "-shared", "-fPIC", "-Iinclude", *sources, "-o", "libeasel.so"], directory)
    return Side(directory / "include", directory / "include/easel", directory / "libeasel.so", "c++")


def build_program(source: str, side: Side) -> Path:
    program = side.library.with_name("program")
    flags = [f"-I{side.include_path}", f"-L{side.library.parent}", "-leasel"]
    run(["g++", "-xc++", "-", *flags, "-o", program], stdin=source.encode())
    return program


def behaviour(program: Path, side: Side) -> bytes | None:
    """What the program prints with this side's library, or None if it fails."""
    directory = side.library.parent
    variables = {**os.environ, "LD_LIBRARY_PATH": str(directory)}
    try:
        result = subprocess.run(
            [program], cwd=directory, env=variables, capture_output=True, timeout=PROGRAM_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    return result.stdout if result.returncode == 0 else None


class OldProgram:
    def __init__(self, source: str, old: Side) -> None:
        self.source = source
        self.path = build_program(source, old)
        self.expected = behaviour(self.path, old)
        if not self.expected:
            raise Failure("the program fails with the unchanged library")

    def check_label(self, change: Change, new: Side) -> None:
        misbehaves = behaviour(self.path, new) != self.expected
        if misbehaves != change.breaks:
            raise Failure(f"{change.name} is mislabelled: the old program {'misbehaves' if misbehaves else 'works'}")
        if misbehaves and not self.rebuilding_explains(new):
            raise Failure(f"{change.name} changes what the library does: the program misbehaves even when rebuilt")

    def rebuilding_explains(self, new: Side) -> bool:
        """After a break of the interface, the program works once it is rebuilt, or no longer builds."""
        try:
            rebuilt = build_program(self.source, new)
        except Failure:
            return True
        return behaviour(rebuilt, new) == self.expected


def score_planted(tenon: Tenon, directory: Path) -> Score:
    library = tomllib.loads((DATA / "library.toml").read_text())
    building_old = Stopwatch()
    old = build_library(library["files"], directory / "unchanged", building_old)
    program = OldProgram(library["program"], old)
    score = Score("planted")
    surely_incompatible: list[Change] = []
    for change in changes():
        building_new = Stopwatch()
        new = build_library(change.applied_to(library["files"]), directory / change.name, building_new)
        program.check_label(change, new)
        ours, theirs = tenon.compare(old, new), abidiff(old, new)
        score.tenon.seconds += ours.seconds
        score.abidiff.seconds += building_old.seconds + building_new.seconds + theirs.seconds
        # Where its two reports disagree, abidiff is credited with the right one.
        is_flagged = any(theirs.statuses) if change.breaks else all(theirs.statuses)
        record(score, change, by_tenon=ours.is_broken, by_abidiff=is_flagged)
        if any(status & INCOMPATIBLE for status in theirs.statuses):
            surely_incompatible.append(change)
    real = sum(change.breaks for change in surely_incompatible)
    false = len(surely_incompatible) - real
    score.remarks.append(f"by status bit {INCOMPATIBLE} alone, abidiff finds {real} breaks, with {false} false alarms")
    return score


def record(score: Score, change: Change, by_tenon: bool, by_abidiff: bool) -> None:
    for tool, tally, is_flagged in (("Tenon", score.tenon, by_tenon), ("abidiff", score.abidiff, by_abidiff)):
        tally.breaks += is_flagged and change.breaks
        tally.false_alarms += is_flagged and not change.breaks
        if is_flagged != change.breaks:
            score.remarks.append(f"{'missed by' if change.breaks else 'false alarm of'} {tool}: {change.name}")
    score.missed += change.breaks and by_abidiff and not by_tenon
