#!/usr/bin/env python3
"""Measure Tenon beside clang-22 and GCC: compile time, memory, and the speed and size of the code.

Times are CPU time, the best of several runs that alternate between the compilers.
"""

import json
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from common.command_line import exit_with, make_parser
from common.packages import sqlite_sources
from common.recipes import PROGRAMS, googletest_library, googletest_root, link, sqlite_queries
from common.timing import Command, Row, best_of, heading
from common.toolchain import Compiler, Failure, run

GCC = Compiler("GCC", "linux", ("gcc",), ("g++",), ())


@dataclass(frozen=True)
class Source:
    path: Path
    runs: int
    debug_goal: float | None = None


@dataclass(frozen=True)
class Bench:
    tenon: Compiler
    clang: Compiler
    #: The program before it was tuned.
    plain: Path
    scratch: Path

    def sources(self) -> list[Source]:
        hello, parser = self.scratch / "hello.c", self.scratch / "json.cpp"
        hello.write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
        parser.write_text("#include <nlohmann/json.hpp>\nauto read(char *s) { return nlohmann::json::parse(s); }\n")
        return [
            Source(hello, 41),
            Source(sqlite_sources() / "sqlite3.c", 5, 0.33),
            Source(PROGRAMS / "containers.cpp", 5),
            Source(parser, 5),
            Source(googletest_root() / "src/gtest-all.cc", 5, 0.5),
        ]

    def compile(self, source: Source, flags: str, runs: int, time_goal: float | None) -> Iterator[Row]:
        commands = [compile_command(compiler, source.path, flags) for compiler in (self.tenon, self.clang, GCC)]
        times, peaks = best_of(runs, commands, self.scratch)
        yield Row(f"{source.path.name}: compile at {flags}", "ms", times, time_goal)
        yield Row(f"{source.path.name}: peak memory at {flags}", "MiB", peaks, 1.1)

    def execute(self, name: str, build: Callable[[Compiler, str, Path], Command], size: float | None) -> Iterator[Row]:
        for level, runs, time_goal, size_goal in (("-O0", 5, 1.0, None), ("-O2", 11, 1.03, size)):
            compilers = (self.tenon, self.clang)
            commands = [build(compiler, level, Path(tempfile.mkdtemp(dir=self.scratch))) for compiler in compilers]
            yield Row(f"{name}: run time at {level}", "ms", best_of(runs, commands, self.scratch)[0], time_goal)
            yield Row(f"{name}: code size at {level}", "KiB", [code_size(command) for command in commands], size_goal)


def compile_command(compiler: Compiler, source: Path, flags: str) -> Command:
    root = googletest_root()
    return [*compiler.driver_for(source), *flags.split(), "-w", f"-I{root}", "-c", source, "-o", "out.o"]


def code_size(command: Command) -> float:
    """Return the KiB of the program's code and read-only data."""
    return int(run(["size", command[0]]).splitlines()[1].split()[0]) / 1024


def debug_compiles(bench: Bench) -> Iterator[Row]:
    for source in bench.sources():
        yield from bench.compile(source, "-O0 -g", source.runs, source.debug_goal)


