"""The command line of the generators that write random programs, a batch of seeds at a time."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common.baseline_share import LEAST_SHARE, counting_baseline
from common.command_line import positive
from common.suites import add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import LINUX_TARGETS, TARGETS, TRIPLES, Compiler


def make_batch_parser(description: str | None, things: str, count: int, batch: int) -> argparse.ArgumentParser:
    parser = make_suite_parser(description)
    parser.add_argument("--count", type=positive, default=count, help=f"how many {things} for each target")
    add_seed_argument(parser, "that of the first one")
    parser.add_argument("--batch", type=positive, default=batch, help=f"{things} in one source file")
    parser.add_argument("--target", action="append", choices=TRIPLES, help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the sources and objects here")
    return parser


def parse_with_peer(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """For a generator that can have GCC build the other half of its programs."""
    parser.add_argument("--gcc", action="store_true", help="GCC in Clang's place; by default on all Linux targets")
    args = parser.parse_args()
    if args.gcc:
        args.target = args.target or LINUX_TARGETS
        if not set(args.target) <= set(LINUX_TARGETS):
            parser.error("--gcc is for the Linux targets")
    return args


def peer_of(args: argparse.Namespace, target: str) -> Compiler:
    peer: Compiler = args.build.gcc(target) if args.gcc else args.build.clang(target)
    return peer


def batches(
    args: argparse.Namespace, variant: str = "", baseline_share: float = LEAST_SHARE, has_o0: bool = True
) -> Iterator[tuple[range, str, Path]]:
    """Yield each batch's seeds with each target, and the directory to work in.

    A batch has passed once the next is asked for. `variant` tells apart the runs that share a journal.
    `has_o0` says that Tenon compiles something at -O0, so that the baseline back end must be tried.
    """
    start = choose_seed(args)
    seeds = range(start, start + args.count)
    is_expected = has_o0 and "linux" in (args.target or TARGETS) and args.journal.is_new
    with tempfile.TemporaryDirectory() as scratch, counting_baseline(is_expected=is_expected, least=baseline_share):
        directory = args.keep or Path(scratch)
        directory.mkdir(parents=True, exist_ok=True)
        for first in seeds[:: args.batch]:
            batch = range(first, min(first + args.batch, seeds.stop))
            for target in args.target or TARGETS:
                if not args.journal.has(piece := f"{target} {batch.start}-{batch.stop - 1} {variant}".strip()):
                    yield batch, target, directory
                    args.journal.add(piece)
