"""Makes random libraries, and the parts that changes add to them."""

from library_model import (
    SHAPES, TEMPLATE_PARAMETER, Alias, Array, Base, Callbacks, Class, Constant, Container, Enumeration, Enumerator,
    Field, Function, Instance, Library, Named, ObjcClass, Override, Parameter, Pointer, Record, Template, Type,
    Variable, resolved,
)  # fmt: skip
from random_records import Dice

SCALARS = (*SHAPES, "int", "int", "char", "float", "double")
BIT_FIELD_TYPES = ("unsigned", "unsigned", "int", "unsigned char", "unsigned short", "unsigned long long")
MAX_PARAMETERS = 3
# A type with more scalars than this is not nested in another, which keeps the sources short.
MAX_WEIGHT = 7


def weight(type: Type) -> int:
    type = resolved(type)
    match type:
        case Array() | Container():
            return 2 * weight(type.element)
        case Pointer():
            return weight(type.target)
        case Instance():
            return len(type.template.fields) + weight(type.argument)
        case Record():
            return sum(weight(each.type) for each in type.fields)
    return 1


class Maker:
    """Each part that it makes may refer to what the library declares so far."""

    def __init__(self, dice: Dice, library: Library, uses_containers: bool = False) -> None:
        self.dice = dice
        self.library = library
        self.uses_containers = uses_containers

    def scalar(self) -> str:
        return self.dice.choice(SCALARS)

    def plain_type(self) -> Type:
        """One that can be copied as in C."""
        library = self.library
        named: list[Type] = [*library.all(Enumeration), *library.all(Alias)]
        named += [each for each in library.all(Record) if not each.is_opaque]
        named += [Instance(each, self.dice.choice(each.class_arguments)) for each in library.all(Template)]
        named += [Pointer(each) for each in library.all(Record) if each.is_opaque or self.dice.chance(0.5)]
        named = [each for each in named if weight(each) <= MAX_WEIGHT]
        return self.dice.choice(named) if named and self.dice.chance(0.4) else self.scalar()

    def any_type(self) -> Type:
        dice, classes = self.dice, self.library.all(Class)
        values: list[Type] = [each for each in classes if each.is_value()]
        elements = values + [each for each in self.library.all(Record) if not each.is_opaque]
        if self.uses_containers and elements and dice.chance(0.25):
            return Container(dice.choice(("vector", "unique_ptr")), dice.choice(elements))
        if classes and dice.chance(0.15):
            return dice.choice([*values, Pointer(dice.choice(classes))])
        return self.plain_type()

    def maybe_array(self, type: Type) -> Type:
        if isinstance(type, (Container, Class)) or weight(type) > 3 or self.dice.chance(0.82):
            return type
        bounds: list[int | Constant] = [self.dice.randint(1, 5), *self.library.all(Constant)]
        return Array(type, self.dice.choice(bounds))

    def field(self, type: Type, access: str = "public") -> Field:
        return Field(*self.library.identity("field"), type, access=access)

    def bit_field(self, access: str = "public") -> Field:
        return Field(*self.library.identity("bits"), self.dice.choice(BIT_FIELD_TYPES), self.dice.randint(2, 7), access)

    def parameter(self, type: Type) -> Parameter:
        modes = ["const *", "*", *(["const &", "&"] if self.library.is_cxx else [])]
        by_value = 0 if isinstance(type, Container) else 0.8 if isinstance(type, str) else 0.5
        mode = "" if self.dice.chance(by_value) else self.dice.choice(modes)
        return Parameter(*self.library.identity("value"), type, mode)

    def signature(self, role: str) -> Function:
        made = Function(*self.library.identity("function" if role == "free" else role), role)
        made.parameters = [self.parameter(self.any_type()) for _ in range(self.dice.randint(0, MAX_PARAMETERS))]
        made.result = self.any_type() if self.dice.chance(0.65) else None
        if isinstance(made.result, str) and self.dice.chance(0.15):
            made.result_mode = self.dice.choice(("*", "const *"))
        return made

    def add_cxx_traits(self, made: Function) -> None:
        made.is_noexcept = not made.is_inline and self.dice.chance(0.15)
        made.default_argument = self.dice.randint(0, 9) if self.dice.chance(0.15) else None
        made.wrapping = self.dice.choice(("", "", "", "lambda", "template")) if made.is_inline else ""

    def function(self) -> Function:
        made = self.signature("free")
        made.is_inline = self.dice.chance(0.25)
        if made.is_inline:
            made.calls = [each for each in self.library.all(Function) if self.dice.chance(0.4)][:2]
        if self.library.is_cxx:
            self.add_cxx_traits(made)
            made.has_c_linkage = not made.is_inline and self.dice.chance(0.3)
        return made

    def constant(self) -> Constant:
        styles = ("macro", "macro", "enumerator", *(["constexpr"] * 2 if self.library.is_cxx else []))
        return Constant(*self.library.identity("LIMIT"), self.dice.randint(2, 6), self.dice.choice(styles))

    def enumeration(self) -> Enumeration:
        enumerators = [Enumerator(*self.library.identity("choice")) for _ in range(self.dice.randint(2, 4))]
        for index, each in enumerate(enumerators):
            each.value = 10 * index + self.dice.randint(0, 5) if self.dice.chance(0.2) else None
        made = Enumeration(*self.library.identity("Mode"), enumerators)
        if self.library.is_cxx:
            made.is_scoped = self.dice.chance(0.4)
            made.underlying = self.dice.choice(("", "", "unsigned char", "short", "int", "long long"))
        return made

    def alias(self) -> Alias:
        return Alias(*self.library.identity("Alias"), self.plain_type())

    def record(self) -> Record:
        dice = self.dice
        made = Record(*self.library.identity("Data"), [], is_opaque=dice.chance(0.15))
        for _ in range(dice.randint(1, 4)):
            if dice.chance(0.12):
                made.fields += [self.bit_field() for _ in range(dice.randint(1, 3))]
            else:
                made.fields.append(self.field(self.maybe_array(self.plain_type())))
        made.packing = dice.choice((1, 2, 4)) if dice.chance(0.1) else 0
        made.alignment = dice.choice((8, 16)) if dice.chance(0.07) else 0
        return made

    def union(self) -> Record:
        fields = [self.field(self.maybe_array(self.scalar())) for _ in range(self.dice.randint(1, 3))]
        return Record(*self.library.identity("Either"), fields, "union")

    def variable(self) -> Variable:
        if self.dice.chance(0.5):
            return Variable(*self.library.identity("variable"), self.scalar(), is_const=self.dice.chance(0.3))
        return Variable(*self.library.identity("variable"), self.maybe_array(self.plain_type()))

    def callbacks(self) -> Callbacks:
        functions = [self.signature("callback") for _ in range(self.dice.randint(1, 3))]
        return Callbacks(*self.library.identity("Hooks"), functions, self.dice.chance(0.5))

    def template(self) -> Template:
        dice = self.dice
        arguments: list[Type] = ["int", "double", "short"]
        arguments += [each for each in self.library.all(Record) if not each.is_opaque] * 2
        of_class, of_function = (list(dict.fromkeys(dice.sample(arguments, 2))) for _ in range(2))
        fields = [self.field(self.scalar()) for _ in range(dice.randint(0, 2))]
        fields.insert(dice.randint(0, len(fields)), self.field(TEMPLATE_PARAMETER))
        home = dice.choice(("header", "extern", "library"))
        return Template(*self.library.identity("Box"), fields, home, of_class, of_function)

    def objc_class(self) -> ObjcClass:
        accesses = [self.dice.choice(("public", "protected", "private")) for _ in range(self.dice.randint(1, 4))]
        fields = [self.field(self.maybe_array(self.scalar()), access) for access in accesses]
        base = self.dice.choice([None, *self.library.all(ObjcClass)])
        return ObjcClass(*self.library.identity("Object"), fields, base)

    def special(self, role: str, inline_chance: float, access: str = "public") -> Function:
        return Function(*self.library.identity(role), role, access=access, is_inline=self.dice.chance(inline_chance))

    def add_special_members(self, made: Class, style: str) -> None:
        dice = self.dice
        is_shut = style == "factory" and dice.chance(0.65)
        inline_chance = {"factory": 0.05, "listener": 0.7}.get(style, 0.4)
        access = "private" if style == "factory" else "protected" if dice.chance(0.07) else "public"
        made.members.append(self.special("constructor", inline_chance, access))
        if is_shut or dice.chance(0.2 if style == "value" else 0.45):
            copy = self.special("copy", inline_chance)
            if is_shut or (style != "value" and dice.chance(0.6)):
                copy.is_deleted, copy.is_inline = True, False
            made.members.append(copy)
        if is_shut or style == "listener" or dice.chance(0.3 if style == "value" else 0.75):
            destructor = self.special("destructor", inline_chance, "private" if is_shut else "public")
            destructor.is_virtual = style == "listener" or (style != "value" and dice.chance(0.55))
            made.members.append(destructor)
            made.is_counted = made.special("copy") is not None
        if style == "factory":
            made.factory = "inline" if dice.chance(0.2) else "library"

    def method(self, role: str, access: str, is_inline: bool) -> Function:
        made = self.signature(role)
        made.access, made.is_inline = access, is_inline
        made.is_const = role == "method" and (access == "private" or self.dice.chance(0.5))
        self.add_cxx_traits(made)
        return made

    def virtual_method(self, is_pure: bool) -> Function:
        made = self.signature("method")
        made.is_virtual, made.is_pure, made.is_const = True, is_pure, self.dice.chance(0.3)
        made.is_inline = not is_pure and self.dice.chance(0.25)
        made.access = self.dice.choice(("public",) * 5 + ("protected", "private"))
        return made

    def static_member(self) -> Variable:
        access = self.dice.choice(("public", "private"))
        return Variable(*self.library.identity("shared"), self.scalar(), self.dice.chance(0.4), access=access)

    def add_methods(self, made: Class, style: str) -> None:
        dice = self.dice
        for _ in range(dice.randint(0, 2)):
            made.members.append(self.method(dice.choice(("method", "method", "static")), "private", dice.chance(0.2)))
        for _ in range(dice.randint(1, 3)):
            role = dice.choice(("method",) * 4 + ("static", "friend"))
            access = "protected" if role == "method" and dice.chance(0.15) else "public"
            made.members.append(self.method(role, access, role == "friend" or dice.chance(0.4)))
        if style != "value":
            made.members += [Override(each, dice.chance(0.25)) for each in made.all_virtuals() if dice.chance(0.4)]
            count = dice.randint(0 if style == "factory" else 1, 3)
            made.members += [self.virtual_method(style == "listener" and dice.chance(0.7)) for _ in range(count)]

    def link_inline_bodies(self, made: Class) -> None:
        """A private function calls only those before it, so that there is no recursion."""
        helpers: list[Function] = []
        for function in sorted(made.functions, key=lambda each: each.access != "private" or each.role != "method"):
            has_object = function.role != "static"
            if function.is_inline:
                data: list[Field | Variable] = [*made.statics, *(made.fields if has_object else [])]
                function.reads = [each for each in data if self.dice.chance(0.4)]
                callable_here = [each for each in helpers if has_object or each.role == "static"]
                function.calls = [each for each in callable_here if self.dice.chance(0.5)]
            if function.access == "private" and function.role in ("method", "static") and not function.is_virtual:
                helpers.append(function)

    def draft_class(self) -> Class:
        dice = self.dice
        style = dice.choice(("value", "value", "polymorphic", "polymorphic", "listener", "factory", "factory"))
        made = Class(*self.library.identity(style.title()), [], dice.choice(("class", "class", "struct")))
        base_chance = dice.choice((0, 0.5, 1))
        bases = [each for each in self.library.all(Class) if each.is_derivable() and dice.chance(base_chance)][-2:]
        made.bases = [Base(each, dice.chance(0.3)) for each in dice.sample(bases, len(bases))]
        for _ in range(dice.randint(0, 1) if style == "listener" else dice.randint(1, 4)):
            access = dice.choice(("private",) * 4 + ("public", "protected"))
            type = self.maybe_array(self.any_type())
            made.fields.append(self.bit_field(access) if dice.chance(0.08) else self.field(type, access))
        if (hidden := [each for each in self.library.all(Record) if each.is_opaque]) and dice.chance(0.5):
            made.fields.append(self.field(Pointer(dice.choice(hidden)), "private"))
        made.statics = [self.static_member() for _ in range(dice.choice((0, 0, 1, 2)))]
        self.add_special_members(made, style)
        self.add_methods(made, style)
        self.link_inline_bodies(made)
        dice.shuffle(made.members)
        made.is_final = dice.chance(0.15) and made.access_of("constructor") != "protected"
        made.is_thrown = made.is_value() and dice.chance(0.35)
        made.is_exported_whole = dice.chance(0.7)
        made.allocator = dice.choice(("inline", "library")) if dice.chance(0.12) else ""
        return made

    def cxx_class(self) -> Class:
        while True:
            self.library.declarations.append(made := self.draft_class())
            is_valid = self.library.is_valid()
            self.library.declarations.pop()
            if is_valid:
                return made

    def user_of(self, declaration: Named) -> Function | None:
        """A function that makes a type part of the interface, in one of the ways that there are."""
        ways: list[Type]
        match declaration:
            case Record(is_opaque=True):
                ways = [Pointer(declaration)]
            case Record():
                ways = [declaration, declaration, Pointer(declaration)]
                ways += [Container(each, declaration) for each in ("vector", "unique_ptr") * 2 if self.uses_containers]
            case Class() if declaration.is_value():
                ways = [declaration]
            case Enumeration() | Alias():
                ways = [declaration]
            case Template():
                ways = [Instance(declaration, each) for each in declaration.class_arguments]
            case _:
                return None
        made = self.signature("free")
        del made.parameters[MAX_PARAMETERS - 1:]
        if self.dice.chance(0.35):
            made.result, made.result_mode = self.dice.choice(ways), ""
        else:
            made.parameters.insert(self.dice.randint(0, len(made.parameters)), self.parameter(self.dice.choice(ways)))
        made.has_c_linkage = self.library.is_cxx and self.dice.chance(0.3)
        return made


