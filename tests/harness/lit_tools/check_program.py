#!/usr/bin/env python3
"""Build a lit test's program at -O0 and -O2 for each target, with -g and the verifier, and run it.

check  Tenon builds the program, which must exit with status 0.
same   As check, and it must print what Clang's build prints.
mix    The source is compiled twice, with -DHALF=1 and -DHALF=2, and the halves are linked.
       Tenon compiles one and Clang the other, both ways round. With --gcc, GCC takes Clang's place.
"""

import argparse
import difflib
from dataclasses import dataclass
from pathlib import Path

from common.command_line import exit_with, make_parser
from common.suites import strict_build
from common.toolchain import TRIPLES, Compiler, Failure, run

LEVELS = ("-O0", "-O2")


@dataclass(frozen=True)
class Case:
    """One target at one optimisation level."""

    tenon: Compiler
    peer: Compiler
    words: list[str]
    stem: str

    def execute(self, compiler: Compiler, inputs: list[str], label: str) -> bytes:
        program = f"{self.stem}.{label}.exe"
        run([*compiler.driver_for(*self.words), *inputs, "-o", program])
        return run([*compiler.launcher, program])

    def half(self, compiler: Compiler, number: int, label: str) -> str:
        output = f"{self.stem}.{label}{number}.o"
        driver = compiler.driver_for(*self.words)
        quiet = "-Wno-psabi" if compiler.name == "GCC" else "-Qunused-arguments"
        run([*driver, quiet, *self.words, f"-DHALF={number}", "-c", "-o", output])
        return output


def check(case: Case) -> None:
    case.execute(case.tenon, case.words, "tenon")


def same(case: Case) -> None:
    expected = case.execute(case.peer, case.words, "peer")
    actual = case.execute(case.tenon, case.words, "tenon")
    if not expected:
        raise Failure("the program prints nothing, so there is nothing to compare")
    if actual != expected:
        old, new = (text.decode(errors="replace").splitlines() for text in (expected, actual))
        lines = difflib.unified_diff(old, new, case.peer.name, "Tenon", lineterm="")
        raise Failure(f"{case.stem}: the outputs differ\n" + "\n".join(lines))


def mix(case: Case) -> None:
    link_flags = [word for word in case.words if word.startswith(("-l", "-L", "-Wl,", "-flto", "-fuse-ld"))]
    for ours, theirs in ((1, 2), (2, 1)):
        halves = [case.half(case.tenon, ours, "tenon"), case.half(case.peer, theirs, "peer")]
        case.execute(case.tenon, halves + link_flags, f"tenon{ours}-peer{theirs}")


MODES = {"check": check, "same": same, "mix": mix}


def main() -> None:
    parser = make_parser(__doc__, strict_build)
    parser.add_argument("--output", type=Path, required=True, metavar="STEM", help="start of the outputs' paths")
    parser.add_argument("--target", action="append", choices=TRIPLES, help="default: all")
    parser.add_argument("--oracle", action="store_true", help="put the peer in Tenon's place, to test the test")
    parser.add_argument("--gcc", action="store_true", help="compare or mix with GCC")
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("words", nargs=argparse.REMAINDER, help="sources and flags; an -O flag replaces both levels")
    args = parser.parse_args()
    levels = [word for word in args.words if word.startswith("-O")] or LEVELS
    words = [word for word in args.words if not word.startswith("-O")]
    for target in args.target or TRIPLES:
        peer = args.build.gcc(target) if args.gcc else args.build.clang(target)
        tenon = peer if args.oracle else args.build.tenon(target)
        for level in levels:
            MODES[args.mode](Case(tenon, peer, [level, *words], f"{args.output}.{target}{level}"))


if __name__ == "__main__":
    exit_with(main)
