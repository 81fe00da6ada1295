"""What the suites and generators have in common: strict builds, seeds, and runs that can be resumed."""

import argparse
import os
import random
import sys
from dataclasses import replace
from pathlib import Path

from common.command_line import make_parser
from common.toolchain import Build, verify_ir

# A new seed is a multiple of this, so that long runs do not overlap and batches start at round numbers.
SEED_SPACING = 100_000
SEED_COUNT = 20_000


class Journal:
    """The pieces of a run that have passed, one a line. Several scripts may share a file."""

    def __init__(self, path: str | None = None) -> None:
        self.path = Path(path) if path else None
        self.script = Path(sys.argv[0]).stem
        self.lines = set(self.path.read_text().splitlines() if self.path and self.path.exists() else [])

    @property
    def is_new(self) -> bool:
        return not self.lines

    def has(self, piece: str) -> bool:
        return f"{self.script} {piece}" in self.lines

    def add(self, piece: str) -> None:
        if self.path and not self.has(piece):
            with self.path.open("a") as file:
                file.write(f"{self.script} {piece}\n")

    def seed(self) -> int | None:
        start = f"{self.script} first seed "
        return max((int(line.removeprefix(start)) for line in self.lines if line.startswith(start)), default=None)


def strict_build(path: str) -> Build:
    """A Tenon that writes debug info and runs the verifier."""
    verify_ir()
    return replace(Build.at(path), flags=("-g",))


def make_suite_parser(description: str | None) -> argparse.ArgumentParser:
    parser = make_parser(description, strict_build)
    parser.add_argument(
        "--resume", type=Journal, default=Journal(), dest="journal", metavar="FILE",
        help="note what passes in this file, and skip what it already lists",
    )  # fmt: skip
    return parser


def add_seed_argument(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--seed", type=int, default=os.environ.get("TENON_TEST_SEED"),
        help=f"{meaning}; default: $TENON_TEST_SEED, that of the resumed run, or a new one",
    )  # fmt: skip


def choose_seed(args: argparse.Namespace) -> int:
    """Settle the run's seed, and print it."""
    new = random.randrange(1, SEED_COUNT) * SEED_SPACING
    seed: int = next(each for each in (args.seed, args.journal.seed(), new) if each is not None)
    args.journal.add(f"first seed {seed}")
    print(f"to repeat this run, give --seed {seed}", flush=True)
    return seed
