#!/usr/bin/env python3
"""Check that random Windows functions handle the hardware faults of their own instructions.

Those in C have `__try`, and Clang's build faults in a callee instead. Those in C++ are the functions of
scope_programs.py under /EHa, and Clang's build throws where ours faults.
"""

from collections.abc import Callable

from common.command_line import exit_with
from scope_programs import Place, Writer, compare, prelude, write_function, write_plain_function, write_source
from seeded_batches import batches, make_batch_parser

VARIABLES = "abcd"


class StructuredWriter(Writer):
    def variable(self) -> str:
        return self.chance.choice(VARIABLES)

    def guarded(self, place: Place) -> str:
        block = self.block(place.inner("__leave;"))
        if self.chance.random() < 0.3:
            # Clang's build of a `__finally` that faults is no reference.
            return f"__try {block} __finally {{ event({self.variable()} + _abnormal_termination()); }}"
        verdict = self.chance.choice(("1", f"judge({self.variable()}, {self.number()})"))
        return f"__try {block} __except ({verdict}) {{ event({self.variable()}); {self.statements(place.inner())} }}"

    def statement(self, place: Place) -> str:
        def body(*jumps: str) -> str:
            return self.block(place.inner(*jumps))

        simple: list[Callable[[], str]] = [
            lambda: f"MAY_FAULT({self.number()});",
            lambda: f"++{self.variable()}; MAY_FAULT({self.number()}); {self.variable()} ^= {self.count};",
            lambda: f"{self.variable()} = {self.variable()} * 3 + {self.number()};",
            lambda: f"event({self.variable()});",
            lambda: f"if (flip()) {self.chance.choice(place.jumps[-3:])}",
        ]
        nested: list[Callable[[], str]] = [
            lambda: self.guarded(place),
            lambda: self.guarded(place),
            lambda: f"if (flip()) {body()} else {body()}",
            lambda: f"while (again()) {body('break;', 'continue;')}",
            lambda: f"for (int turn = 0; turn < 3; ++turn) {body('break;', 'continue;')}",
        ]
        return self.pick(place, simple, nested)


def write_structured(seed: int) -> str:
    body = StructuredWriter(seed).block(Place(4, False, ("return;",)))
    declarations = " ".join(f"unsigned {name} = flip();" for name in VARIABLES)
    return f"void function{seed}(void) {{ {declarations} {body} event({' + '.join(VARIABLES)}); }}"


def main() -> None:
    args = make_batch_parser(__doc__, "functions of each language", count=400, batch=20).parse_args()
    args.target = args.target or ["windows", "win32"]
    for seeds, target, directory in batches(args):
        source = directory / f"seeds{seeds.start}.c"
        source.write_text(write_source(seeds, prelude("fault_programs.h"), write_structured))
        compare(source, args.build, target, ("-O0", "-O2", "-O2 -flto"))
        source = source.with_suffix(".cpp")
        # A 32-bit coroutine cannot suspend in the middle of every call.
        write = write_plain_function if target == "win32" else write_function
        source.write_text(write_source(seeds, prelude("fault_programs.h", "scope_programs.h"), write))
        compare(source, args.build, target, ("-O0 -fasync-exceptions", "-O2 -fasync-exceptions"))
    print(f"{args.count} functions of each language run alike")


if __name__ == "__main__":
    exit_with(main)
