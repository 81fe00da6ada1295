#!/usr/bin/env python3
"""Measure Tenon beside clang-22: compile time, memory, and the speed and size of the code.

Times are CPU seconds, the best of several runs that alternate between the two compilers.
"""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from command_line import exit_with, make_parser
from packages import sqlite_sources
from recipes import PROGRAMS, googletest_library, googletest_root, link, sqlite_queries
from toolchain import Compiler, Failure, Word, run

Command = Sequence[Word]


@dataclass(frozen=True)
class Row:
    what: str
    unit: str
    values: Sequence[float]  # Tenon's, then Clang's.
    goal: float | None = None

    def __str__(self) -> str:
        ratio = self.values[0] / self.values[1]
        verdict = f"  {self.goal:.2f}{'' if ratio <= self.goal else ' missed'}" if self.goal else ""
        figures = "".join(f"{value:11.1f} {self.unit:3}" for value in self.values)
        return f"{self.what:42}{figures}{ratio:7.3f}{verdict}"


def measure(command: Command, directory: Path) -> tuple[float, float]:
    """Return milliseconds of CPU time and MiB of peak memory."""
    child = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise Failure(f"exit status {child.returncode} from {command[0]}")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024


def code_size(program: Word) -> float:
    """Return the KiB of code and read-only data."""
    return int(run(["size", program]).splitlines()[1].split()[0]) / 1024


@dataclass(frozen=True)
class Bench:
    compilers: tuple[Compiler, Compiler]
    scratch: Path

    def best(self, commands: Sequence[Command], runs: int) -> tuple[list[float], list[float]]:
        """Return each command's least time, and its least peak memory."""
        rounds = [[measure(command, self.scratch) for command in commands] for _ in range(runs)]
        columns = list(zip(*rounds))
        return [min(time for time, _ in runs) for runs in columns], [min(peak for _, peak in runs) for runs in columns]

    def compile(self, source: Path, runs: int, time_goal: float | None, memory_goal: float | None) -> Iterator[Row]:
        commands = [[*compiler.driver_for(source), "-O0", "-g", "-c", str(source)] for compiler in self.compilers]
        times, peaks = self.best(commands, runs)
        yield Row(f"{source.name}: compile at -O0 -g", "ms", times, time_goal)
        yield Row(f"{source.name}: peak memory at -O0 -g", "MiB", peaks, memory_goal)

    def execute(self, name: str, build: Callable[[Compiler, Path], Command], size_goal: float | None) -> Iterator[Row]:
        commands = [build(compiler, Path(tempfile.mkdtemp(dir=self.scratch))) for compiler in self.compilers]
        yield Row(f"{name}: run time at -O2", "ms", self.best(commands, 11)[0], 1.03)
        yield Row(f"{name}: code size at -O2", "KiB", [code_size(command[0]) for command in commands], size_goal)


def compile_time(bench: Bench) -> Iterator[Row]:
    hello = bench.scratch / "hello.c"
    hello.write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
    yield from bench.compile(hello, 41, 0.6, None)
    yield from bench.compile(sqlite_sources() / "sqlite3.c", 5, 1.0, 1.0)
    yield from bench.compile(PROGRAMS / "containers.cpp", 5, None, None)


def sqlite(bench: Bench) -> Iterator[Row]:
    def build(compiler: Compiler, directory: Path) -> Command:
        return [*sqlite_queries(compiler, "-O2", directory), ":memory:", "100000"]

    return bench.execute("SQLite", build, None)


def googletest(bench: Bench) -> Iterator[Row]:
    def build(compiler: Compiler, directory: Path) -> Command:
        tests = googletest_root() / "test/googletest-printers-test.cc"
        program = link(compiler, directory / "gtest", ["-O2", "-w", *googletest_library(), tests])
        return [*program, "--gtest_repeat=1000", "--gtest_brief=1"]

    return bench.execute("GoogleTest", build, 1.05)


def containers(bench: Bench) -> Iterator[Row]:
    def build(compiler: Compiler, directory: Path) -> Command:
        return link(compiler, directory / "containers", ["-O2", PROGRAMS / "containers.cpp"])

    return bench.execute("containers.cpp", build, 1.05)


PARTS = {"compile": compile_time, "sqlite": sqlite, "googletest": googletest, "containers": containers}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="PART", help=f"default: all of {', '.join(PARTS)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"{'':42}{'Tenon':>11}{'clang-22':>15}{'ratio':>11}  goal")
    with tempfile.TemporaryDirectory(prefix="tenon-bench-") as scratch:
        bench = Bench((args.build.tenon("linux"), args.build.clang("linux")), Path(scratch))
        for name in args.names or PARTS:
            for row in PARTS[name](bench):
                print(row, flush=True)


if __name__ == "__main__":
    exit_with(main)
