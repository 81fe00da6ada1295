#!/usr/bin/env python3
"""Compile each header of Win32, after <windows.h>, as C and as C++.

A header that Tenon refuses is a fault unless Clang refuses mingw-w64's original too.
"""

import random
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.command_line import exit_with, positive
from common.packages import clang_with_mingw
from common.suites import add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import MICROSOFT_TARGETS, Build, Failure, Word, run

PRELUDE = "#include <winsock2.h>\n#include <windows.h>\n"
# As in Microsoft's SDK, only another header may include these.
INNER_HEADERS = ("comdefsp.h",)


class Dialect:
    """One language for one target, with the prelude precompiled by both compilers."""

    def __init__(self, build: Build, target: str, language: str, scratch: Path) -> None:
        self.name = f"{language} for {target}"
        self.compilers: list[list[Word]] = []
        prelude = scratch / "prelude.h"
        prelude.write_text(PRELUDE)
        for index, compiler in enumerate([build.tenon(target).cc, clang_with_mingw(target)]):
            precompiled = scratch / f"{target}-{language}-{index}.pch"
            run([*compiler, f"-x{language}-header", prelude, "-o", precompiled])
            self.compilers.append([*compiler, "-fsyntax-only", "-include-pch", precompiled, f"-x{language}", "-"])

    def fault(self, header: str) -> str | None:
        def errors(compiler: list[Word]) -> list[str]:
            result = subprocess.run(compiler, input=f"#include <{header}>\n", capture_output=True, text=True)
            return [line for line in result.stderr.splitlines() if "error" in line] if result.returncode else []

        ours = errors(self.compilers[0])
        return f"{header} as {self.name}: {ours[0]}" if ours and not errors(self.compilers[1]) else None


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--target", action="append", choices=MICROSOFT_TARGETS, help="default: both")
    parser.add_argument("--sample", type=positive, metavar="N", help="only this many headers, chosen by the seed")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N")
    add_seed_argument(parser, "of the sample")
    args = parser.parse_args()
    sdk = args.build.directory / "lib/tenon/windows/sdk"
    headers = sorted(path.name for path in sdk.glob("[a-z]*.h") if path.name not in INNER_HEADERS)
    if args.sample:
        headers = random.Random(choose_seed(args)).sample(headers, args.sample)
    faults = []
    for target in args.target or MICROSOFT_TARGETS:
        for language in ("c", "c++"):
            if args.journal.has(piece := f"{target} {language} {len(headers)}"):
                continue
            with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
                dialect = Dialect(args.build, target, language, Path(scratch))
                found = list(filter(None, pool.map(dialect.fault, headers)))
            print(f"{dialect.name}: {len(found)} of {len(headers)} headers are refused by Tenon alone", flush=True)
            faults += found
            if not found:
                args.journal.add(piece)
    if faults:
        raise Failure("\n" + "\n".join(faults))


if __name__ == "__main__":
    exit_with(main)
