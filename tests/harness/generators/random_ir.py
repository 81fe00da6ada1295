#!/usr/bin/env python3
"""Check the baseline back end against LLVM's, on random IR whose behaviour is fully defined.

A program's functions lie in two modules and call each other. The baseline back end compiles one, the
other or both, and the program must print what it does when LLVM's compiles both. A module that the
baseline back end refuses, or compiles to other bytes a second time, is a failure too. Each batch has
its own flags and linker.
"""

import itertools
import subprocess
from pathlib import Path
from random import Random

from common.baseline_share import SUCCESS
from common.command_line import exit_with
from common.toolchain import Build, Failure, run
from ir_modules import Modules, Setting
from seeded_batches import batches, make_batch_parser

DRIVER = Path(__file__).with_name("random_ir_driver.cpp")
# The flag for compiling, that for linking, and the flags of the module.
CODE_KINDS = (
    ("-fPIE", "-pie", (("PIC Level", 2), ("PIE Level", 2))),
    ("-fPIC", "-shared", (("PIC Level", 2),)),
    ("-fno-pic", "-no-pie", ()),
)
ATTRIBUTES = ("sspstrong", '"probe-stack"="inline-asm"', "noinline optnone", "uwtable", '"no-jump-tables"="true"')
MODULE_FLAGS = ("RtLibUseGOT", "cf-protection-branch", "cf-protection-return")
FLAGS = ("-ffunction-sections", "-fdata-sections", "-Wa,-mrelax-relocations=no")
LINK_FLAGS = ("-Wl,--gc-sections", "-Wl,-z,now")
SECONDS_TO_RUN = 60


def some_of(chance: Random, choices: tuple[str, ...]) -> list[str]:
    return [each for each in choices if chance.random() < 0.4]


def some_features(chance: Random) -> str:
    """Only those that this processor has."""
    present = Path("/proc/cpuinfo").read_text().replace("sse4_1", "sse4.1").split()
    chosen = ["sse2", "popcnt", "sse4.1", "fma"][: chance.choice((1, 1, 3, 4))]
    return ",".join(f"+{each}" for each in chosen if each in present)


def compile_both_ways(build: Build, source: Path, flags: list[str]) -> dict[str, Path]:
    objects = {name: source.with_suffix(f".{name}.o") for name in ("LLVM", "baseline")}
    command = [*build.tenon("linux").cc, "-O0", "-c", *flags, str(source), "-o"]
    run([*command, objects["LLVM"], "-fno-baseline-backend"])
    log = source.with_suffix(".log")
    log.write_text("")
    run([*command, objects["baseline"]], environment={"TENON_BASELINE_LOG": str(log)})
    if SUCCESS not in log.read_text():
        raise Failure(f"the baseline back end did not compile {source.name}: {log.read_text()}")
    first = objects["baseline"].read_bytes()
    run([*command, objects["baseline"]])
    if objects["baseline"].read_bytes() != first:
        raise Failure(f"the baseline back end gave other bytes when it compiled {source.name} again")
    return objects


def lines_printed_by(program: Path) -> list[str]:
    """The last says how it ended."""
    try:
        result = subprocess.run([program], capture_output=True, timeout=SECONDS_TO_RUN)
    except subprocess.TimeoutExpired as late:
        return [*(late.stdout or b"").decode().splitlines(), "no end"]
    return [*result.stdout.decode().splitlines(), f"exit status {result.returncode}"]


def first_difference(modules: Modules, expected: list[str], found: list[str]) -> str:
    seed = min(modules.sites)
    for wanted, got in zip(expected, found):
        if wanted != got:
            site = wanted.split()[0]
            value = modules.sites[seed][int(site)] if site.isdigit() else "the output"
            return f"in seed {seed}, {value} gives '{got}' and not '{wanted}'"
        seed = int(wanted.split()[1]) if wanted.startswith("seed") else seed
    return ""


def check_batch(build: Build, seeds: range, directory: Path, driver: Path) -> None:
    chance, linker = Random(f"flags {seeds.start}"), build.clang("linux").cxx
    code_flag, link_flag, module_flags = chance.choice(CODE_KINDS)
    all_module_flags = (*module_flags, *((name, 1) for name in some_of(chance, MODULE_FLAGS)))
    is_shared = link_flag == "-shared"
    setting = Setting(is_shared, some_features(chance), some_of(chance, ATTRIBUTES), all_module_flags)
    flags = [code_flag, *some_of(chance, FLAGS)]
    link_flags = [link_flag, f"-fuse-ld={chance.choice(('bfd', 'gold', 'lld'))}", *some_of(chance, LINK_FLAGS)]
    modules, halves = Modules(seeds, setting), []
    for number, lines in enumerate(modules.halves):
        source = directory / f"half{number}.ll"
        source.write_text("".join(f"{line}\n" for line in lines if line))
        halves.append(compile_both_ways(build, source, flags))
    program, library = directory / "program", directory.resolve() / "library.so"
    expected: list[str] = []
    for names in itertools.product(("LLVM", "baseline"), repeat=2):
        objects = [half[name] for half, name in zip(halves, names)]
        rest = ["-o", str(library)] if is_shared else [str(driver), "-o", str(program)]
        run([*linker, *link_flags, *objects, *rest])
        if is_shared and not expected:
            run([*linker, driver, library, "-o", program])
        found = lines_printed_by(program)
        expected = expected or [*found[:-1], "exit status 0"]
        if difference := first_difference(modules, expected, found):
            raise Failure(
                f"{difference}, with halves by {' and '.join(names)} ({' '.join(flags + link_flags)})\n"
                f"to repeat this batch, give --seed {seeds.start} --count {len(seeds)} --batch {len(seeds)} --keep DIR"
            )


def main() -> None:
    parser = make_batch_parser(__doc__, "programs", count=5000, batch=10)
    args = parser.parse_args()
    if set(args.target or ()) - {"linux"}:
        parser.error("the baseline back end is for x86-64 Linux")
    args.target, driver = ["linux"], None
    for seeds, _, directory in batches(args):
        if not driver:
            driver = directory / "driver.o"
            run([*args.build.clang("linux").cxx, "-O1", "-fPIC", "-c", DRIVER, "-o", driver])
        check_batch(args.build, seeds, directory, driver)
    print(f"{args.count} programs run alike, and the baseline back end compiled them all")


if __name__ == "__main__":
    exit_with(main)
