#!/usr/bin/env python3
"""Build Debian's source packages with Clang and with Tenon, run their own tests, and compare the two.

The run fails if a test passes only with Clang, if a build finds or exports less with Tenon, or if a benchmark takes
over 3% more instructions. Each result is kept, and is made again only for other sources or another compiler, so the
same command goes on where it stopped. Several runs can share the work. docs/packages.md has the method.
"""

import argparse
import fcntl
import os
import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path

from common.command_line import exit_with, make_parser, positive
from common.packages import CACHE, debian_version, installed
from common.timing import Stopwatch
from common.toolchain import ROOT, Failure, run
from package_recipes import c, cxx, kernel, networked, runtimes, vector
from package_recipes.features import features
from package_recipes.instructions import instructions
from package_recipes.results import SIDES, Result, faults, print_tables
from package_recipes.trial import BuildFailure, Recipe, Trial, can_confine

RECIPES = {recipe.name: recipe for module in (vector, c, networked, cxx, runtimes, kernel) for recipe in module.RECIPES}


@dataclass(frozen=True)
class Store:
    """The folder of results. Beside each lie its log, and its tree while that may be of use."""

    folder: Path

    def path(self, recipe: Recipe, side: str, suffix: str) -> Path:
        return self.folder / f"{recipe.name}-{side.lower()}{suffix}"

    def pair(self, recipe: Recipe) -> tuple[Result | None, Result | None]:
        clang, tenon = (Result.read(self.path(recipe, side, ".json")) for side in SIDES)
        return clang, tenon


def identify(side: str, args: argparse.Namespace) -> tuple[str, str]:
    """The name and the checksum of a compiler."""
    if side == "Clang":
        version = run(["clang-22", "--version"]).splitlines()[0]
        return version.decode(), f"{zlib.crc32(version):08x}"
    if not args.build.program.exists():
        raise Failure(f"{args.build.program} is missing: run make")
    commit = args.commit or run(["git", "describe", "--always", "--dirty", "--exclude=*"], ROOT).decode().strip()
    return commit, f"{zlib.crc32(args.build.program.read_bytes()):08x}"


def is_from_same_inputs(old: Result | None, new: Result) -> bool:
    return old is not None and (old.version, old.checksum) == (new.version, new.checksum)


def follow(trial: Trial, result: Result) -> None:
    """Fill in the result. A tree that was built already is only tested."""
    built = Result.read(note := trial.tree / "built.json")
    try:
        if built and is_from_same_inputs(built, result):
            result.build_seconds, result.features = built.build_seconds, built.features
        else:
            trial.prepare()
            with (stopwatch := Stopwatch()).running():
                trial.recipe.build(trial)
            result.build_seconds, result.features = stopwatch.seconds, features(trial)
            result.write(note)
        result.instructions = instructions(trial)
        result.tests = trial.recipe.test(trial)
    except BuildFailure as failure:
        result.error = str(failure)


def is_settled(store: Store, recipe: Recipe, side: str, new: Result, args: argparse.Namespace) -> bool:
    """Whether the kept result stands. One that fails the run never does."""
    old = Result.read(store.path(recipe, side, ".json"))
    if args.again or not old or any(faults(side, *store.pair(recipe))):
        return False
    return is_from_same_inputs(old, new) or (args.keep_older and old.version == new.version)


def renew(store: Store, recipe: Recipe, side: str, compiler: tuple[str, str], args: argparse.Namespace) -> None:
    with store.path(recipe, side, ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        result = Result(debian_version(recipe.sources()), *compiler)
        if is_settled(store, recipe, side, result, args):
            return
        print(f"{recipe.name} with {side}", flush=True)
        trial = Trial(recipe, side, args.build, store.path(recipe, side, ".tree"), args.jobs)
        follow(trial, result)
        shutil.copyfile(trial.log, store.path(recipe, side, ".log"))
        result.write(store.path(recipe, side, ".json"))
        if not args.keep_trees and not any(faults(side, *store.pair(recipe))):
            shutil.rmtree(trial.tree)


def parse_arguments() -> argparse.Namespace:
    parser = make_parser(__doc__)
    parser.add_argument("--results", type=Path, default=CACHE.with_name("packages"), metavar="DIR", help="%(default)s")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="for each build and each suite")
    parser.add_argument("--side", choices=SIDES, type=str.title, help="build with this compiler alone")
    parser.add_argument("--commit", help="the one that made the Tenon of --build; default: this repository's")
    parser.add_argument("--keep-older", action="store_true", help="let good results of other compilers stand")
    parser.add_argument("--keep-trees", action="store_true", help="also those of packages that passed")
    parser.add_argument("--again", action="store_true", help="let no result stand, as after a change to a recipe")
    parser.add_argument("--report", action="store_true", help="only print and judge the results that are there")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(RECIPES)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(RECIPES):
        parser.error(f"no such package: {', '.join(sorted(unknown))}")
    return args


def main() -> None:
    args = parse_arguments()
    recipes = [RECIPES[name] for name in args.names or RECIPES]
    sides = [args.side] if args.side else SIDES
    store = Store(args.results.resolve())
    if not args.report:
        installed("/usr/bin/dpkg-buildflags", "dpkg-dev")
        store.folder.mkdir(parents=True, exist_ok=True)
        if not can_confine():
            print("This machine allows no namespaces, so the suites run as this user, on its network.", flush=True)
        compilers = {side: identify(side, args) for side in sides}
        for recipe in recipes:
            for side in sides:
                renew(store, recipe, side, compilers[side], args)
    pairs = {recipe.name: store.pair(recipe) for recipe in recipes}
    print_tables(pairs)
    problems = [f"{name}: {fault}" for name, pair in pairs.items() for side in SIDES for fault in faults(side, *pair)]
    for name, pair in pairs.items():
        problems += [f"{name}: not run with {side}" for side, one in zip(SIDES, pair) if side in sides and not one]
    if problems:
        raise Failure(f"the logs are in {store.folder}\n" + "\n".join(problems))


if __name__ == "__main__":
    exit_with(main)
