#!/usr/bin/env python3
"""Compare Csmith's random programs, built by Tenon at -O0 and -O2, with Clang's builds.

Csmith's programs need not end. Seeds whose program runs long when Clang builds it are passed over.
"""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.baseline_share import counting_baseline
from common.command_line import exit_with
from common.packages import installed
from common.recipes import link
from common.suites import add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import TARGETS, Build, Compiler, Failure, run

FEATURES = ["--max-funcs", "5", "--inline-function"]
SECONDS_TO_END = 0.2
SECONDS_TO_HANG = 60


def checksum(compiler: Compiler, level: str, source: Path, seconds: float) -> bytes | None:
    """What the program prints, or None if it does not end in time."""
    headers = installed("/usr/include/csmith", "libcsmith-dev")
    command = link(compiler, source.with_suffix(".exe"), [level, "-w", f"-I{headers}", "-fuse-ld=lld", source])
    try:
        result = subprocess.run(command, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None
    return result.stdout + f"exit status {result.returncode}".encode()


def compare(build: Build, target: str, seed: int) -> list[str] | None:
    """Return the differences, or None if the seed is passed over."""
    with tempfile.TemporaryDirectory(prefix="csmith-") as scratch:
        source = Path(scratch, "random.c")
        run(["csmith", "--seed", str(seed), *FEATURES, "--output", source], Path(scratch))
        expected = checksum(build.clang("linux"), "-O0", source, SECONDS_TO_END)
        if expected and target != "linux":
            expected = checksum(build.clang(target), "-O0", source, SECONDS_TO_HANG)
        if not expected:
            return None
        if not expected.startswith(b"checksum"):
            return [f"seed {seed}: Clang's build gives {expected!r}"]
        try:
            results = {level: checksum(build.tenon(target), level, source, SECONDS_TO_HANG) for level in ("-O0", "-O2")}
        except Failure as failure:
            return [f"seed {seed}: {failure}"]
        # A few programs break the aliasing rules through unions, and so depend on the level.
        return [
            f"seed {seed} {level}: {got!r}, not {expected!r}" for level, got in results.items()
            if got != expected and got != checksum(build.clang(target), level, source, SECONDS_TO_HANG)
        ]


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--target", choices=TARGETS, default="linux")
    parser.add_argument("--count", type=int, default=3000, metavar="N", help="how many programs to compare")
    add_seed_argument(parser, "the first one")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N")
    args = parser.parse_args()

    def compare_once(seed: int) -> list[str] | None:
        piece = f"{args.target} {seed}"
        differences = [] if args.journal.has(piece) else compare(args.build, args.target, seed)
        if differences == []:
            args.journal.add(piece)
        return differences

    compared = wrong = 0
    first = start = choose_seed(args)
    is_expected = args.target == "linux" and args.journal.is_new
    with counting_baseline(is_expected=is_expected), ThreadPoolExecutor(args.jobs) as pool:
        while compared < args.count:
            seeds = range(first, first + args.count - compared)
            for differences in pool.map(compare_once, seeds):
                compared += differences is not None
                wrong += bool(differences)
                for difference in differences or []:
                    print(difference, flush=True)
            first = seeds.stop
    print(f"{args.target}: {compared - wrong} of {compared} programs agree, from seeds {start} to {first - 1}")
    if wrong:
        raise Failure(f"make one again with: csmith {' '.join(FEATURES)} --seed SEED")


if __name__ == "__main__":
    exit_with(main)
