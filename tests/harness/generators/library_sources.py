"""Writes a library's headers and source.

Beside what the model declares there are helpers, named by key, through which the library makes,
checks and uses objects. The source is compiled without access control, to save making them friends.
"""

from dataclasses import replace

from library_model import (
    TEMPLATE_PARAMETER, Alias, Callbacks, Class, Constant, Enumeration, Field, Function, Library, Named, ObjcClass,
    Override, Record, Template, Variable, resolved,
)  # fmt: skip
from library_statements import (
    block, body, call, check, check_member, declare, fill, fill_member, head, indented, literal, reach, spell,
)  # fmt: skip

HEADER = "library.h"
INCLUDED_HEADER = "details.h"
EXPORT_MACRO = """\
#ifndef _WIN32
#define API __attribute__((visibility("default")))
#elif defined BUILDING_LIBRARY
#define API __declspec(dllexport)
#else
#define API __declspec(dllimport)
#endif"""
ALLOCATION_FUNCTIONS = {
    "void *@operator new(ProbeSize size)": "return probe_allocate(size, 16);",
    "void @operator delete(void *block, ProbeSize size)": "CHECK(probe_has_allocated(block, size));",
}


def field_line(member: Field) -> str:
    return declare(member.type, member.name) + (f" : {member.width};" if member.width else ";")


def overrider(method: Function, is_inline: bool = True) -> Function:
    return replace(method, is_inline=is_inline, is_pure=False, is_final=False, calls=[], reads=[], wrapping="")


def virtual_calls(made: Class) -> list[str]:
    """Calls each virtual function of `object` in the ways that `final` can make direct, and in one that it cannot."""
    lines = []
    for owner in made.lineage():
        for method in owner.virtuals:
            lines += call(method, f"(({owner.name} *)object)->")
            if [each.name for each in owner.functions].count(method.name) > 1:
                continue
            if owner is made:
                lines += call(replace(method, name=f"(object->*&{made.name}::{method.name})"))
            elif owner in made.lineage(only_public=True):
                lines += call(method, "object->")
    return lines


def value_field(template: Template) -> Field:
    return next(each for each in template.fields if each.type == TEMPLATE_PARAMETER)


