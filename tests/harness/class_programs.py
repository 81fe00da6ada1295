#!/usr/bin/env python3
"""Run random class hierarchies whose members are split between Tenon and Clang.

Each program reports what it sees of virtual calls (during construction and destruction too), casts,
member pointers and exceptions. Built half by each compiler, both ways round, it must print what
Clang's own build prints. Several programs share a source file, each in its own namespace.
"""

import difflib
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from command_line import exit_with, make_parser
from toolchain import TARGETS, Compiler, Failure, run, verify_ir

CLASSES_PER_PROGRAM = 8
PRELUDE = """\
#include <stdio.h>
#include <typeinfo>
struct Wide { long long words[3]; };
inline int distance(const void *from, const void *to) { return to ? int((char *)to - (char *)from) : -1; }
template <class T> T *hide(T *pointer) { T *volatile hidden = pointer; return hidden; }
"""


@dataclass(frozen=True)
class Method:
    """A virtual method. Those with the same name are overloads."""

    name: str
    parameters: str
    arguments: str
    result: str
    value: str


COVARIANT = Method("self", "", "", "", "this")
METHODS = (
    Method("f", "", "", "void", ""),
    Method("g", "int", "1", "int", "2"),
    Method("f", "double", "1.5", "void", ""),
    Method("h", "Wide", "Wide{}", "Wide", "Wide{}"),
    Method("g", "const char *, ...", '"", 2.5', "int", "3"),
    COVARIANT,
)


@dataclass(eq=False)
class Class:
    name: str
    bases: list[tuple["Class", bool]]  # Each with whether it is virtual.
    field_type: str | None
    methods: list[Method] = field(default_factory=list)
    has_virtual_destructor: bool = False

    def ancestors(self) -> list["Class"]:
        """The class and its bases, each once."""
        return list(dict.fromkeys([self, *(above for base, _ in self.bases for above in base.ancestors())]))

    def fixed_parts(self) -> list["Class"]:
        """The subobjects that lie in no virtual base."""
        return [self, *(part for base, is_virtual in self.bases if not is_virtual for part in base.fixed_parts())]

    def unique_parts(self) -> list["Class"]:
        shared = dict.fromkeys(base for above in self.ancestors() for base, is_virtual in above.bases if is_virtual)
        counts = Counter(part for root in (self, *shared) for part in root.fixed_parts())
        return [part for part, count in counts.items() if count == 1]

    def knows(self, method: Method) -> bool:
        return any(method in above.methods for above in self.ancestors())

    def deletes_virtually(self) -> bool:
        return any(above.has_virtual_destructor for above in self.ancestors())

    def is_polymorphic(self) -> bool:
        return self.deletes_virtually() or any(above.methods for above in self.ancestors())

    def result_of(self, method: Method) -> str:
        return method.result or f"{self.name} *"


def propose_class(chance: random.Random, earlier: list[Class]) -> Class:
    chosen = chance.sample(earlier, min(len(earlier), chance.choice((0, 1, 1, 2, 2, 3))))
    field_type = chance.choice((None, "char", "int", "int", "long long", "alignas(16) int"))
    made = Class(f"C{len(earlier)}", [(base, chance.random() < 0.5) for base in chosen], field_type)
    made.has_virtual_destructor = chance.random() < 0.3
    for method in chance.sample(METHODS, len(METHODS)):
        # Overriding what two bases bring keeps the final overrider unique.
        if sum(base.knows(method) for base in chosen) > 1 or chance.random() < 0.25:
            made.methods.append(method)
    return made


def is_valid(made: Class) -> bool:
    needed = [base for base, _ in made.bases]
    if COVARIANT in made.methods:
        needed += [above for above in made.ancestors() if COVARIANT in above.methods]
    return set(needed) <= set(made.unique_parts())


def make_hierarchy(chance: random.Random) -> list[Class]:
    classes: list[Class] = []
    while len(classes) < CLASSES_PER_PROGRAM:
        made = propose_class(chance, classes)
        if is_valid(made):
            classes.append(made)
    return classes


def declare(made: Class) -> Iterator[str]:
    bases = ", ".join(("virtual " if is_virtual else "") + base.name for base, is_virtual in made.bases)
    yield f"struct {made.name} {': ' if bases else ''}{bases} {{"
    yield f"  {made.name}(); {'virtual ' if made.has_virtual_destructor else ''}~{made.name}();"
    for method in made.methods:
        yield f"  virtual {made.result_of(method)} {method.name}({method.parameters});"
    if made.field_type:
        yield f"  {made.field_type} data{made.name} = {made.name[1:]} + 1;"
    yield f"}}; {made.name} *make{made.name}(); void throw{made.name}(); void visit{made.name}();"


def call_methods(view: Class, pointer: str) -> str:
    return " ".join(f"{pointer}->{method.name}({method.arguments});" for method in view.methods)


