#!/usr/bin/env python3
"""Run random class hierarchies whose functions are split between the C API of libtenon-emit and Clang.

Each program is written both as C++ and as a description, from which described-front-end emits either half. Built
half by each, both ways round, it must print what Clang's own build prints. It reports what class_programs.py's do,
and also arrays, allocation functions, copies, implicit members, destructors that throw and variadic arguments.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import twin_code as twin
from class_members import ADDRESS, ALIGNMENT, ROLE, VARIADIC_COVARIANT, WIDE, Classes, probe_of
from class_programs import CLASSES_PER_PROGRAM, output_of, require_same
from common.command_line import exit_with
from common.toolchain import MICROSOFT_TARGETS, TRIPLES, Build, run
from hierarchy import Class, Signature
from random_records import Dice
from seeded_batches import batches, make_batch_parser
from twin_code import DOUBLE, INT, LONG, SIZE, TEXT, THIS, VOID, Code, Construction, Definition, Function, named

PAIR, CONST_ADDRESS = named("Pair"), twin.pointer(twin.const(VOID))
FIRST = named("p0")

# What api_programs.h declares.
NOTE = Function("note", VOID, (TEXT, INT))
DISTANCE = Function("distance", INT, (CONST_ADDRESS, CONST_ADDRESS))
IS_SAME_TYPE = Function("isSameType", INT, (CONST_ADDRESS, CONST_ADDRESS))
MAKE_WIDE = Function("makeWide", WIDE, (INT,))
SUM_OF = {each.cxx: Function("sumOf", INT, (each,)) for each in (WIDE, PAIR)}
LIGHT_FUSES = Function("lightFuses", VOID, (INT, INT))
ENTER, LEAVE = Function("enter"), Function("leave")
ACQUIRE = Function("acquire", ADDRESS, (TEXT, SIZE, SIZE))
RELEASE = Function("release", VOID, (TEXT, ADDRESS, SIZE, SIZE))
SUPPORT = (NOTE, DISTANCE, IS_SAME_TYPE, MAKE_WIDE, *SUM_OF.values(), LIGHT_FUSES, ENTER, LEAVE, ACQUIRE, RELEASE)
SHARED_DECLARATIONS = (
    twin.struct("Wide", [twin.data_member("words", twin.array(LONG, 3))]),
    twin.struct("Pair", [twin.data_member("real", DOUBLE), twin.data_member("whole", INT)]),
    *(function.declaration() for function in SUPPORT),
)
# By Signature.parameters.
ARGUMENTS: dict[str, tuple[Code, ...]] = {
    "": (),
    "double": (twin.constant(DOUBLE, 3.5),),
    "int": (twin.number(4),),
    "int, ...": (twin.number(5), twin.constant(DOUBLE, 6.5)),
    "const char *, ...": (twin.text(""), twin.constant(DOUBLE, 7.5)),
    "Wide": (twin.call(MAKE_WIDE, twin.number(8)),),
}


def note(label: str, value: Code | int = 0) -> Code:
    return twin.call(NOTE, twin.text(label), twin.number(value) if isinstance(value, int) else value)


def note_place(label: str, start: Code, place: Code) -> Code:
    return note(label, twin.call(DISTANCE, start, place))


def note_value(label: str, type: Code, value: Code) -> Code:
    return note(label, twin.call(SUM_OF[type.cxx], value) if type.cxx in SUM_OF else twin.as_int(value))


def convert(object: Code, source: Class, target: Class) -> Code:
    return twin.cast(object, source.name, target.name)


def with_fuses(entries: int, exits: int, *statements: Code) -> Code:
    """That constructor, or that destructor, throws if the statements run so many."""
    return twin.scope(
        twin.call(LIGHT_FUSES, twin.number(entries), twin.number(exits)),
        twin.attempt(statements, (INT, [note("unwound", named("caught"))])),
        twin.call(LIGHT_FUSES, twin.number(0), twin.number(0)),
    )


def copy_of(made: Class, original: Code) -> Construction:
    return Construction(made.name, "copy", (twin.object_at(original),))


class Program:
    def __init__(self, seed: int, target: str) -> None:
        self.namespace = f"program{seed}"
        self.dice = Dice(seed)
        self.classes = Classes(self.dice, CLASSES_PER_PROGRAM, target)
        self.declarations = [self.classes.declare(made) for made in self.classes.all]
        # By half. Half 0 has what only C++ can say, and is always Clang's.
        self.definitions: dict[int, list[Code]] = {0: [], 1: [], 2: []}
        self.is_microsoft = target in MICROSOFT_TARGETS
        self.half_of_tables = self.dice.choice((1, 2)) if self.classes.keeps_tables_together else None
        self.half_of_constructor = {made: self.half_of_tables or self.dice.choice((1, 2)) for made in self.classes.all}
        for made in self.classes.all:
            self.define_structors(made)
            self.define_methods(made)
            self.define_operators(made)
        visits = [twin.call(self.function(f"visit{made.name}", self.visit(made))) for made in self.classes.concrete()]
        arrays = self.use_array(named(self.dice.choice(("char", "double"))))
        self.function("run", [note("\nseed", seed), *visits, *arrays, self.pass_variadic_arguments()])

    def define(self, definition: Definition, half: int | None = None) -> None:
        self.definitions[self.dice.choice((1, 2)) if half is None else half].append(definition.code())

    def function(
        self, name: str, body: Sequence[Code], result: Code = VOID, *parameters: Code, half: int | None = None
    ) -> Function:
        """Declare and define a function outside the classes. Its name is made unique."""
        function = Function(name if name == "run" else f"{name}_{len(self.declarations)}", result, parameters)
        self.declarations.append(function.declaration())
        self.define(Definition(function, body), half)
        return function

    def data_of(self, made: Class, object: Code) -> Code:
        """Its scalar field, if it has one that is sure to be set."""
        own = self.classes.members[made]
        is_set = own.scalar and own.sets_fields()
        return twin.as_int(twin.load_field(object, f"data{made.name}")) if is_set else twin.number(0)

    def initializers(self, made: Class, original: Code | None) -> dict[str, Construction | Code]:
        classes, own = self.classes, self.classes.members[made]
        parts: dict[str, Construction | Code] = {}
        for base in classes.built_bases(made):
            if original and made.census[base] == 1:
                parts[base.name] = copy_of(base, convert(original, made, base))
            elif classes.needs_argument(base):
                parts[base.name] = classes.construction(base)
        if own.scalar:
            parts[f"data{made.name}"] = twin.constant(named(own.scalar[0]), self.dice.randint(1, 99))
        if own.held and original and not own.held_count:
            parts[f"held{made.name}"] = copy_of(own.held, twin.field_address(original, f"held{made.name}"))
        elif own.held and classes.needs_argument(own.held):
            parts[f"held{made.name}"] = classes.construction(own.held)
        return parts

    def define_structors(self, made: Class) -> None:
        classes, own = self.classes, self.classes.members[made]
        probe, half = twin.call_method(probe_of(made), THIS), self.half_of_tables
        if own.sets_fields():
            body = [note(f"+{made.name}", FIRST if classes.needs_argument(made) else 0), probe, twin.call(ENTER)]
            definition = Definition(classes.constructor(made), body, self.initializers(made, None))
            self.define(definition, self.half_of_constructor[made])
        if own.copier == "provided":
            original = twin.address_of("p0")
            body = [note(f"copy{made.name}", self.data_of(made, original)), probe, twin.call(ENTER)]
            self.define(Definition(classes.copier(made), body, self.initializers(made, original)), half)
        if own.destructor == "provided":
            body = [note(f"-{made.name}"), probe, *[twin.call(LEAVE)] * own.has_throwing_destructor]
            self.define(Definition(classes.destructor(made), body), half)

    def define_methods(self, made: Class) -> None:
        for signature, returned in made.methods.items():
            method = self.classes.method(made, signature)
            if "pure" in method.flags:
                continue
            body = [note(f"{made.name}::{method.name}", self.data_of(made, THIS))]
            body += [note_value("given", each, FIRST) for each in method.parameters if each != TEXT]
            if "variadic" in method.flags:
                body += [twin.start_arguments("p0"), note_value("more", DOUBLE, twin.next_argument(DOUBLE))]
            if returned:
                is_base = made.census[returned] == 1
                body.append(twin.give(convert(THIS, made, returned) if is_base else twin.null(method.result)))
            elif method.result != VOID:
                value = twin.number(self.dice.randint(1, 99))
                body.append(twin.give(twin.call(MAKE_WIDE, value) if method.result == WIDE else value))
            self.define(Definition(method, body), self.half_of_tables if signature == VARIADIC_COVARIANT else None)
        is_abstract = self.classes.members[made].pure == "method"
        calls = [
            self.call_virtual(view, signature, convert(THIS, made, view))
            for view in made.unambiguous()
            for signature in view.methods
            if not (signature == ROLE and is_abstract)
        ]
        self.define(Definition(probe_of(made), [note("probe", self.data_of(made, THIS)), *calls]))

    def define_operators(self, made: Class) -> None:
        for operator in (each for group in self.classes.members[made].operators.values() for each in group):
            given = {type.cxx: Code(f"size_t(p{at})", f"p{at}") for at, type in enumerate(operator.parameters)}
            numbers = [given.get(type.cxx, twin.constant(SIZE, 0)) for type in (SIZE, ALIGNMENT)]
            label = twin.text(f"{made.name}::{operator.name}")
            if operator.result == VOID:
                self.define(Definition(operator, [twin.call(RELEASE, label, FIRST, *numbers)]))
            else:
                self.define(Definition(operator, [twin.give(twin.call(ACQUIRE, label, *numbers))]))

    def note_result(self, method: Function, object: Code, call: Code) -> Code:
        if method.result == VOID:
            return call
        return note_place("self", object, call) if method.name == "self" else note_value("got", method.result, call)

    def call_virtual(self, view: Class, signature: Signature, object: Code) -> Code:
        method = self.classes.method(view, signature)
        return self.note_result(method, object, twin.call_method(method, object, *ARGUMENTS[signature.parameters]))

    def obtain_member(self, made: Class, view: Class, type: Code, member: Code) -> tuple[Code, Code, Code]:
        """The type, the object and the value for a use of a member pointer, which another function makes.

        It may be converted to a member of `made`, unless a virtual base is in the way.
        """
        is_converted = view is not made and view in (way[-1] for way in made.non_virtual_part())
        # For Windows, Clang 22's conversion loses the place of a method's vfptr within a virtual base.
        is_converted = is_converted and self.dice.chance(0.5) and not (self.is_microsoft and view.virtual_bases)
        pointer = twin.member_pointer((made if is_converted else view).name, type)
        maker = self.function("member", [twin.give(member)], pointer, half=0 if is_converted else None)
        return pointer, named("object" if is_converted else "view"), twin.call(maker)

    def use_member_pointers(self, made: Class, view: Class) -> Iterator[Code]:
        for signature in self.dice.sample(list(view.methods), min(len(view.methods), 2)):
            method, arguments = self.classes.method(view, signature), ARGUMENTS[signature.parameters]
            type, object, member = self.obtain_member(made, view, method.type, twin.method_pointer(method))
            yield self.note_result(method, object, twin.call_member(type, object, member, *arguments))
            if "pure" not in method.flags:
                yield self.note_result(method, named("view"), twin.call_direct(method, named("view"), *arguments))
        if self.dice.chance(0.3):
            probe = probe_of(view)
            yield twin.call_member(*self.obtain_member(made, view, probe.type, twin.method_pointer(probe)))
        if scalar := self.classes.members[view].scalar:
            member = twin.field_pointer(view.name, f"data{view.name}")
            place = twin.member_address(*self.obtain_member(made, view, named(scalar[0]), member))
            yield note_place("field", named("object"), place)

    def test_member_pointers(self, made: Class) -> Iterator[Code]:
        methods = [probe_of(made), *(self.classes.method(made, signature) for signature in made.methods)]
        members = [(method.type, twin.method_pointer(method)) for method in methods]
        if scalar := self.classes.members[made].scalar:
            members.append((named(scalar[0]), twin.field_pointer(made.name, f"data{made.name}")))
        target, member = self.dice.choice(members)
        type = twin.member_pointer(made.name, target)
        for value in (member, twin.null(type)):
            made_elsewhere = twin.call(self.function("member", [twin.give(value)], type))
            yield note("set", twin.as_int(twin.is_set(type, made_elsewhere)))

    def visit_through(self, made: Class, view: Class, thrower: Function) -> Iterator[Code]:
        """Statements that use `object` as its base `view`."""
        object, seen = named("object"), named("view")
        yield twin.let("view", convert(object, made, view))
        yield note_place(f"\n{view.name}", object, seen)
        yield from (self.call_virtual(view, signature, seen) for signature in view.methods)
        yield from self.use_member_pointers(made, view)
        if view in (way[-1] for way in made.non_virtual_part()):
            yield note_place("down", object, convert(seen, view, made))
        if view.is_polymorphic():
            yield note("same", twin.call(IS_SAME_TYPE, twin.typeid(seen, view.name), twin.type_info(named(made.name))))
            yield note_place("whole", object, twin.complete_object(seen, view.name))
            for target in (other for other in self.classes.all if other not in view.census):
                yield note_place(target.name, object, twin.dynamic_cast(seen, view.name, target.name))
        handler = [note_place("caught", object, named("caught"))]
        yield twin.attempt([twin.call(thrower, object)], (twin.pointer(named(view.name)), handler))

    def throw_and_catch(self, made: Class) -> Code:
        """An object is caught as one base, by value if that can be, and is thrown again and caught as another."""
        thrown = twin.call(self.function("throw", [twin.throw_object(self.classes.construction(made))]))
        for rethrows in (True, False):
            view = self.dice.choice(made.unambiguous())
            is_by_value = not self.classes.members[view].pure and self.dice.chance(0.7)
            type = named(view.name) if is_by_value else twin.reference(named(view.name))
            handler = [note("\ncaught"), twin.call_method(probe_of(view), twin.address_of("caught"))]
            handler += [twin.RETHROW] * rethrows
            block = twin.attempt([thrown], (DOUBLE, [note("wrong")]), (type, handler), (None, [note("missed")]))
            thrown = twin.call(self.function("catch", [block]))
        return thrown

    def use_array(self, element: Code, made: Class | None = None) -> Iterator[Code]:
        """One function makes it and another deletes it. Then a constructor throws, and then a destructor."""
        # Clang 22 writes a vector deleting destructor only in a unit that has both the new[] and the vftable.
        # That destructor does not free the array if an element's throws.
        owner = made if made and self.is_microsoft and made.has_virtual_destructor() else None
        type, half = twin.pointer(element), self.half_of_constructor[owner] if owner else None
        make = self.function("makeArray", [twin.give(twin.new_array(element, FIRST))], type, SIZE, half=half)
        drop = self.function("dropArray", [twin.delete_array(element, FIRST)], VOID, type)
        yield note("\narray")
        yield twin.call(drop, twin.null(type))
        yield twin.call(drop, twin.call(make, twin.constant(SIZE, self.dice.choice((0, 1, 3)))))
        if made:
            use, part_count = twin.call(drop, twin.call(make, twin.constant(SIZE, 2))), self.classes.part_count(made)
            if self.classes.is_freed_by_clang(made, "[]"):
                yield self.failing_to_build(2 * part_count, use)
            yield from () if owner else self.failing_to_destroy(2 * part_count, use)

    def failing_to_build(self, part_count: int, *statements: Code) -> Code:
        return with_fuses(self.dice.randint(1, part_count), 0, note("\nbuilding"), *statements)

    def failing_to_destroy(self, part_count: int, *statements: Code) -> Iterator[Code]:
        if self.classes.has_throwing_destructors:
            yield with_fuses(0, self.dice.randint(1, (part_count + 1) // 2), note("\ndestroying"), *statements)

    def visit(self, made: Class) -> list[Code]:
        classes, object, type = self.classes, named("object"), named(made.name)
        views, part_count = made.unambiguous(), classes.part_count(made)
        make = twin.call(self.function("make", [twin.give(twin.new(classes.construction(made)))], twin.pointer(type)))
        thrower = self.function("throw", [twin.throw_scalar(twin.pointer(type), FIRST)], VOID, twin.pointer(type))
        deleter = self.dice.choice([made, *(view for view in views if view.has_virtual_destructor())])
        deletion = twin.delete(deleter.name, convert(FIRST, made, deleter))
        drop = self.function("drop", [deletion], VOID, twin.pointer(type))
        build = self.function("build", [twin.give_object(classes.construction(made))], type)

        steps = [note(f"\nvisit{made.name}"), twin.let("object", make)]
        steps += [twin.scope(*self.visit_through(made, view, thrower)) for view in views]
        steps += self.test_member_pointers(made)
        copy = [twin.local("copy", copy_of(made, object)), twin.call_method(probe_of(made), twin.address_of("copy"))]
        copy.append(twin.local_result("built", build))
        steps += [self.failing_to_build(2 * part_count, *copy), *self.failing_to_destroy(2 * part_count, *copy)]
        steps += [twin.call(drop, object), twin.call(drop, twin.null(twin.pointer(type))), self.throw_and_catch(made)]
        if classes.is_freed_by_clang(made, ""):
            steps.append(self.failing_to_build(part_count, twin.call(drop, make)))
        steps += self.failing_to_destroy(part_count, twin.call(drop, make))
        if classes.has_arrays(made):
            steps += self.use_array(twin.array(type, 2) if self.dice.chance(0.15) else type, made)
        return steps

    def pass_variadic_arguments(self) -> Code:
        """The C API can read a class from the `...`, but cannot pass one."""
        has_classes = self.dice.chance(0.5)
        types = self.dice.choices((INT, LONG, DOUBLE, DOUBLE, *(WIDE, PAIR) * has_classes), k=self.dice.randint(1, 24))
        reader = Function("read", VOID, (INT,), flags=("variadic",))
        self.declarations.append(reader.declaration())
        reads = [note_value("next", type, twin.next_argument(type)) for type in types]
        self.define(Definition(reader, [note("\nvariadic", FIRST), twin.start_arguments("p0"), *reads]))
        arguments = [
            Code(f"{type.cxx}{{{index}, {index}}}", None) if type in (WIDE, PAIR) else twin.constant(type, index)
            for index, type in enumerate(types, 1)
        ]
        passing = twin.call(reader, twin.number(len(types)), *arguments)
        return twin.call(self.function("pass", [passing], half=0 if has_classes else None))

    def source(self) -> Iterator[str]:
        yield f"namespace {self.namespace} {{"
        yield from (f"{declaration.cxx};" for declaration in self.declarations)
        for half, definitions in self.definitions.items():
            yield from (f"#if HALF == {half}", *(definition.cxx for definition in definitions), "#endif")
        yield "}"


def write_source(programs: Sequence[Program]) -> str:
    lines = [f'#include "{Path(__file__).with_suffix(".h")}"', *(line for each in programs for line in each.source())]
    calls = " ".join(f"{program.namespace}::run();" for program in programs)
    return "\n".join([*lines, "#if HALF == 0", f"void runPrograms() {{ {calls} }}", "#endif\n"])


def write_description(programs: Sequence[Program], half: int) -> str:
    parts = [(program.namespace, program.declarations + program.definitions[half]) for program in programs]
    return json.dumps(twin.form_of([("", SHARED_DECLARATIONS), *parts]))


def compare(programs: Sequence[Program], source: Path, build: Build, target: str, levels: Sequence[str]) -> None:
    tenon, clang = build.tenon(target), build.clang(target)
    source.write_text(write_source(programs))
    theirs = [source.with_suffix(f".Clang{half}.o") for half in (0, 1, 2)]
    for half, output in enumerate(theirs):
        run([*clang.cxx, "-std=c++17", "-w", "-Qunused-arguments", f"-DHALF={half}", "-c", source, "-o", output])
    expected = output_of(tenon, source, *theirs)
    for half in (1, 2):
        description, module, ours = (source.with_suffix(f".api{half}.{kind}") for kind in ("json", "bc", "o"))
        description.write_text(write_description(programs, half))
        run([build.directory / "bin/described-front-end", TRIPLES[target], description, module])
        for level in levels:
            run([*tenon.cc, level, *["-fPIC"] * (target not in MICROSOFT_TARGETS), "-c", module, "-o", ours])
            # The linker keeps the first copy of what both halves define, so each side's copies get their turn.
            actual = output_of(tenon, source, *theirs[:half], ours, *theirs[half + 1:])
            require_same(expected, actual, f"{source.name} at {level}", clang.name, f"half {half} by the C API")


def main() -> None:
    parser = make_batch_parser(__doc__, "programs", count=300, batch=10)
    parser.add_argument("--level", action="append", help="the optimisation level of the C API's half; default: O0, O2")
    args = parser.parse_args()
    args.target = args.target or list(TRIPLES)
    levels = [f"-{level}" for level in args.level or ("O0", "O2")]
    for seeds, target, directory in batches(args, " ".join(["api", *levels]), has_o0="-O0" in levels):
        programs = [Program(seed, target) for seed in seeds]
        compare(programs, directory / f"seeds{seeds.start}-{target}.cpp", args.build, target, levels)
    print(f"{args.count} programs run alike")


if __name__ == "__main__":
    exit_with(main)
