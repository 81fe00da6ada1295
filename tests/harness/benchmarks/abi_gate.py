#!/usr/bin/env python3
"""Measure `tenon abi diff` beside abidiff, on 40 planted changes and on three pairs of real releases.

Tenon must find every break in the headers' interface that abidiff finds, with fewer false alarms, in under half the
CPU time of building both sides and running abidiff.

abidiff is given the headers, and ignores added symbols and the SONAME. Its verdict is "broken" if its exit status has
bit 4 (a change) or bit 8 (an incompatible one). It runs with and without --leaf-changes-only, and is credited with
the better verdict and the shorter time. Its builds are unoptimised, and configuring them is not timed.

A planted change counts once. Real releases are compared declaration by declaration, and Clang's syntax tree of their
headers decides which alarms are false.
"""

import tempfile
from pathlib import Path

from abi_comparison.itemised import score_releases
from abi_comparison.planted import score_planted
from abi_comparison.releases import PROJECTS
from abi_comparison.score import Score, shortfalls, table
from abi_comparison.tools import Tenon
from common.command_line import exit_with, make_parser
from common.packages import installed
from common.toolchain import Failure

PLANTED = "planted"
PARTS = (PLANTED, *(project.package for project in PROJECTS))
REMARK_WIDTH = 200


def with_remarks_printed(score: Score) -> Score:
    print(score.name, *(remark[:REMARK_WIDTH] for remark in sorted(score.remarks)), sep="\n  ", flush=True)
    return score


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--libraries", action="store_true", help="give Tenon the built libraries too")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the headers and libraries here")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(PARTS)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    installed("/usr/bin/abidiff", "abigail-tools")
    names = args.names or PARTS
    tenon = Tenon(args.build.program, args.libraries)
    with tempfile.TemporaryDirectory() as scratch:
        directory = (args.keep or Path(scratch)).resolve()
        planted = [with_remarks_printed(score_planted(tenon, directory / PLANTED))] if PLANTED in names else []
        projects = [project for project in PROJECTS if project.package in names]
        real = [with_remarks_printed(score_releases(project, tenon, directory)) for project in projects]
    print(f"\n{table(planted + real)}", flush=True)
    if missed := shortfalls(PLANTED, planted) + shortfalls("real releases", real):
        raise Failure("\n  ".join(["the goal is missed", *missed]))


if __name__ == "__main__":
    exit_with(main)
