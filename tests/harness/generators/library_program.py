"""Writes a program that uses all of a library's interface, and checks all that it sees."""

from library_model import Callbacks, Class, Field, Function, Instance, Library, ObjcClass, Template, Variable
from library_sources import HEADER, overrider
from library_statements import (
    block, body, call, check, check_member, digest, fill, head, made_by_library, spell,
)  # fmt: skip

# Added to a method's key, it counts the calls of the program's overrider.
OVERRIDDEN = 4096
# A derived class's first bytes, which may lie in the padding of its base.
OWN_FIELD = "unsigned char own[3]"
FILL_OWN = "own[0] = 11; own[1] = 12; own[2] = 13;"
CHECK_OWN = "CHECK(own[0] == 11 && own[1] == 12 && own[2] == 13);"


def use_public_members(made: Class) -> list[str]:
    data: list[Field | Variable] = [*made.fields, *made.statics]
    lines = [line for each in data if each.access == "public" for line in check_member(each, "object->")]
    for function in (*made.functions, *(each.method for each in made.overrides)):
        if function.access == "public" and function.role in ("method", "static"):
            lines += call(function, "object->")
        elif function.role == "friend":
            lines += call(function, first="*object")
    return lines


def use_object(library: Library, made: Class) -> list[str]:
    lines = [f"drive{made.key}(object);", *use_public_members(made)]
    for ancestor in made.lineage(only_public=True)[1:]:
        uses = [f"{ancestor.name} *volatile base = object;", f"use{ancestor.key}(base);"]
        if ancestor.is_polymorphic() and library.shows_tables_of(made):
            uses.append(f"CHECK(dynamic_cast<{made.name} *>(base) == object);")
        lines += block("", uses)
    return block(f"static void use{made.key}({made.name} *object)", lines)


def overridden_methods(made: Class) -> list[Function]:
    candidates = [each for each in made.all_virtuals() if not each.is_final]
    return [each for each in candidates if each.is_pure or digest(f"{made.key} {each.key}") % 2]


def derived_class(made: Class) -> list[str]:
    name = f"Derived{made.key}"
    members = [f"{OWN_FIELD};", f"{name}() {{ {FILL_OWN} }}", f"~{name}() {{ {CHECK_OWN} }}"]
    for method in overridden_methods(made):
        start = [CHECK_OWN, f"probe_count({OVERRIDDEN + method.key}, 1);"]
        members += block(f"{head(method, method.name)} override", body(overrider(method), start))
    members += block("void useProtected()", use_protected(made))
    return block(f"struct {name} : {made.name}", members, "};")


def use_protected(made: Class) -> list[str]:
    lines = [line for each in made.fields if each.access == "protected" for line in check_member(each, "this->")]
    for function in made.functions:
        if function.access == "protected" and function.role in ("method", "static") and not function.is_pure:
            lines += call(function, f"this->{made.name}::")
    return lines


def exercise_derived(made: Class) -> list[str]:
    name, key = f"Derived{made.key}", made.key
    lines = [f"{name} *derived = PROBE_NEW({name});"]
    counters = [OVERRIDDEN + each.key for each in overridden_methods(made)]
    lines += [f"int before{each} = probe_count({each}, 0);" for each in counters] + [f"drive{key}(derived);"]
    lines += [f"CHECK(probe_count({each}, 0) > before{each});" for each in counters]
    lines += [f"use{key}(derived);", "derived->useProtected();", f"derived->~{name}();"]
    return lines + [f"drop{key}(new {name});"] * made.has_virtual_destructor()


