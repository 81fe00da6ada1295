"""The command line of the generators that write random programs, a batch of seeds at a time."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from command_line import make_parser, positive
from toolchain import TARGETS, TRIPLES, verify_ir


def make_batch_parser(description: str | None, things: str, count: int, batch: int) -> argparse.ArgumentParser:
    parser = make_parser(description)
    parser.add_argument("--count", type=positive, default=count, help=f"how many {things} for each target")
    parser.add_argument("--seed", type=int, default=0, help="that of the first one")
    parser.add_argument("--batch", type=positive, default=batch, help=f"{things} in one source file")
    parser.add_argument("--target", action="append", choices=TRIPLES, help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the sources and objects here")
    return parser


def batches(args: argparse.Namespace) -> Iterator[tuple[range, str, Path]]:
    """Yield each batch's seeds with each target, and the directory to work in."""
    verify_ir()
    seeds = range(args.seed, args.seed + args.count)
    with tempfile.TemporaryDirectory() as scratch:
        directory = args.keep or Path(scratch)
        directory.mkdir(parents=True, exist_ok=True)
        for first in seeds[:: args.batch]:
            for target in args.target or TARGETS:
                yield range(first, min(first + args.batch, seeds.stop)), target, directory
