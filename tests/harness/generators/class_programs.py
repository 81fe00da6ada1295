#!/usr/bin/env python3
"""Run random class hierarchies whose members are split between Tenon and Clang, or GCC.

Each program reports what it sees of virtual calls (during construction and destruction too), casts,
member pointers and exceptions. Built half by each compiler, both ways round, it must print what
the other compiler's own build prints. Several programs share a source file, each in its own namespace.
"""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from common.command_line import exit_with
from hierarchy import WIDE, Class, Signature, make_hierarchy
from random_records import Dice
from seeded_batches import batches, make_batch_parser, parse_with_peer, peer_of
from common.toolchain import LINUX_TARGETS, Compiler, Failure, run

CLASSES_PER_PROGRAM = 8
FIELD_TYPES = (None, None, "char", "int", "int", "long long", "alignas(16) int")
PRELUDE = f"""\
#include <stdio.h>
#include <typeinfo>
{WIDE}\
inline int distance(const void *from, const void *to) {{ return to ? int((char *)to - (char *)from) : -1; }}
template <class T> T *hide(T *pointer) {{ T *volatile hidden = pointer; return hidden; }}
"""


def call_methods(view: Class, pointer: str) -> str:
    return " ".join(
        f"hide<{view.name}{method.qualifiers}>({pointer})->{method.name}({method.arguments});"
        for method in view.methods
    )


def call_through_member_pointer(made: Class, view: Class, method: Signature) -> str:
    """The pointer is converted to a member of `made`, unless a virtual base is in the way."""
    owner = made if any(way[-1] is view for way in made.non_virtual_part()) else view
    address = f"static_cast<{view.head_of(method, f'({view.name}::*)')}>(&{view.name}::{method.name})"
    declaration = view.head_of(method, f"({owner.name}::*member)")
    return f"{{ {declaration} = {address}; (object->**hide(&member))({method.arguments}); }}"


class Program:
    def __init__(self, seed: int, is_for_clang_on_linux: bool) -> None:
        self.seed = seed
        self.dice = Dice(seed)
        self.classes = make_hierarchy(self.dice, "C", CLASSES_PER_PROGRAM, must_run=True)
        self.field_types = {made: self.dice.choice(FIELD_TYPES) for made in self.classes}
        # Clang and GCC may differ on a class with only a vptr and empty bases: see docs/internals/abi.md.
        for made in self.classes if is_for_clang_on_linux else ():
            if made.is_dynamic() and not all(self.has_storage(way[-1]) for way in made.non_virtual_part()):
                self.field_types[made] = self.field_types[made] or "char"

    def has_storage(self, made: Class) -> bool:
        return made.is_dynamic() or any(self.field_types[part] for part in made.census)

    def declare(self, made: Class) -> Iterator[str]:
        yield f"struct {made.name}{made.base_clause()} {{"
        yield f"  {made.name}(); {'virtual ' if made.declares_virtual_destructor else ''}~{made.name}();"
        for method in made.methods:
            yield f"  virtual {made.head_of(method, method.name)};"
        if field_type := self.field_types[made]:
            yield f"  {field_type} data{made.name} = {self.classes.index(made) + 1};"
        yield f"}}; {made.name} *make{made.name}(); void throw{made.name}(); void visit{made.name}();"

    def visit_through(self, made: Class, view: Class) -> Iterator[str]:
        """Statements that use `object` as its base `view`."""
        yield f'{view.name} *view = hide<{view.name}>(object); printf("\\n{view.name}@%d ", distance(object, view));'
        yield call_methods(view, "view")
        for method, returned in view.methods.items():
            if returned:
                yield f'printf("self=%d ", distance(object, view->self({method.arguments})));'
            yield call_through_member_pointer(made, view, method)
        if self.field_types[view]:
            yield f'auto member = &{view.name}::data{view.name}; printf("data=%d ", int(view->**hide(&member)));'
        if view.is_polymorphic():
            yield f'printf("same=%d ", typeid(*view) == typeid({made.name}));'
            for target in ["void", *(other.name for other in self.classes if other not in view.census)]:
                yield f'printf("%d ", distance(object, dynamic_cast<{target} *>(view)));'
        yield f"try {{ throw{made.name}(); }} catch ({view.name} *caught) {{ {call_methods(view, 'caught')} }}"

    def define_members(self, made: Class) -> Iterator[str]:
        name = made.name
        probe = " ".join(call_methods(view, "this") for view in made.unambiguous())
        yield f'{name}::{name}() {{ printf("+{name} "); {probe} if (--fuse == 0) throw 0; }}'
        yield f'{name}::~{name}() {{ printf("-{name} "); {probe} }}'
        data = f"int(data{name})" if self.field_types[made] else "0"
        for method, returned in made.methods.items():
            value = "this" if returned and made.census[returned] == 1 else "{}"
            ending = "" if method.result == "void" else f"return {value}; "
            report = f'printf("{name}::{method.name}=%d ", {data});'
            yield f"{made.head_of(method, f'{name}::{method.name}')} {{ {report} {ending}}}"

    def define_users(self, made: Class) -> Iterator[str]:
        name = made.name
        yield f"{name} *make{name}() {{ return new {name}; }}"
        yield f"void throw{name}() {{ static {name} *object = make{name}(); throw object; }}"

        views = made.unambiguous()
        steps = [f"{name} *object = make{name}();"]
        steps += ["{ " + "\n    ".join(self.visit_through(made, view)) + " }" for view in views]
        catcher = self.dice.choice(views)
        handler = f"catch ({catcher.name} {self.dice.maybe(0.7, '&')}caught) {{ {call_methods(catcher, '&caught')} }}"
        steps.append(f"try {{ throw {name}(); }} {handler}")
        deleter = self.dice.choice([made, *(view for view in views if view.has_virtual_destructor())])
        steps.append(f"delete hide<{deleter.name}>(object);")
        # The constructor of one subobject throws, and those before it are destroyed.
        steps.append(f"fuse = {self.dice.randint(1, len(made.subobjects))};")
        steps.append(f'try {{ make{name}(); }} catch (int) {{ puts("unwound"); }}')
        yield f"void visit{name}() {{\n  " + "\n  ".join(steps) + "\n}"

    def lines(self) -> Iterator[str]:
        yield f"namespace seed{self.seed} {{\ninline int fuse;"
        for made in self.classes:
            yield from self.declare(made)
        for made in self.classes:
            for definition in (*self.define_members(made), *self.define_users(made)):
                yield f"#if HALF == {self.dice.choice((1, 2))}\n{definition}\n#endif"
        visits = " ".join(f"visit{made.name}();" for made in self.classes)
        yield f'inline void run() {{ printf("\\nseed {self.seed}\\n"); {visits} }}\n}}'