def exercise_class(library: Library, made: Class) -> list[str]:
    name, key = made.name, made.key
    is_destructible = made.access_of("destructor") == "public"
    lines = [f"int living = probe_count({key}, 0);", f"{name} *given = {made_by_library(made)};", f"use{key}(given);"]
    if made.is_copyable() and is_destructible and not made.unimplemented():
        lines += [f"{name} *copy = PROBE_NEW({name})(*given);", f"use{key}(copy);", f"copy->~{name}();"]
    lines.append("given->release();" if made.factory else f"drop{key}(given);")
    lines += [f"delete {made_by_library(made)};"] * is_destructible
    if made.is_constructible():
        lines += [f"{name} *placed = PROBE_NEW({name});", f"use{key}(placed);", f"placed->~{name}();"]
        lines.append(f"drop{key}(new {name});")
    if library.shows_tables_of(made):
        lines += exercise_derived(made) if made.is_derivable() else []
        for each in made.lineage(only_public=True) if made.is_thrown else ():
            handler = f"catch ({each.name} &caught) {{ use{each.key}(&caught); }} catch (...) {{ CHECK(false); }}"
            lines.append(f"try {{ raise{key}(); CHECK(false); }} {handler}")
    return block("", [*lines, f"CHECK(probe_count({key}, 0) == living);"])


def exercise_template(made: Template) -> list[str]:
    lines = []
    for argument in made.class_arguments:
        box = Instance(made, argument)
        steps = [f"{spell(box)} box;", *fill(box, "box", "box"), f"{spell(argument)} got = box.get();"]
        lines += block("", steps + ["box.set(got);"] * made.has_setter + check(box, "box", "box"))
    for argument in made.function_arguments:
        steps = [f"{spell(argument)} sent;", *fill(argument, "sent", "echo"), f"auto got = echo{made.key}(sent);"]
        lines += block("", steps + check(argument, "got", "echo"))
    return lines


def exercise_variables(variables: list[Variable]) -> list[str]:
    before, after = [], []
    for each in variables:
        if each.is_const:
            after += check_member(each, "")
        else:
            before += fill(each.type, each.name, f"{each.key} in")
            after += check(each.type, each.name, f"{each.key} out")
    return [*before, "exchangeVariables();", *after]


def define_callbacks(made: Callbacks) -> list[str]:
    return [line for each in made.functions for line in block(f"static {head(each, each.name)}", body(each))]


def exercise_callbacks(made: Callbacks) -> list[str]:
    if not made.is_table:
        return [f"invoke{made.key}({', '.join(each.name for each in made.functions)});"]
    lines = [f"struct {made.name} *table = PROBE_NEW(struct {made.name});"]
    lines += [f"table->{each.name} = {each.name};" for each in made.functions]
    return block("", [*lines, f"invoke{made.key}(table);"])


def objc_subclass(made: ObjcClass) -> list[str]:
    visible = [line for each in made.fields if each.access != "private" for line in check_member(each, "self->")]
    return [
        f"@interface Derived{made.key} : {made.name} {{ {OWN_FIELD}; }}", "- (void)exercise;", "@end",
        f"@implementation Derived{made.key}",
        *block("- (void)exercise", [FILL_OWN, "[self setUp];", *visible, CHECK_OWN, "[self inspect];"]),
        "@end",
    ]  # fmt: skip


def program_source(library: Library) -> str:
    lines = [f'#include "{HEADER}"', *["using namespace lib;"] * library.is_cxx]
    lines += ["#include <objc/runtime.h>"] * (library.language == "objective-c")
    steps = exercise_variables([each for each in library.all(Variable) if each.is_exported])
    last_steps: list[str] = []
    for made in library.declarations:
        match made:
            case Function():
                # The library ends the program in a function that does not return.
                (last_steps if made.is_noreturn else steps).extend(call(made) if made.is_exported else [])
            case Callbacks():
                lines += define_callbacks(made)
                steps += exercise_callbacks(made)
            case Template():
                steps += exercise_template(made)
            case ObjcClass():
                lines += objc_subclass(made)
                name = f"Derived{made.key}"
                steps.append(f'[({name} *)class_createInstance(objc_getClass("{name}"), 0) exercise];')
            case Class():
                lines += use_object(library, made)
                lines += derived_class(made) if made.is_derivable() and library.shows_tables_of(made) else []
                steps += exercise_class(library, made)
    return "\n".join([*lines, *block("int main(void)", [*steps, *last_steps, "probe_finish();"]), ""])