def visit_through(made: Class, view: Class, classes: list[Class]) -> Iterator[str]:
    """Statements that use `object` as its base `view`."""
    yield f'{view.name} *view = hide<{view.name}>(object); printf("\\n{view.name}@%d ", distance(object, view));'
    yield call_methods(view, "view")
    if COVARIANT in view.methods:
        yield 'printf("self=%d ", distance(object, view->self()));'
    owner = made if view in made.fixed_parts() else view
    for method in view.methods:
        if "..." not in method.parameters:
            signature = f"{view.result_of(method)} (%s::*%s)({method.parameters})"
            address = f"static_cast<{signature % (view.name, '')}>(&{view.name}::{method.name})"
            yield f"{{ {signature % (owner.name, 'member')} = {address}; (object->*member)({method.arguments}); }}"
    if view.field_type:
        yield f'auto member = &{view.name}::data{view.name}; printf("data=%d ", int(object->**hide(&member)));'
    if view.is_polymorphic():
        yield f'printf("same=%d ", typeid(*view) == typeid({made.name}));'
        for target in ["void", *(other.name for other in classes if other not in view.ancestors())]:
            yield f'printf("%d ", distance(object, dynamic_cast<{target} *>(view)));'
    yield f"try {{ throw{made.name}(); }} catch ({view.name} *caught) {{ {call_methods(view, 'caught')} }}"


def define(made: Class, classes: list[Class]) -> Iterator[str]:
    """Each item is one definition, which either compiler may be given."""
    name = made.name
    data = f"int(data{name})" if made.field_type else "0"
    views = [view for view in made.unique_parts() if view.methods]
    probe = " ".join(call_methods(view, f"hide<{view.name}>(this)") for view in views)
    yield f'{name}::{name}() {{ printf("+{name} "); {probe} }}'
    yield f'{name}::~{name}() {{ printf("-{name} "); {probe} }}'
    for method in made.methods:
        report = f'printf("{name}::{method.name}=%d ", {data});'
        head = f"{made.result_of(method)} {name}::{method.name}({method.parameters})"
        yield f"{head} {{ {report} return {method.value}; }}"
    yield f"{name} *make{name}() {{ return new {name}; }}"
    yield f"void throw{name}() {{ static {name} *object = make{name}(); throw object; }}"

    steps = [f"{name} *object = make{name}();"]
    steps += ["{ " + "\n    ".join(visit_through(made, view, classes)) + " }" for view in made.unique_parts()]
    last = made.unique_parts()[-1]
    steps.append(f'try {{ throw {name}(); }} catch ({last.name} &caught) {{ {call_methods(last, "(&caught)")} }}')
    deleter = [name, *(view.name for view in made.unique_parts() if view.deletes_virtually())][-1]
    steps.append(f"delete hide<{deleter}>(object);")
    yield f"void visit{name}() {{\n  " + "\n  ".join(steps) + "\n}"


def write_program(seed: int) -> Iterator[str]:
    chance = random.Random(seed)
    classes = make_hierarchy(chance)
    yield f"namespace seed{seed} {{"
    for made in classes:
        yield from declare(made)
    for made in classes:
        for definition in define(made, classes):
            yield f"#if HALF == {chance.choice((1, 2))}\n{definition}\n#endif"
    visits = " ".join(f"visit{made.name}();" for made in classes)
    yield f'inline void run() {{ printf("\\nseed {seed}\\n"); {visits} }}\n}}'


def write_source(seeds: range) -> str:
    calls = " ".join(f"seed{seed}::run();" for seed in seeds)
    programs = "\n".join(line for seed in seeds for line in write_program(seed))
    return f"{PRELUDE}{programs}\n#if HALF == 1\nint main() {{ {calls} }}\n#endif\n"


def compare(source: Path, tenon: Compiler, clang: Compiler, level: str) -> None:
    def half(compiler: Compiler, number: int, flag: str) -> Path:
        output = source.with_suffix(f".{compiler.name}{number}.o")
        run([*compiler.cxx, flag, "-w", "-Qunused-arguments", f"-DHALF={number}", "-c", source, "-o", output])
        return output

    def output_of(*halves: Path) -> list[str]:
        program = source.with_suffix(".exe")
        run([*tenon.cxx, *halves, "-o", program])
        return run([*tenon.launcher, program]).decode(errors="replace").splitlines()

    theirs = [half(clang, number, "-O0") for number in (1, 2)]
    expected = output_of(*theirs)
    for number in (1, 2):
        actual = output_of(half(tenon, number, level), theirs[2 - number])
        if actual != expected:
            lines = list(difflib.unified_diff(expected, actual, "Clang", f"half {number} by {tenon}", lineterm=""))
            raise Failure(f"{source.name} at {level}: the outputs differ\n" + "\n".join(lines[:40]))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=int, default=300, help="how many programs")
    parser.add_argument("--seed", type=int, default=0, help="that of the first program")
    parser.add_argument("--batch", type=int, default=10, help="programs in one source file")
    parser.add_argument("--level", default="O0", help="Tenon's optimisation level")
    parser.add_argument("--target", choices=TARGETS, help="only this target")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the sources and objects here")
    args = parser.parse_args()
    if args.count < 1 or args.batch < 1:
        parser.error("--count and --batch must be positive")
    verify_ir()
    end = args.seed + args.count
    with tempfile.TemporaryDirectory() as scratch:
        directory = args.keep or Path(scratch)
        directory.mkdir(parents=True, exist_ok=True)
        for first in range(args.seed, end, args.batch):
            source = directory / f"seeds{first}.cpp"
            source.write_text(write_source(range(first, min(first + args.batch, end))))
            for target in [args.target] if args.target else TARGETS:
                compare(source, args.build.tenon(target), args.build.clang(target), f"-{args.level}")
    print(f"{args.count} programs run alike")


if __name__ == "__main__":
    exit_with(main)