def write_source(seeds: range, is_for_clang_on_linux: bool) -> str:
    calls = " ".join(f"seed{seed}::run();" for seed in seeds)
    programs = "\n".join(line for seed in seeds for line in Program(seed, is_for_clang_on_linux).lines())
    return f"{PRELUDE}{programs}\n#if HALF == 1\nint main() {{ {calls} }}\n#endif\n"


def output_of(tenon: Compiler, source: Path, *objects: Path) -> list[str]:
    program = source.with_suffix(".exe")
    run([*tenon.cxx, *objects, "-o", program])
    return run([*tenon.launcher, program]).decode(errors="replace").splitlines()


def require_same(expected: list[str], actual: list[str], subject: str, oracle: str, tested: str) -> None:
    """Lines are long, so a failure shows the end of what agrees, and how each output goes on."""
    if actual != expected:
        wanted, got = "\n".join(expected), "\n".join(actual)
        common = os.path.commonprefix([wanted, got])
        program = common[common.rfind("\nseed") + 1:].partition("\n")[0]
        ways = "".join(f"\n{name}: {text[len(common):][:200]}" for name, text in ((oracle, wanted), (tested, got)))
        raise Failure(f"{subject}: the outputs of {program} differ after\n{common[-300:]}{ways}")


def compare(source: Path, tenon: Compiler, peer: Compiler, levels: list[str]) -> None:
    def half(compiler: Compiler, number: int, flag: str) -> Path:
        output = source.with_suffix(f".{compiler.name}{number}.o")
        quiet = ["-w"] if compiler.name == "GCC" else ["-w", "-Qunused-arguments"]
        run([*compiler.cxx, flag, *quiet, f"-DHALF={number}", "-c", source, "-o", output])
        return output

    theirs = [half(peer, number, "-O0") for number in (1, 2)]
    expected = output_of(tenon, source, *theirs)
    for level, number in itertools.product(levels, (1, 2)):
        actual = output_of(tenon, source, half(tenon, number, level), theirs[2 - number])
        require_same(expected, actual, f"{source.name} at {level}", peer.name, f"half {number} by {tenon}")


def main() -> None:
    parser = make_batch_parser(__doc__, "programs", count=300, batch=10)
    parser.add_argument("--level", action="append", help="Tenon's optimisation level; default: O0, O2")
    args = parse_with_peer(parser)
    levels = [f"-{level}" for level in args.level or ("O0", "O2")]
    for seeds, target, directory in batches(args, " ".join(["gcc"] * args.gcc + levels), has_o0="-O0" in levels):
        source = directory / f"seeds{seeds.start}.cpp"
        source.write_text(write_source(seeds, target in LINUX_TARGETS and not args.gcc))
        compare(source, args.build.tenon(target), peer_of(args, target), levels)
    print(f"{args.count} programs run alike")


if __name__ == "__main__":
    exit_with(main)