class Writer:
    """Each method returns lines of the header, and adds to `source` what goes with them."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.source: list[str] = []
        self.api = "API " if library.hides_symbols else ""

    def export(self, is_exported: bool) -> str:
        if is_exported or self.library.hides_symbols:
            return self.api * is_exported
        return '__attribute__((visibility("hidden"))) '

    def helper(self, signature: str, lines: list[str]) -> str:
        self.source += block(signature, lines)
        return 'extern "C" ' * self.library.helpers_have_c_linkage + f"{self.api}{signature};"

    def constant(self, made: Constant) -> list[str]:
        forms = {"macro": "#define {} {}", "enumerator": "enum {{ {} = {} }};", "constexpr": "constexpr int {} = {};"}
        return [forms[made.style].format(made.name, made.value)]

    def enumeration(self, made: Enumeration) -> list[str]:
        opening = "enum " + "class " * made.is_scoped + "__attribute__((packed)) " * made.is_packed + made.name
        lines = [each.name + ("," if each.value is None else f" = {each.value},") for each in made.enumerators]
        return block(opening + (f" : {made.underlying}" if made.underlying else ""), lines, "};")

    def record(self, made: Record) -> list[str]:
        aligned = f"__attribute__((aligned({made.alignment}))) " if made.alignment else ""
        members = [field_line(each) for each in made.fields]
        members += [made.extra_member.replace("@", made.name)] if made.extra_member else []
        lines = block(f"{made.keyword} {aligned}{made.name}", members, "};")
        if made.packing:
            lines = [f"#pragma pack(push, {made.packing})", *lines, "#pragma pack(pop)"]
        if not made.is_opaque:
            return lines
        self.source += lines
        name = spell(made)
        making = [f"{name} *made = PROBE_NEW({name});", *fill(made, "(*made)", "made"), "return made;"]
        return [
            f"{name};",
            self.helper(f"{name} *make{made.key}(void)", making),
            self.helper(f"void inspect{made.key}(const {name} *object)", check(made, "(*object)", "made")),
        ]

    def variable(self, made: Variable, owner: Class | None = None) -> list[str]:
        mode = "const" * made.is_const
        storage = "__thread " * made.is_thread_local
        is_scalar = isinstance(resolved(made.type), str)
        initializer = f" = {literal(resolved(made.type), str(made.key))}" if is_scalar else ""
        name = f"{owner.name}::{made.name}" if owner else made.name
        self.source.append(f"{storage}{declare(made.type, name, mode)}{initializer};")
        start = f"static {self.member_export(owner)}" if owner else f"extern {storage}{self.export(made.is_exported)}"
        return [f"{start}{declare(made.type, made.name, mode)};"]

    def function(self, made: Function) -> list[str]:
        foreign = "sysv_abi" if self.library.is_for_windows else "ms_abi"
        convention = f"__attribute__(({foreign})) " * made.has_foreign_convention
        signature = convention + head(made, made.name, has_default=True)
        if made.is_inline:
            start = "template <class = void> " * (made.wrapping == "template") + "static " * (not self.library.is_cxx)
            return block(f"{start}inline {signature}", body(made))
        self.source += block(convention + head(made, made.name), body(made))
        start = 'extern "C" ' * made.has_c_linkage + self.export(made.is_exported)
        return [start + "__attribute__((noreturn)) " * made.is_noreturn + f"{signature};"]

    def callbacks(self, made: Callbacks) -> list[str]:
        if made.is_table:
            lines = block(f"struct {made.name}", [f"{head(each, f'(*{each.name})')};" for each in made.functions], "};")
            parameters = f"const struct {made.name} *table"
        else:
            lines = [f"typedef {head(each, f'(*Pointer{each.key})')};" for each in made.functions]
            parameters = ", ".join(f"Pointer{each.key} {each.name}" for each in made.functions)
        calls = [line for each in made.functions for line in call(each, "table->" * made.is_table)]
        return [*lines, self.helper(f"void invoke{made.key}({parameters})", calls)]

    def template(self, made: Template) -> list[str]:
        name, value, start = made.name, value_field(made).name, "template <class T>"
        members = [*(field_line(each) for each in made.fields), "T get() const;"]
        members += ["void set(const T &given);"] * made.has_setter
        lines = [*block(f"{start} struct {name}", members, "};"), f"{start} T echo{made.key}(const T &given);"]
        definitions = lines if made.home != "library" else self.source
        definitions.append(f"{start} T {name}<T>::get() const {{ return {value}; }}")
        definitions += [f"{start} void {name}<T>::set(const T &given) {{ {value} = given; }}"] * made.has_setter
        definitions.append(f"{start} T echo{made.key}(const T &given) {{ return given; }}")
        if made.home != "header":
            instances = [f"struct {self.api}{name}<{spell(each)}>;" for each in made.class_arguments]
            for argument in map(spell, made.function_arguments):
                instances.append(f"{self.api}{argument} echo{made.key}<{argument}>(const {argument} &);")
            lines += [f"extern template {each}" for each in instances]
            self.source += [f"template {each}" for each in instances]
        return lines

    def objc_class(self, made: ObjcClass) -> list[str]:
        variables = ["Class isa;"] * (not made.base) + [f"@{each.access} {field_line(each)}" for each in made.fields]
        self.source.append(f"@implementation {made.name}")
        for method, action in (("setUp", fill_member), ("inspect", check_member)):
            own = [line for each in made.fields for line in action(each, "self->")]
            self.source += block(f"- (void){method}", [f"[super {method}];"] * bool(made.base) + own)
        self.source.append("@end")
        opening = f"@interface {made.name}" + (f" : {made.base.name}" if made.base else "")
        return [*block(opening, variables), "- (void)setUp;", "- (void)inspect;", "@end"]

    def member_export(self, owner: Class) -> str:
        return "" if owner.is_exported_whole else self.api

    def member_body(self, owner: Class, made: Function) -> list[str]:
        inspect = [f"inspect{owner.key}(this);"]
        if made.role == "destructor":
            counting = [f"probe_count({owner.key}, -1);"] * owner.is_counted
            return (reach(made) if made.is_inline else inspect) + counting
        if made.role in ("constructor", "copy"):
            lines = [f"inspect{owner.key}(&other);"] if made.role == "copy" else []
            lines += [line for each in owner.fields for line in fill_member(each, "this->")]
            return lines + reach(made) + [f"probe_count({owner.key}, 1);"] * owner.is_counted
        return body(made, inspect if made.role == "method" and not made.is_inline else [])

    def member(self, owner: Class, member: Function | Override) -> list[str]:
        made = overrider(member.method, member.is_inline) if isinstance(member, Override) else member
        itself = f"const {owner.name} &"
        if made.is_deleted:
            return [f"{owner.name}({itself}) = delete;", f"void operator=({itself}) = delete;"]

        def signature(scope: str) -> str:
            if made.role == "copy":
                return f"{scope}{owner.name}({itself}other)"
            name = {"constructor": owner.name, "destructor": f"~{owner.name}"}.get(made.role, made.name)
            return head(made, scope + name, not scope, f"{itself}self" * (made.role == "friend"))

        start = "template <class = void> " * (made.wrapping == "template" and made.role != "friend")
        start += f"{made.role} " if made.role in ("static", "friend") else "virtual " * made.is_virtual
        end = " override" * isinstance(member, Override) + " final" * made.is_final
        if made.is_pure:
            return [f"{start}{signature('')} = 0;"]
        if made.is_inline:
            return block(start + signature("") + end, self.member_body(owner, made))
        self.source += block(signature(f"{owner.name}::"), self.member_body(owner, made))
        return [f"{self.member_export(owner)}{start}{signature('')}{end};"]

    def fixed_member(self, owner: Class, home: str, start: str, signature: str, statement: str) -> str:
        """A function with one statement, and an @ where its class goes in the signature."""
        if home == "inline":
            return f"{start}{signature.replace('@', '')} {{ {statement} }}"
        self.source.append(f"{signature.replace('@', f'{owner.name}::')} {{ {statement} }}")
        return f"{self.member_export(owner)}{start}{signature.replace('@', '')};"

    def class_helpers(self, made: Class) -> list[str]:
        name, key = made.name, made.key
        checks = [f"inspect{base.target.key}((const {base.target.name} *)object);" for base in made.bases]
        checks += [line for each in made.fields for line in check_member(each, "object->")]
        lines = [self.helper(f"void inspect{key}(const {name} *object)", checks)]
        lines += [self.helper(f"void drive{key}({name} *object)", [f"inspect{key}(object);", *virtual_calls(made)])]
        if made.is_thrown:
            lines.append(self.helper(f"void raise{key}()", [f"throw {name}();"]))
        if not made.factory:
            missing = [line for each in made.unimplemented() for line in block(head(each, each.name), body(each))]
            concrete = block(f"struct Concrete : {name}", missing, "};") if missing else [f"using Concrete = {name};"]
            lines.append(self.helper(f"{name} *make{key}()", [*concrete, "return new Concrete;"]))
            lines.append(self.helper(f"void drop{key}({name} *object)", ["delete object;"]))
        return lines

    def cxx_class(self, made: Class) -> list[str]:
        sections = [(each.access, [field_line(each)]) for each in made.fields]
        sections += [(each.access, self.variable(each, made)) for each in made.statics]
        for member in made.members:
            access = member.method.access if isinstance(member, Override) else member.access
            sections.append((access, self.member(made, member)))
        if made.factory:
            name = made.name
            create = self.fixed_member(made, made.factory, "static ", f"{name} *@create()", f"return new {name};")
            release = self.fixed_member(made, "library", "", "void @release()", "delete this;")
            sections.append(("public", [create, release]))
        for signature, statement in ALLOCATION_FUNCTIONS.items() if made.allocator else ():
            sections.append(("public", [self.fixed_member(made, made.allocator, "static ", signature, statement)]))

        bases = ", ".join(f"{base.access} {'virtual ' * base.is_virtual}{base.target.name}" for base in made.bases)
        opening = f"{made.keyword} {self.api * made.is_exported_whole}{made.name}" + " final" * made.is_final
        lines = [f"{made.keyword} {made.name};", *self.class_helpers(made), f"{opening}{' : ' * bool(bases)}{bases} {{"]
        current = ""
        for access, section in sections:
            lines += [f"{access}:"] * (access != current) + indented(section)
            current = access
        return [*lines, "};"]

    def declaration(self, made: Named) -> list[str]:
        match made:
            case Constant():
                return self.constant(made)
            case Enumeration():
                return self.enumeration(made)
            case Alias():
                return [f"typedef {declare(made.type, made.name)};"]
            case Record():
                return self.record(made)
            case Variable():
                return self.variable(made)
            case Function():
                return self.function(made)
            case Callbacks():
                return self.callbacks(made)
            case Template():
                return self.template(made)
            case ObjcClass():
                return self.objc_class(made)
        assert isinstance(made, Class)
        return self.cxx_class(made)

    def variable_exchange(self) -> str:
        """The library checks what the program wrote to each variable, and writes an answer."""
        lines = []
        for each in self.library.all(Variable):
            if each.is_exported and not each.is_const:
                lines += check(each.type, each.name, f"{each.key} in") + fill(each.type, each.name, f"{each.key} out")
        return self.helper("void exchangeVariables(void)", lines)

    def file(self, start: list[str], lines: list[str]) -> str:
        if self.library.is_cxx:
            if inner := self.library.inline_namespace:
                lines = [f"inline namespace {inner} {{", *lines, "}"]
            lines = ["namespace lib {", *lines, "}"]
        return "\n".join([*start, *lines, ""])


def library_files(library: Library, source_name: str) -> dict[str, str]:
    writer = Writer(library)
    parts = [[*writer.declaration(each), ""] for each in library.declarations]
    included = [line for part in parts[: library.included_count] for line in part]
    own = [line for part in parts[library.included_count:] for line in part] + [writer.variable_exchange()]
    start = ["#pragma once", '#include "library_probe.h"']
    start += ["#include <memory>", "#include <vector>"] * library.uses_standard_library()
    return {
        INCLUDED_HEADER: writer.file(start + [EXPORT_MACRO] * library.hides_symbols, included),
        HEADER: writer.file(["#pragma once", f'#include "{INCLUDED_HEADER}"'], own),
        source_name: writer.file([f'#include "{HEADER}"'], writer.source),
    }
