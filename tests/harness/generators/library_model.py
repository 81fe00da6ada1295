"""The model of a library's interface.

A `key` is the identity of a part, and outlasts its name and type. The values that a library and
its program exchange follow from keys alone. A declaration refers only to those before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

Kind = TypeVar("Kind")

# Scalars of different shapes differ in representation on every target.
SHAPES = {
    "bool": "truth", "char": "byte", "unsigned char": "byte", "short": "half", "unsigned short": "half",
    "int": "word", "unsigned": "word", "long long": "wide", "unsigned long long": "wide",
    "float": "single", "double": "double", "void *": "wide",
}  # fmt: skip
TEMPLATE_PARAMETER = "T"


@dataclass(eq=False)
class Named:
    key: int
    name: str


@dataclass(eq=False)
class Constant(Named):
    value: int
    #: "macro", "enumerator" or "constexpr".
    style: str


@dataclass(eq=False)
class Enumerator(Named):
    value: int | None = None
    #: The library neither gives nor expects a new one.
    is_new: bool = False


@dataclass(eq=False)
class Enumeration(Named):
    enumerators: list[Enumerator]
    underlying: str = ""
    is_scoped: bool = False
    is_packed: bool = False


@dataclass(eq=False)
class Alias(Named):
    type: Type


@dataclass(eq=False)
class Array:
    element: Type
    bound: int | Constant

    @property
    def length(self) -> int:
        return self.bound.value if isinstance(self.bound, Constant) else self.bound


@dataclass(eq=False)
class Pointer:
    target: Record | Class


@dataclass(eq=False)
class Container:
    #: "vector" or "unique_ptr".
    template: str
    element: Type


@dataclass(eq=False)
class Instance:
    template: Template
    argument: Type


@dataclass(eq=False)
class Field(Named):
    type: Type
    width: int = 0
    access: str = "public"


@dataclass(eq=False)
class Composite(Named):
    fields: list[Field]


@dataclass(eq=False)
class Record(Composite):
    """A struct or union as in C. Of a union, only the first field is used."""

    keyword: str = "struct"
    #: Only the library's source defines it.
    is_opaque: bool = False
    packing: int = 0
    alignment: int = 0
    #: A C++ member, with @ for the record's name.
    extra_member: str = ""


@dataclass(eq=False)
class Template(Composite):
    """A class template and a function template, with the arguments that each is used with."""

    #: "header": programs instantiate it. "extern": the library does. "library": only the library can.
    home: str
    class_arguments: list[Type]
    function_arguments: list[Type]
    has_setter: bool = True


@dataclass(eq=False)
class ObjcClass(Composite):
    base: ObjcClass | None = None


@dataclass(eq=False)
class Variable(Named):
    type: Type
    is_const: bool = False
    is_thread_local: bool = False
    is_exported: bool = True
    access: str = "public"


@dataclass(eq=False)
class Parameter(Named):
    type: Type
    #: "", "const", "const *", "*", "const &" or "&". The callee writes through "*" and "&".
    mode: str = ""


@dataclass(eq=False)
class Function(Named):
    #: "free", "callback", "method", "static", "friend", "constructor", "copy" or "destructor".
    role: str
    parameters: list[Parameter] = field(default_factory=list)
    result: Type | None = None
    #: "", "*" or "const *". The caller writes through "*".
    result_mode: str = ""
    access: str = "public"
    is_inline: bool = False
    is_exported: bool = True
    is_deleted: bool = False
    is_const: bool = False
    is_virtual: bool = False
    is_pure: bool = False
    is_final: bool = False
    is_noexcept: bool = False
    is_noreturn: bool = False
    throws: bool = False
    has_c_linkage: bool = False
    has_foreign_convention: bool = False
    #: Of one more parameter, which callers leave out.
    default_argument: int | None = None
    #: What an inline body reaches.
    calls: list[Function] = field(default_factory=list)
    reads: list[Field | Variable] = field(default_factory=list)
    #: "", "lambda" or "template": what an inline body is wrapped in.
    wrapping: str = ""


@dataclass(eq=False)
class Override:
    method: Function
    is_inline: bool


@dataclass(eq=False)
class Callbacks(Named):
    """Functions that the program gives to the library, as parameters or in a struct."""

    functions: list[Function]
    is_table: bool


@dataclass(eq=False)
class Base:
    target: Class
    is_virtual: bool = False
    access: str = "public"


@dataclass(eq=False)
class Class(Composite):
    keyword: str = "class"
    bases: list[Base] = field(default_factory=list)
    members: list[Function | Override] = field(default_factory=list)
    statics: list[Variable] = field(default_factory=list)
    is_final: bool = False
    is_thrown: bool = False
    #: Its constructors and destructor count the living objects.
    is_counted: bool = False
    #: Otherwise each member is exported by itself.
    is_exported_whole: bool = True
    #: Each is "", "inline" or "library". A factory goes with a private constructor.
    allocator: str = ""
    factory: str = ""

    @property
    def functions(self) -> list[Function]:
        return [member for member in self.members if isinstance(member, Function)]

    @property
    def overrides(self) -> list[Override]:
        return [member for member in self.members if isinstance(member, Override)]

    @property
    def virtuals(self) -> list[Function]:
        return [each for each in self.functions if each.is_virtual and each.role == "method"]

    def special(self, role: str) -> Function | None:
        return next((each for each in self.functions if each.role == role), None)

    def access_of(self, role: str) -> str:
        member = self.special(role)
        return member.access if member else "public"

    def lineage(self, only_public: bool = False) -> list[Class]:
        """This class and its ancestors."""
        bases = [base.target for base in self.bases if base.access == "public" or not only_public]
        return [self, *(ancestor for base in bases for ancestor in base.lineage(only_public))]

    def all_virtuals(self) -> list[Function]:
        return [method for each in self.lineage() for method in each.virtuals]

    def unimplemented(self) -> list[Function]:
        overridden = [override.method for each in self.lineage() for override in each.overrides]
        return [method for method in self.all_virtuals() if method.is_pure and method not in overridden]

    def has_virtual_destructor(self) -> bool:
        return any(each.is_virtual and each.role == "destructor" for part in self.lineage() for each in part.functions)

    def has_virtual_base(self) -> bool:
        return any(base.is_virtual for each in self.lineage() for base in each.bases)

    def is_polymorphic(self) -> bool:
        return bool(self.all_virtuals()) or self.has_virtual_destructor()

    def is_constructible(self) -> bool:
        return self.access_of("constructor") == "public" and not self.unimplemented()

    def is_derivable(self) -> bool:
        return self.access_of("constructor") != "private" and not self.is_final

    def is_copyable(self) -> bool:
        if copy := self.special("copy"):
            return not copy.is_deleted
        is_unique = any(isinstance(each.type, Container) and each.type.template == "unique_ptr" for each in self.fields)
        # The most derived class copies every virtual base itself.
        copied = self.bases + [base for each in self.lineage() for base in each.bases if base.is_virtual]
        return not is_unique and all(base.target.is_copyable() for base in copied)

    def is_value(self) -> bool:
        return self.is_constructible() and self.is_copyable()

    def is_sealed(self) -> bool:
        """Programs can neither construct, copy, destroy nor derive from it."""
        is_inline = any(each.is_inline for each in self.functions if each.role in ("constructor", "destructor"))
        copy = self.special("copy")
        is_closed = self.access_of("destructor") == "private" and copy is not None and copy.is_deleted
        return self.factory == "library" and is_closed and not is_inline


Type: TypeAlias = "str | Enumeration | Alias | Record | Class | Array | Pointer | Container | Instance"


def resolved(type: Type) -> Type:
    return resolved(type.type) if isinstance(type, Alias) else type


def parts_of(type: Type | None) -> list[object]:
    """The type, and all that its spelling names."""
    match type:
        case Array():
            return [type, type.bound, *parts_of(type.element)]
        case Container():
            return [type, *parts_of(type.element)]
        case Pointer():
            return [type, type.target]
        case Instance():
            return [type, type.template, *parts_of(type.argument)]
    return [type]


@dataclass(eq=False)
class Library:
    #: As -x names it.
    language: str
    is_for_windows: bool
    #: Otherwise it has no export macro, and all is visible.
    hides_symbols: bool
    declarations: list[Named] = field(default_factory=list)
    #: How many of the first declarations are in a file that the header includes.
    included_count: int = 0
    inline_namespace: str = ""
    helpers_have_c_linkage: bool = False
    last_key: int = 0

    @property
    def is_cxx(self) -> bool:
        return self.language == "c++"

    def identity(self, stem: str) -> tuple[int, str]:
        self.last_key += 1
        return self.last_key, f"{stem}{self.last_key}"

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in self.declarations if isinstance(each, kind)]

    def functions(self) -> list[Function]:
        members = [function for each in self.all(Class) for function in each.functions]
        return self.all(Function) + members + [function for each in self.all(Callbacks) for function in each.functions]

    def typed_parts(self) -> Iterator[Field | Parameter | Variable | Alias]:
        yield from (member for each in self.all(Composite) for member in each.fields)
        yield from (parameter for function in self.functions() for parameter in function.parameters)
        yield from self.all(Variable)
        yield from self.all(Alias)

    def types(self) -> list[Type | None]:
        arguments = [each for made in self.all(Template) for each in made.class_arguments + made.function_arguments]
        return [*(each.type for each in self.typed_parts()), *(each.result for each in self.functions()), *arguments]

    def mentions(self, declaration: Named) -> bool:
        return any(declaration in parts_of(type) for type in self.types())

    def uses_standard_library(self) -> bool:
        return any(isinstance(type, Container) for type in self.types())

    def callers_of(self, function: Function) -> list[Function]:
        return [each for each in self.functions() if function in each.calls]

    def readers_of(self, member: Field | Variable) -> list[Function]:
        return [each for each in self.functions() if member in each.reads]

    def heirs_of(self, made: Class) -> list[Class]:
        return [each for each in self.all(Class) if made in each.lineage()[1:]]

    def shows_tables_of(self, made: Class) -> bool:
        """Whether programs can have the class's virtual table and type information."""
        is_dynamic = made.is_polymorphic() or made.has_virtual_base()
        return made.is_exported_whole or self.is_for_windows or not self.hides_symbols or not is_dynamic

    def is_valid(self) -> bool:
        return all(self.is_valid_class(made) for made in self.all(Class))

    def is_valid_class(self, made: Class) -> bool:
        lineage = made.lineage()
        is_held = made.is_thrown or any(
            made in parts_of(type) and not isinstance(type, Pointer) for type in self.types()
        )
        specials = [made.special(role) for role in ("constructor", "copy", "destructor")]
        needs_tables = bool(self.heirs_of(made)) or any(not each or each.is_inline for each in specials)
        return (
            len(set(lineage)) == len(lineage)
            and all(base.target.is_derivable() for base in made.bases)
            and all(each.method in made.all_virtuals() and not each.method.is_final for each in made.overrides)
            and sum(bool(each.allocator) for each in lineage) <= 1
            and (made.is_value() or not is_held)
            and (not made.unimplemented() or (made.is_derivable() and made.has_virtual_destructor()))
            and not any(each.is_pure and (each.is_final or self.callers_of(each)) for each in made.functions)
            and (self.shows_tables_of(made) or not needs_tables)
        )