def make_library(dice: Dice, language: str, is_for_windows: bool, container_chance: float) -> Library:
    library = Library(language, is_for_windows, is_for_windows or (language != "objective-c" and dice.chance(0.7)))
    maker = Maker(dice, library, library.is_cxx and dice.chance(container_chance))
    declarations = library.declarations
    types = [maker.record] * 4 + [maker.enumeration] * 2 + [maker.union, maker.alias, maker.constant]
    for _ in range(dice.randint(1, 3 if library.is_cxx else 5)):
        declarations.append(dice.choice(types)())
    library.included_count = dice.randint(0, len(declarations)) if dice.chance(0.5) else 0

    steps = [dice.choice([maker.function] * 4 + [maker.variable] * 2 + [maker.callbacks, maker.constant, maker.record])
             for _ in range(dice.randint(1, 3) if library.is_cxx else dice.randint(3, 6))]  # fmt: skip
    if library.is_cxx:
        steps += [maker.cxx_class] * dice.choice((1, 2, 2, 3, 3, 4)) + [maker.template] * dice.chance(0.3)
        library.inline_namespace = dice.maybe(0.2, "v1")
        library.helpers_have_c_linkage = dice.chance(0.5)
    elif language == "objective-c":
        steps += [maker.objc_class] * dice.randint(1, 2)
    for step in dice.sample(steps, len(steps)):
        declarations.append(step())

    for declaration in list(declarations):
        if (not library.mentions(declaration) or dice.chance(0.2)) and (user := maker.user_of(declaration)):
            declarations.append(user)
    if dice.chance(0.2):
        parameters = [maker.parameter(maker.scalar()) for _ in range(dice.randint(0, 2))]
        declarations.append(Function(*library.identity("stop"), "free", parameters, is_noreturn=True))
    return library
