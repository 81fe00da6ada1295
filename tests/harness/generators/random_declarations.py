"""Random namespaces, types and declarations, for tests of the manglers and of derived class facts."""

from dataclasses import dataclass

from hierarchy import make_hierarchy
from random_copiers import copied_classes
from random_records import Dice

PRELUDE = """\
struct Wide { long long words[3]; };
namespace std {
template <class> struct allocator {};
template <class> struct char_traits {};
template <class, class, class> class basic_string {};
template <class, class> class basic_istream {};
template <class, class> class basic_ostream {};
template <class, class> class basic_iostream {};
struct exception {};
inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) { template <class> class list {}; }
}
namespace templates {
template <class> struct One { struct Inner {}; };
template <class, class> class Two {};
template <class...> union Many {};
template <class T, T> struct Value {};
template <template <class> class> struct Higher {};
template <auto *> struct Address {};
}
"""

NUMBERS = ("char", "unsigned char", "short", "int", "unsigned", "long", "unsigned long", "long long", "float", "double")
BUILTINS = (
    *NUMBERS,
    *("bool", "signed char", "unsigned short", "unsigned long long", "__int128", "unsigned __int128", "wchar_t"),
    *("char8_t", "char16_t", "char32_t", "long double", "_Float16", "decltype(nullptr)", "_Complex double"),
    "_Atomic(long)",
)
STANDARD = (
    *("std::exception", "std::allocator<int>", "std::list<int>", "std::basic_string<int, int, int>"),
    "std::basic_string<char, std::char_traits<char>, std::allocator<char>>",
    *(f"std::basic_{way}stream<char, std::char_traits<char>>" for way in ("i", "o", "io")),
)
BINARY = "+ - * & / % | ^ += -= *= /= %= &= |= ^= << >> <<= >>= == != < > <= >= <=> && || , ->*".split()
UNARY = "+ - * & ~ ! ++ -- co_await".split()
SPECIAL_MEMBERS = ("#(const # &)", "#(# &&)", "# &operator=(const # &)", "# &operator=(# &&)", "~#()", "#()")


@dataclass(frozen=True)
class Type:
    """A type that can be written by its name alone."""

    name: str
    kind: str = "object"  # Or "class", "array", "function", "reference" or "void".


# Those that the library describes. C functions get the first.
CONVENTIONS = {
    "linux": ("ms_abi", "regcall", "swiftcall", "swiftasynccall", "preserve_all", "intel_ocl_bicc"),
    "windows": ("vectorcall", "sysv_abi", "regcall", "swiftcall", "swiftasynccall", "preserve_most", "preserve_none"),
    "aarch64": ("cdecl", "ms_abi", "swiftcall", "swiftasynccall", "preserve_none"),
    "i686": ("stdcall", "cdecl", "fastcall", "thiscall", "regcall", "swiftcall"),
    "win32": ("vectorcall", "cdecl", "stdcall", "fastcall", "thiscall", "regcall", "swiftcall"),
}


