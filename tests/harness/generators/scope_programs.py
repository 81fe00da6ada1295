#!/usr/bin/env python3
"""Check that random functions full of destructors, jumps and handlers run as Clang's builds do.

Each function is run on many paths. On each, a different constructor throws, or the coroutine is
destroyed at a different suspension. The program prints a digest of each function's events.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from common.command_line import exit_with
from seeded_batches import batches, make_batch_parser
from common.toolchain import Build, Compiler, Failure, run


def prelude(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text() for name in ("program_events.h", *names))


@dataclass(frozen=True)
class Place:
    """What may be written at some point of a function."""

    depth: int
    may_suspend: bool
    jumps: tuple[str, ...]

    def inner(self, *jumps: str) -> "Place":
        return replace(self, depth=self.depth - 1, jumps=self.jumps + jumps)


class Writer:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.count = 0

    def number(self) -> int:
        self.count += 1
        return self.count

    def pick(self, place: Place, simple: list[Callable[[], str]], nested: list[Callable[[], str]]) -> str:
        return self.chance.choice(simple + nested if place.depth > 0 else simple)()

    def value(self, place: Place) -> str:
        def operand() -> str:
            return self.value(place.inner())

        simple: list[Callable[[], str]] = [lambda: "flip()", lambda: f"Object({self.number()}).use()"]
        if place.may_suspend:
            simple.append(lambda: "co_await Pause{}")
        nested: list[Callable[[], str]] = [
            lambda: f"({operand()} && {operand()})",
            lambda: f"({operand()} || {operand()})",
            lambda: f"({operand()} ? {operand()} : {operand()})",
            lambda: f"({operand()}, {operand()})",
            lambda: f"({operand()} ? Object({self.number()}) : Object({self.number()})).use()",
            lambda: f"Pair{{{self.number()}, {operand()}}}.second.use()",
            # Clang does not free the storage if the argument is left by a jump or a destruction.
            lambda: f"release(new Object({self.value(Place(place.depth - 1, False, ()))}))",
            lambda: f"consume({operand()})",
            lambda: f"({{ {self.block(place.inner())} flip(); }})",
        ]
        return self.pick(place, simple, nested)

    def handlers(self, place: Place) -> str:
        inside = replace(place.inner("throw;"), may_suspend=False)
        kinds = self.chance.choice((["int"], ["const Error &error"], ["..."], ["int", "Error error", "..."]))
        return " ".join(f"catch ({kind}) {self.block(inside)}" for kind in kinds)

    def labelled(self, place: Place) -> str:
        label = f"label{self.number()}"
        if self.chance.random() < 0.5:
            return f"{{ {self.block(place.inner(f'goto {label};'))} {label}:; }}"
        return f"{{ {label}:; {self.statements(place.inner(f'if (again()) goto {label};'))} }}"

    def statement(self, place: Place) -> str:
        def body(*jumps: str) -> str:
            return self.block(place.inner(*jumps))

        def value() -> str:
            return self.value(Place(2, place.may_suspend, ()) if place.depth < 2 else replace(place, depth=2))

        simple: list[Callable[[], str]] = [
            lambda: f"Object v{self.number()}({self.count});",
            lambda: f"int v{self.number()} = {self.count}; see(&v{self.count});",
            lambda: f"const Object &v{self.number()} = Object({value()});",
            lambda: f"event({value()});",
            lambda: f"if (flip()) {{ {self.chance.choice((*place.jumps, 'throw 1;'))} }}",
            lambda: f"if (flip()) {{ {self.chance.choice(place.jumps[-2:] or ('',))} }}",
        ]
        nested: list[Callable[[], str]] = [
            body,
            lambda: f"if ({value()}) {body()} else {body()}",
            lambda: f"while (Object v{self.number()} = again()) {body('break;', 'continue;')}",
            lambda: f"for (Object v{self.number()}(0); again(); Object(1)) {body('break;', 'continue;')}",
            lambda: f"switch (flip()) {{ case 0: {body('break;')} default: {body('break;')} }}",
            lambda: f"try {body()} {self.handlers(place)}",
            lambda: self.labelled(place),
        ]
        return self.pick(place, simple, nested)

    def statements(self, place: Place) -> str:
        return "\n".join(self.statement(place) for _ in range(self.chance.randint(1, 4)))

    def block(self, place: Place) -> str:
        return f"{{\n{self.statements(place)}\n}}"


def write_plain_function(seed: int) -> str:
    return f"void function{seed}() {Writer(seed).block(Place(4, False, ('return;',)))}"


def write_function(seed: int) -> str:
    if seed % 4 == 3:
        body = Writer(seed).block(Place(3, True, ("co_return;",)))
        return f"Task coroutine{seed}() {{ {body} co_return; }}\nvoid function{seed}() {{ drive(coroutine{seed}()); }}"
    return write_plain_function(seed)


def write_source(seeds: range, head: str, write: Callable[[int], str]) -> str:
    calls = " ".join(f"explore({seed}, function{seed});" for seed in seeds)
    return "\n".join([head, *map(write, seeds), f"int main() {{ {calls} }}\n"])


def output_of(source: Path, compiler: Compiler, flags: str) -> list[str]:
    program = source.with_suffix(f".{compiler.name}.exe")
    language = ["-std=gnu2y", "-fdefer-ts"] if source.suffix == ".c" else ["-std=c++20"]
    run([*compiler.driver_for(source), *language, "-w", *flags.split(), source, "-o", program])
    return run([*compiler.launcher, program]).decode().splitlines()


def compare(source: Path, build: Build, target: str, levels: Sequence[str] = ("-O0", "-O2")) -> None:
    # Clang's 32-bit builds of these crash under Wine. Its 64-bit ones have the same order of events.
    tenon, clang = build.tenon(target), build.clang("windows" if target == "win32" else target)
    expected = output_of(source, clang, "-O0 -DPEER")
    for level in levels:
        actual = output_of(source, tenon, level)
        if actual != expected:
            wrong = sorted({line.split()[0] for line in {*expected} ^ {*actual}})
            raise Failure(f"{source.name} by {tenon} at {level} differs for the seeds {' '.join(wrong)}")


def main() -> None:
    args = make_batch_parser(__doc__, "functions", count=1000, batch=40).parse_args()
    for seeds, target, directory in batches(args):
        source = directory / f"seeds{seeds.start}.cpp"
        source.write_text(write_source(seeds, prelude("scope_programs.h"), write_function))
        compare(source, args.build, target)
    print(f"{args.count} functions run alike")


if __name__ == "__main__":
    exit_with(main)
