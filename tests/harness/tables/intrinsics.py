#!/usr/bin/env python3
"""Call every function and macro of Clang's intrinsic headers, and compare with what Clang makes of the calls.

The optimised machine code must be the same. What the processor can run must also give the same results on random
arguments, at -O0 and -O2. The run fails if a header has an intrinsic for which no valid call is found.
"""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.command_line import exit_with, make_parser, positive
from common.screening import Source
from common.suites import add_seed_argument
from common.toolchain import MICROSOFT_TARGETS, TRIPLES, Failure, verify_ir
from intrinsic_checks.aarch64 import AARCH64
from intrinsic_checks.calls import CallFinder
from intrinsic_checks.comparison import Comparison
from intrinsic_checks.headers import includes_of, intrinsics_of
from intrinsic_checks.x86 import X86

ARCHITECTURES = {"x86_64": X86, "i686": X86, "aarch64": AARCH64}
BATCH = 4000


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--target", choices=TRIPLES, default="linux")
    parser.add_argument("--match", default="", metavar="PATTERN", help="take only the intrinsics with such a name")
    parser.add_argument("--sample", type=positive, metavar="N", help="try N more choices of constants, and not all")
    parser.add_argument("--flag", action="append", default=[], help="for both compilers, as in --flag=-ffast-math")
    parser.add_argument("--jobs", type=positive, default=1)
    add_seed_argument(parser, "picks the sample")
    args = parser.parse_args()
    verify_ir()
    architecture = ARCHITECTURES[TRIPLES[args.target].partition("-")[0]]
    flags = (*architecture.flags, *args.flag)
    comparison = Comparison(architecture, args.build.clang(args.target), args.build.tenon(args.target), flags)
    clang = [*comparison.clang.cc, *flags]
    intrinsics = [each for each in intrinsics_of(architecture, clang) if re.search(args.match, each.name)]
    if args.target in MICROSOFT_TARGETS:
        intrinsics = [each for each in intrinsics if not re.fullmatch(architecture.not_for_windows, each.name)]
    if not intrinsics:
        raise Failure(f"no intrinsic matches {args.match}")

    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(args.jobs) as pool:
        # With -w, Clang would not check the ranges of some constants.
        source = Source(Path(directory) / "candidates.c", includes_of(architecture), warnings="-Wno-unused-value")
        calls = CallFinder(source, clang, architecture.clang_crashes).calls_of(intrinsics, args.sample, args.seed or 0)

        def faults_from(start: int) -> list[str]:
            with tempfile.TemporaryDirectory() as own:
                return comparison.faults_in(calls[start:start + BATCH], Path(own))

        if faults := [fault for found in pool.map(faults_from, range(0, len(calls), BATCH)) for fault in found]:
            raise Failure("\n".join((*faults, f"{len(faults)} differences from Clang")))
    ran = {call.intrinsic for call in calls if comparison.can_run(call)}
    print(f"{args.target}: {len(intrinsics)} intrinsics agree with Clang in {len(calls)} calls; {len(ran)} were run")


if __name__ == "__main__":
    exit_with(main)
