#!/usr/bin/env python3
"""Build and run GCC's executable tests with Tenon, with -g and the verifier.

A suite is a list in tests/conformance, with one test a line: its path below GCC's source root,
then a tab and its own flags. A '# flags:' line gives flags for every test after it. A test passes
when it builds and exits with status 0. The run fails if a test fails that known-failures.txt does
not list, or if a listed one passes.

The suites of aarch64, i686 and win32 are those of the same system on x86-64, less the tests that Clang
fails there. clang-failures.txt lists these, and --screen adds to it.
"""

import argparse
import os
import random
import re
import resource
import shlex
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from common.baseline_share import counting_baseline
from common.command_line import exit_with, positive
from common.packages import gcc_sources
from common.suites import Journal, add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import ROOT, Compiler, Failure

LISTS = ROOT / "tests/conformance"
CLANG_FAILURES = LISTS / "clang-failures.txt"
# Each suite's target and list.
SUITES = {
    "c": ("linux", "c"),
    "cxx": ("linux", "cxx"),
    "objc": ("linux", "objc"),
    "c-windows": ("windows", "c-windows"),
    "cxx-windows": ("windows", "cxx-windows"),
    "c-aarch64": ("aarch64", "c"),
    "cxx-aarch64": ("aarch64", "cxx"),
    "c-i686": ("i686", "c"),
    "cxx-i686": ("i686", "cxx"),
    "objc-i686": ("i686", "objc"),
    "c-win32": ("win32", "c-windows"),
    "cxx-win32": ("win32", "cxx-windows"),
}
BUILD_SECONDS = 120
RUN_SECONDS = 30
# RLIMIT_DATA, not RLIMIT_AS: Wine reserves far more than it touches.
LIMITS = {resource.RLIMIT_DATA: 4 << 30, resource.RLIMIT_FSIZE: 1 << 30, resource.RLIMIT_CORE: 0}
ERROR_LINE = re.compile(r"error\b|undefined (reference|symbol)|assert", re.IGNORECASE)


@dataclass(frozen=True)
class Test:
    path: str
    flags: list[str]


def read_suite(suite: str, portion: slice = slice(None)) -> list[Test]:
    common: list[str] = []
    tests = []
    left_out = set(CLANG_FAILURES.read_text().splitlines())
    for line in (LISTS / f"{SUITES[suite][1]}.txt").read_text().splitlines():
        if line.startswith("# flags:"):
            common = shlex.split(line.removeprefix("# flags:"))
        elif line.strip() and not line.startswith("#"):
            name, _, flags = line.partition("\t")
            tests.append(Test(name, common + shlex.split(flags)))
    return [test for test in tests[portion] if f"{suite} {test.path}" not in left_out]