class Family:
    """Declarations in one namespace that keep using the same types, as back-references need."""

    def __init__(self, seed: int, target: str) -> None:
        self.dice = Dice(seed)
        self.seed = seed
        self.conventions = CONVENTIONS[target]
        self.lines: list[str] = []
        self.types = [Type(name) for name in self.dice.sample(BUILTINS, 3)]
        self.types += [Type(self.dice.choice(STANDARD), "class"), Type("void", "void")]
        self.addresses: list[str] = []

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{self.seed}_{len(self.lines)}"

    def pick(self, *excluded: str) -> str:
        return self.dice.choice([each.name for each in self.types if each.kind not in excluded])

    def pick_class(self) -> str:
        return self.dice.choice([each.name for each in self.types if each.kind == "class"])

    def result(self) -> str:
        return self.pick("array", "function")

    def parameters(self, *more: str) -> str:
        names = [self.pick("void") for _ in range(self.dice.choice((0, 1, 2, 3, 5, 14)))] + list(more)
        self.dice.shuffle(names)
        return ", ".join(names)

    def prototype(self, name: str, is_method: bool = False) -> str:
        parameters = self.parameters()
        convention = self.dice.maybe(0.1, f"__attribute__(({self.dice.choice(self.conventions)})) ")
        parameters += self.dice.maybe(0 if convention else 0.1, ", ..." if parameters else "...")
        this = self.dice.choice(("", "", " const", " volatile", " const &", " &&")) if is_method else ""
        return f"{self.result()} {convention}{name}({parameters}){this}{self.dice.maybe(0.2, ' noexcept')}"

    def define(self, declaration: str, kind: str = "object") -> None:
        """`declaration` has # in the place of the name."""
        name = self.fresh("T")
        self.lines.append(f"typedef {declaration.replace('#', name)};")
        self.types.append(Type(name, kind))

    def instance(self) -> str:
        dice = self.dice
        integer = dice.choice(("bool, true", "int, 0", "int, -1", "char, 10", "long long, -5000000000", "unsigned, 11"))
        choices = [
            f"One<{self.pick()}>",
            f"One<{self.pick()}>::Inner",
            f"Two<{self.pick()}, {self.pick()}>",
            f"Many<{', '.join(self.pick() for _ in range(dice.choice((0, 1, 3))))}>",
            f"Value<{dice.choice((integer, integer, 'unsigned long long, ~0ULL', 'Colour, Colour(2)'))}>",
            f"Higher<{dice.choice(('templates::One', 'std::allocator', 'std::list'))}>",
            *(f"Address<&{name}>" for name in self.addresses[-1:]),
        ]
        return "templates::" + dice.choice(choices)

    def add_type(self) -> None:
        dice = self.dice
        base = dice.choice(self.types)
        vector = f"{dice.choice(NUMBERS)} # __attribute__((vector_size({dice.choice((8, 16, 32))})))"
        choices = [
            (f"{self.pick('reference')} *{dice.choice(('', '', '', 'const '))}#", "object"),
            (f"{self.pick('reference', 'function')} *__restrict #", "object"),
            (f"{self.pick('void')} {dice.choice(('&', '&&'))}#", "reference"),
            (f"{dice.choice(('const', 'const', 'volatile', 'const volatile'))} {base.name} #", base.kind),
            (f"{self.pick('void', 'reference', 'function')} #[{dice.choice((1, 3, 17))}]", "array"),
            (self.prototype("#"), "function"),
            (self.prototype(f"({self.pick_class()}::*#)", is_method=True), "object"),
            (f"{self.pick('void', 'reference')} {self.pick_class()}::*#", "object"),
            (vector, "object"),
            *[(f"{self.instance()} #", "class")] * 3,
        ]
        self.define(*dice.choice(choices))

    def add_free(self) -> None:
        dice = self.dice
        name = self.fresh("n")
        roll = dice.random()
        linkage = dice.maybe(0.1, 'extern "C" ')
        if roll < 0.3:
            self.lines.append(f"{linkage or 'extern '}{self.pick('void', 'function', 'reference')} {name};")
            self.addresses += [name] * dice.chance(0.3)
        elif roll < 0.7:
            tag = dice.maybe(0 if linkage else 0.1, '[[gnu::abi_tag("b", "a")]] ')
            plain = f"void __attribute__(({self.conventions[0]})) {name}({', '.join(dice.sample(BUILTINS, 3))})"
            self.lines.append(f"{tag}{linkage}{plain if linkage else self.prototype(name)};")
            self.addresses += [name] * (dice.chance(0.3) and not linkage)
        elif roll < 0.85:
            function = f"operator {dice.choice(BINARY)}(Local, {self.pick('void')})"
            function = dice.choice((function, f"operator {dice.choice(UNARY)}(Local)", 'operator""_km(long double)'))
            self.lines.append(f"namespace {name} {{ struct Local; {self.result()} {function}; }}")
        else:
            uses = dice.sample(("A", "const A &", "B &&", "B *", "A", "void (*)(A &)"), 3)
            result = dice.choice(("A *", "B", self.result()))
            self.lines.append(f"template <class A, class B> {result} {name}({self.parameters(*uses)});")
            first, second = (self.pick("void", "reference", "function", "array") for _ in range(2))
            self.lines.append(f"decltype(&{name}<{first}, {second}>) {name}_use = &{name}<{first}, {second}>;")

    def members(self, name: str) -> list[str]:
        dice = self.dice
        members = [
            f"{self.prototype('method', is_method=True)};",
            f"static {self.prototype('shared')};",
            f"virtual {self.prototype('dispatched', is_method=True)};",
            f"static {self.pick('void', 'function')} datum;",
            f"{name}({self.parameters('int', 'int')});",
            f"operator {self.result()}() const;",
            f"{self.result()} operator {dice.choice((*BINARY, '[]'))}({self.pick('void')});",
            f"{self.result()} operator {dice.choice((*UNARY, '->'))}();",
            f"{self.result()} operator()({self.parameters()}); {self.result()} operator=(int);",
            "void *operator new(__SIZE_TYPE__); void operator delete[](void *);",
            *("int number; char letter;", "short preset = 1;", "const char fixed;", "int &&alias;"),
            *(f"{self.pick_class()} part{index};" for index in range(3)),
        ]
        members = dice.sample(members, dice.choice((1, 3, 6)))
        for special in dice.sample(SPECIAL_MEMBERS, dice.choice((0, 1, 1, 2, 3))):
            ending = dice.choice(("", " = default", "" if special[0] == "~" else " = delete"))
            members.append(f"{special.replace('#', name)}{ending};")
        accesses = ("public", "public", "public", "protected", "private")
        return [f"{'public' if each[0] == '~' else dice.choice(accesses)}: {each}" for each in members]

    def add_class(self) -> None:
        dice = self.dice
        name = self.fresh("C")
        members = self.members(name)
        tag = dice.maybe(0.1, '[[gnu::abi_tag("t")]] ')
        body = f"{dice.choice(('struct', 'class'))} {tag}{name} {{ {' '.join(members)} }};"
        if dice.chance(0.7):
            self.lines.append(body)
            self.types.append(Type(name, "class"))
        else:
            instance = f"{name}<{self.pick()}>"
            self.lines.append(f"template <class> {body} static_assert(sizeof({instance}));")
            self.define(f"{instance} #", "class")

    def body_with_statics(self, owner: str) -> str:
        """Some of its variables share a name with each other, or with the function."""
        dice = self.dice
        variables = []
        for _ in range(dice.choice((1, 2, 4, 30))):
            name, holder = dice.choice(("same", "same", owner)), f"templates::One<{self.pick()}>"
            choices = (f"{self.pick('reference')} *{name}", f"{holder} {name}", f"const {holder} {name}[2] = {{}}")
            variables.append(f"static {dice.choice(choices)};")
        return "{ " + " ".join(f"{{ {each} }}" for each in variables[1:]) + f" {variables[0]} }}"

    def add_statics(self) -> None:
        dice = self.dice
        name = self.fresh("s")
        body = self.body_with_statics(name)
        if dice.chance(0.4):
            members = (f"C{name}({self.parameters('int', 'int')})", f"~C{name}()", self.prototype(name, is_method=True))
            bases = dice.maybe(0.3, ": virtual Wide ")
            self.lines.append(f"struct C{name} {bases}{{ {dice.choice(members)} {body} }};")
        elif dice.chance(0.3):
            self.lines.append(f"template <class A> {self.result()} {name}({self.parameters('A *')}) {body}")
            self.lines.append(f"auto {name}_use = &{name}<{self.pick('reference')}>;")
        elif dice.chance(0.3):
            convention = dice.maybe(0.5, f"__attribute__(({dice.choice(self.conventions)})) ")
            self.lines.append(f'extern "C" inline void {convention}{name}(int) {body}')
        else:
            tag = dice.maybe(0.2, '[[gnu::abi_tag("t")]] ')
            self.lines.append(f"{tag}inline {self.prototype(name)} {body}")

    def add_hierarchy(self) -> None:
        for made in make_hierarchy(self.dice, self.fresh("H") + "_", 6, must_run=True):
            body = [
                f"{self.dice.choice(('public', 'protected', 'private'))}: virtual {made.head_of(method, method.name)};"
                for method in made.methods
            ]
            destructor = f"virtual ~{made.name}();" if made.declares_virtual_destructor else ""
            body.insert(0, f"{made.name}(); {destructor} int data;")
            self.lines.append(f"struct {made.name}{made.base_clause()} {{ {' '.join(body)} }};")

    def source(self) -> str:
        self.lines.append(f"enum {self.dice.maybe(0.5, 'class')} Colour : short;")
        self.types.append(Type("Colour"))
        for _ in range(40):
            self.dice.choice([self.add_type] * 3 + [self.add_free] * 2 + [self.add_class])()
        self.add_statics()
        self.add_hierarchy()
        self.lines += copied_classes(self.dice, self.fresh("K") + "_")
        scope = self.dice.choice(("", "outer::", "std::")) + f"family{self.seed}"
        return f"namespace {scope} {{\n" + "\n".join(self.lines) + "\n}\n"