def optimised_compiles(bench: Bench) -> Iterator[Row]:
    for source in bench.sources():
        yield from bench.compile(source, "-O2", source.runs // 2, 0.7)


def header_cache(bench: Bench) -> Iterator[Row]:
    """Filling the cache is compared with Tenon's plain compile, and a compile from it with Clang's."""
    cache = bench.scratch / "cache"
    os.environ.update(XDG_CACHE_HOME=str(cache), TENON_CACHE_FILL="always")
    for source in bench.sources():
        if source.path.suffix != ".cpp":
            continue
        plain, clang = (compile_command(compiler, source.path, "-O0 -g") for compiler in (bench.tenon, bench.clang))
        cached = [*plain, "-fheader-cache"]
        commands = [cached, cached, plain, clang]
        times, _ = best_of(source.runs, commands, bench.scratch, lambda: shutil.rmtree(cache, ignore_errors=True))
        yield Row(f"{source.path.name}: fill the cache, to plain", "ms", times[0::2], 1.6)
        yield Row(f"{source.path.name}: compile from the cache", "ms", times[1::2])


def phase_times(bench: Bench, source: Source, *flags: str) -> Counter[str]:
    """The microseconds of each phase, in the quickest of three compiles."""

    def traced() -> Counter[str]:
        run([*compile_command(bench.tenon, source.path, "-O0 -g"), "-ftime-trace", *flags], bench.scratch)
        events = json.loads((bench.scratch / "out.json").read_text())["traceEvents"]
        totals = (event for event in events if "Total " in event["name"])
        return Counter({event["name"].removeprefix("Total "): event["dur"] for event in totals})

    return min((traced() for _ in range(3)), key=lambda total: total["ExecuteCompiler"])


def back_ends(bench: Bench) -> Iterator[Row]:
    for source in bench.sources()[1:]:
        ours, llvms = phase_times(bench, source), phase_times(bench, source, "-fno-baseline-backend")
        if ours["CodeGenPasses"]:
            raise Failure(f"the baseline back end does not compile {source.path.name}")
        times = [ours["BaselineBackEnd"] / 1000, llvms["CodeGenPasses"] / 1000]
        yield Row(f"{source.path.name}: back end, to LLVM's", "ms", times, 1 / 8)


def gains(bench: Bench) -> Iterator[str]:
    """What tuning and the baseline back end each take off a compile."""
    plain = replace(bench.tenon, cc=(str(bench.plain), "cc"), cxx=(str(bench.plain), "c++"))
    by_llvm = "-O0 -g -fno-baseline-backend"
    steps = ((plain, by_llvm), (bench.tenon, by_llvm), (bench.tenon, "-O0 -g"), (bench.clang, "-O0 -g"))
    for source in bench.sources():
        commands = [compile_command(compiler, source.path, flags) for compiler, flags in steps]
        *times, clang = best_of(source.runs, commands, bench.scratch)[0]
        shares = "{:.2f} with neither, {:.2f} tuned, {:.2f} with both".format(*(time / clang for time in times))
        yield f"{source.path.name} at -O0 -g, to Clang's: {shares}"


def phases(bench: Bench) -> Iterator[str]:
    for source in bench.sources()[1:]:
        total = phase_times(bench, source)
        lowering = total["Lowering"] / total["ExecuteCompiler"]
        back_end = (total["Optimizer"] + total["BaselineBackEnd"]) / total["ExecuteCompiler"]
        shares = f"{1 - lowering - back_end:.0%} parsing, {lowering:.0%} lowering, {back_end:.0%} back end"
        yield f"{source.path.name} at -O0 -g: {shares}"


def sqlite(bench: Bench) -> Iterator[Row]:
    def build(compiler: Compiler, level: str, directory: Path) -> Command:
        return [*sqlite_queries(compiler, level, directory), ":memory:", "100000"]

    return bench.execute("SQLite", build, None)


def googletest(bench: Bench) -> Iterator[Row]:
    def build(compiler: Compiler, level: str, directory: Path) -> Command:
        tests = googletest_root() / "test/googletest-printers-test.cc"
        program = link(compiler, directory / "gtest", [level, "-w", *googletest_library(), tests])
        return [*program, "--gtest_repeat=1000", "--gtest_brief=1"]

    return bench.execute("GoogleTest", build, 1.05)


def containers(bench: Bench) -> Iterator[Row]:
    def build(compiler: Compiler, level: str, directory: Path) -> Command:
        return link(compiler, directory / "containers", [level, PROGRAMS / "containers.cpp"])

    return bench.execute("containers.cpp", build, 1.05)


PARTS: dict[str, Callable[[Bench], Iterator[object]]] = {
    "debug": debug_compiles,
    "optimised": optimised_compiles,
    "cache": header_cache,
    "phases": phases,
    "back-ends": back_ends,
    "gains": gains,
    "sqlite": sqlite,
    "googletest": googletest,
    "containers": containers,
}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="PART", help=f"default: all of {', '.join(PARTS)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    sqlite_sources()
    print(heading("Tenon", "clang-22", "GCC"))
    with tempfile.TemporaryDirectory(prefix="tenon-bench-") as scratch:
        plain = args.build.directory / "plain/tenon"
        bench = Bench(args.build.tenon("linux"), args.build.clang("linux"), plain, Path(scratch))
        for name in args.names or PARTS:
            for row in PARTS[name](bench):
                print(row, flush=True)


if __name__ == "__main__":
    exit_with(main)