def read_known_failures() -> dict[tuple[str, str, str], str]:
    """Map (suite, level, path) to the cause."""
    known: dict[tuple[str, str, str], str] = {}
    listing = LISTS / "known-failures.txt"
    for number, line in enumerate(listing.read_text().splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        fields = line.split(maxsplit=3)
        if len(fields) != 4:
            raise Failure(f"{listing}:{number}: expected suites, levels, a path and a cause")
        suites, levels, path, cause = fields
        known |= {(suite, level, path): cause for suite in suites.split(",") for level in levels.split(",")}
    return known


def execute(command: list[str], directory: str, seconds: int) -> str | None:
    """Run a command; return None if it succeeded, else one line saying why not."""
    with tempfile.TemporaryFile() as log:
        try:
            child = subprocess.Popen(
                command, cwd=directory, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        except OSError as error:
            return f"cannot start {command[0]}: {error.strerror}"
        try:
            status = child.wait(seconds)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            child.wait()
            return f"timed out after {seconds} s"
        if status == 0:
            return None
        log.seek(0)
        lines = log.read(1 << 16).decode(errors="replace").strip().splitlines()
    reason = f"exit {status}" if status > 0 else f"signal {-status} ({signal.strsignal(-status)})"
    telling = [line for line in lines if ERROR_LINE.search(line)] or lines
    return f"{reason}: {telling[0][:300]}" if telling else reason


def check(test: Test, compiler: Compiler, level: str, root: Path) -> str | None:
    """Build and run one test; return None if it passed, else 'stage: reason'."""
    source = root / test.path
    flags = [flag.replace("{root}", str(root)) for flag in test.flags]
    # GCC's own harness gives this flag.
    flags += ["-ffloat-store"] * (compiler.target == "i686" and "/ieee/" in test.path)
    with tempfile.TemporaryDirectory(prefix="conformance-") as directory:
        program = os.path.join(directory, "test.exe")
        command = [*compiler.driver_for(source), str(source), *flags, f"-{level}", "-o", program]
        if error := execute(command, directory, BUILD_SECONDS):
            return f"build: {error.replace(f'{root}/', '')}"
        if error := execute([*compiler.launcher, program], directory, RUN_SECONDS):
            return f"run: {error}"
    return None


def check_once(test: Test, compiler: Compiler, level: str, root: Path, journal: Journal) -> str | None:
    """As `check`, unless the test passed earlier in a resumed run."""
    piece = f"{compiler.target} {level} {test.path} {' '.join(test.flags)}"
    error = None if journal.has(piece) else check(test, compiler, level, root)
    if error is None:
        journal.add(piece)
    return error


def run_suite(suite: str, level: str, tests: list[Test], args: argparse.Namespace) -> int:
    """Print each failure and a summary; return how many results differ from the known ones."""
    root, known = gcc_sources(), read_known_failures()
    tenon, clang = args.build.tenon(SUITES[suite][0]), args.build.clang(SUITES[suite][0])
    passed = counted = surprises = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for test, error in zip(tests, pool.map(lambda test: check_once(test, tenon, level, root, args.journal), tests)):
            if error and args.screen and (reason := check(test, clang, level, root)):
                print(f"CLANG FAILS {test.path}: {reason}", flush=True)
                with CLANG_FAILURES.open("a") as listing:
                    print(suite, test.path, file=listing)
                continue
            counted += 1
            cause = known.get((suite, level, test.path))
            passed += error is None
            surprises += (error is None) != (cause is None)
            if error and cause:
                print(f"KNOWN {test.path}: {cause}", flush=True)
            elif error:
                print(f"FAIL {test.path}: {error}", flush=True)
            elif cause:
                print(f"FIXED {test.path}: remove it from known-failures.txt", flush=True)
    print(f"{suite} -{level}: {passed} of {counted} passed ({passed / max(counted, 1):.2%})", flush=True)
    return surprises


def limit_resources() -> None:
    """Cap this process; every compiler and test inherits the caps."""
    for kind, cap in LIMITS.items():
        # ASan maps terabytes of shadow, so it must set its own cap.
        if kind == resource.RLIMIT_DATA and "hard_rss_limit_mb" in os.environ.get("ASAN_OPTIONS", ""):
            continue
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (cap if hard == resource.RLIM_INFINITY else min(cap, hard), hard))


def part(text: str) -> slice:
    first, step = map(positive, text.split("/"))
    if first > step:
        raise ValueError(text)
    return slice(first - 1, None, step)


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--level", action="append", choices=["O0", "O1", "O2", "O3", "Os"], help="default: O0, O2")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), metavar="N")
    parser.add_argument("--match", default="", metavar="REGEX", help="only tests whose path matches")
    parser.add_argument("--sample", type=positive, metavar="N", help="only N random tests a suite and level")
    add_seed_argument(parser, "picks the sample")
    parser.add_argument("--flag", action="append", default=[], help="for every test, as in --flag=-fheader-cache")
    parser.add_argument("--part", type=part, default=slice(None), metavar="K/N", help="every Nth test, from the Kth")
    parser.add_argument("--screen", action="store_true", help="leave out, from now on, what Clang fails too")
    parser.add_argument("suites", nargs="+", choices=SUITES, metavar="SUITE", help=", ".join(SUITES))
    args = parser.parse_args()
    gcc_sources()
    limit_resources()
    chooser = random.Random(choose_seed(args) if args.sample else 0)
    surprises = 0
    for suite in args.suites:
        tests = [test for test in read_suite(suite, args.part) if re.search(args.match, test.path)]
        tests = [Test(test.path, test.flags + args.flag) for test in tests]
        if not tests:
            raise Failure(f"no test of {suite} matches {args.match!r}")
        for level in args.level or ["O0", "O2"]:
            chosen = chooser.sample(tests, min(args.sample, len(tests))) if args.sample else tests
            # A few tests that were picked by hand may well all need LLVM's back end.
            is_whole = SUITES[suite][0] == "linux" and level == "O0" and not args.match and not args.flag
            with counting_baseline(is_expected=args.journal.is_new) if is_whole else nullcontext():
                surprises += run_suite(suite, level, chosen, args)
    if surprises:
        raise Failure(f"{surprises} results differ from known-failures.txt")


if __name__ == "__main__":
    exit_with(main)
