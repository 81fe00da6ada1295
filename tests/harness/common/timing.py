"""Measures commands side by side, and prints the ratios."""

import os
import resource
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from common.toolchain import Failure, Word

Command = Sequence[Word]


@dataclass(frozen=True)
class Row:
    what: str
    unit: str
    values: Sequence[float]  # Ours, the peer's that the ratio is to, then any others.
    goal: float | None = None

    def __str__(self) -> str:
        ratio = self.values[0] / self.values[1]
        verdict = f"{self.goal:.2f}{'' if ratio <= self.goal else ' missed'}" if self.goal else ""
        figures = [f"{value:11.1f} {self.unit:3}" for value in self.values]
        return f"{self.what:42}{''.join(figures[:2])}{ratio:7.3f}  {verdict:11}{''.join(figures[2:])}".rstrip()


@dataclass
class Stopwatch:
    """Adds up the CPU time of the commands that end while it is running."""

    seconds: float = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        yield
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.seconds += after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def heading(ours: str, peer: str, other: str = "") -> str:
    return f"{'':42}{ours:>11}{peer:>15}{'ratio':>11}  {'goal':11}{other:>11}".rstrip()


def measure(command: Command, directory: Path) -> tuple[float, float]:
    """Return milliseconds of CPU time and MiB of peak memory."""
    child = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise Failure(f"exit status {child.returncode} from {command[0]}")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024


def best_of(
    runs: int, commands: Sequence[Command], directory: Path, before_round: Callable[[], object] = lambda: None
) -> tuple[list[float], list[float]]:
    """Run the commands in turn, again and again. Return each one's least time, and its least peak memory."""
    rounds = []
    for _ in range(runs):
        before_round()
        rounds.append([measure(command, directory) for command in commands])
    columns = list(zip(*rounds))
    return [min(time for time, _ in runs) for runs in columns], [min(peak for _, peak in runs) for runs in columns]
