"""Templates that are instantiated along with the headers must be those of a plain compile."""

from cache_cases.case import FILLED, FOR_WINDOWS, HIT, PLAIN, REDONE, CacheCase


class LaterDeclarations(CacheCase):
    """A system header's `ask` is instantiated ahead, and the file then declares what changes its answer."""

    def outcome(self, declarations: str, answer: str, later: str, *flags: str, own: str = "") -> str:
        self.empty_cache()
        self.write(
            "system/ask.h",
            f"{declarations}\ntemplate <class T> int ask(T t) {{ (void)t; return {answer}; }}\n"
            "inline int early() { return ask(Thing()); }\n",
        )
        self.write("own.h", f"{own}\n")
        self.write("a.cpp", f'#include "own.h"\n#include <ask.h>\n{later}\nint get() {{ return early(); }}\n')
        return self.compare("a.cpp", "-isystem", "system", "-std=c++20", *flags)

    def assert_each_is_redone(self, cases: list[tuple[str, str, str]]) -> None:
        for case in cases:
            with self.subTest(case[2]):
                self.assertEqual(self.outcome(*case), REDONE)

    def test_what_a_lookup_finds(self) -> None:
        fallback = "struct Thing {}; inline int pick(...) { return 1; }"
        inner = "namespace lib { inline namespace v1 { struct Thing {}; } } using lib::Thing; int pick(...);"
        other = "namespace other { int pick(Thing); }"
        cases = [
            (fallback, "pick(t)", "int pick(Thing);"),
            (fallback, "pick(t)", "template <class T> int pick(T);"),
            (fallback, "pick(t)", 'extern "C" { int pick(Thing); }'),
            (fallback, "pick(t)", f"{other} using other::pick;"),
            (fallback, "pick(t)", "inline namespace v2 { int pick(Thing); }"),
            (fallback, "pick(t)", "struct S { friend int pick(Thing); }; int pick(Thing);"),
            (inner, "pick(t)", "namespace lib { int pick(Thing); }"),
            (inner, "pick(t)", "namespace lib::inline v1 { int pick(Thing); }"),
            ("struct Thing {};", "requires { absent(t); }", "void absent(Thing);"),
            ("struct Thing {};", "requires { t + t; }", "void operator+(Thing, Thing);"),
            ("struct Thing {};", "requires { new (t) int; }", "void *operator new(decltype(sizeof 0), Thing);"),
            (
                "struct Thing {}; template <class T> struct Box { Box(T) {} T member; };",
                "sizeof(decltype(Box(t)))",
                "struct Big { Big(Thing); char c[9]; }; Box(Thing) -> Box<Big>;",
            ),
        ]
        self.assert_each_is_redone(cases)

    def test_operators_that_a_using_directive_brings_in(self) -> None:
        thing = """namespace lib {
          struct Step { int operator*(); void operator++(); };
          template <class T> bool operator!=(T, T);
          struct Thing { Step begin(); Step end(); };
        }
        using lib::Thing;"""
        answer = "[&] { for (int each : t) return each; return 0; }()"
        better = "bool operator!=(lib::Step, lib::Step) { return false; }"
        for later in (
            f"namespace {{ {better} }}",
            f"namespace mine {{ {better} }} namespace outer {{ using namespace mine; }} using namespace outer;",
            f"namespace mine {{}} using namespace mine; namespace mine {{ {better} }}",
        ):
            with self.subTest(later):
                self.assertEqual(self.outcome(thing, answer, later, "-Wno-unused"), REDONE)
        self.assertEqual(self.outcome(thing, answer, "using namespace lib; namespace {}", "-Wno-unused"), FILLED)

    def test_what_says_more(self) -> None:
        trait = "struct Thing {}; template <class T> struct Trait { enum { value = 1 }; };"
        variable = "struct Thing {}; template <class T> constexpr int value = 1;"
        constant = "requires { typename Number<(sizeof t, limit)>; }"
        number = "struct Thing {}; template <int> struct Number;"
        cases = [
            (trait, "Trait<T *>::value", "template <class T> struct Trait<T *> { enum { value = 2 }; };"),
            (trait, "Trait<T>::value", "template <> struct Trait<Thing> { enum { value = 2 }; };"),
            (variable, "value<T *>", "template <class T> constexpr int value<T *> = 2;"),
            (
                "struct Thing {}; template <class T> void use(T);",
                "requires { use(t); }",
                "template <> void use(Thing) = delete;",
            ),
            ("struct Thing { struct Part; };", "requires { sizeof(typename T::Part); }", "struct Thing::Part {};"),
            (
                "struct Thing {}; template <class T> struct Box;",
                "requires { sizeof(Box<T>); }",
                "template <class T> struct Box {};",
            ),
            ("struct Thing {}; void use(Thing, int);", "requires { use(t); }", "void use(Thing, int = 0);"),
            (
                "struct Thing {}; auto use(Thing);",
                "requires { use(t); }",
                "auto use(Thing) { return 1; }",
            ),
            (
                "struct Thing {}; auto use(Thing);",
                "requires { use(t); }",
                "struct S { friend auto use(Thing) { return 1; } };",
            ),
            (
                "struct Thing {}; auto use(Thing); template <class> struct S { friend auto use(Thing) {} };",
                "requires { use(t); }",
                "S<int> instance;",
            ),
            (f"{number} extern const int limit;", constant, "const int limit = 2;"),
            (
                "struct Thing {}; template <class T> int helper(T);",
                "helper(t)",
                "template <class T> int helper(T) { return 2; }",
            ),
        ]
        self.assert_each_is_redone(cases)

    def test_ways_into_the_programs_own_headers(self) -> None:
        trait = "template <class> struct Trait; struct Thing;"
        ways = [
            ("struct Own;", "struct Thing { using Part = Own; };", "sizeof(typename T::Part)"),
            ("struct Own; struct Thing; Own *part(Thing);", "struct Thing {};", "sizeof *part(t)"),
            (
                f"struct Own; {trait} template <> struct Trait<Thing> {{ using Part = Own; }};",
                f"{trait} struct Thing {{}};",
                "sizeof(typename Trait<T>::Part)",
            ),
        ]
        for own, declarations, size in ways:
            with self.subTest(own):
                answer = f"requires {{ {size}; }}"
                self.assertEqual(self.outcome(declarations, answer, "struct Own {};", own=own), REDONE)

    def test_friend_that_is_defined_too_early(self) -> None:
        setter = "struct Thing {}; auto use(Thing); template <class> struct S { friend auto use(Thing) {} };"
        later = "template <class T> constexpr bool isSet = requires { use(T()); }; bool seen = isSet<Thing>;"
        self.assertEqual(self.outcome(setter, "sizeof(S<T>)", later), PLAIN)

    def test_a_friend_that_another_class_declares_afterwards(self) -> None:
        key = "struct Thing {}; template <class> struct Key { friend constexpr auto use(Key); };"
        setter = "template <class T> struct S { friend constexpr auto use(Key<T>) { return 1; } };"
        later = "template <class T> constexpr bool isSet = requires { use(T()); }; bool seen = isSet<Key<Thing>>;"
        self.assertEqual(self.outcome(f"{key} {setter}", "sizeof(S<T>)", later, "-w"), PLAIN)

    def test_an_explicit_instantiation_moves_the_line_of_an_implicit_member(self) -> None:
        declarations = "struct Thing {}; template <class> struct V { virtual int f() { return 0; } };"
        for later in ("template struct V<Thing>;", "extern template struct V<Thing>;"):
            self.assertEqual(self.outcome(declarations, "V<T>().f()", later, "-g"), REDONE)

    def test_delayed_parsing_sees_every_name(self) -> None:
        flags = (*FOR_WINDOWS, "-std=c++17")
        self.assertEqual(self.outcome("struct Thing {}; int pick(long);", "pick(0)", "int pick(int);", *flags), FILLED)

    def test_ordinary_files_stay_cached(self) -> None:
        self.write(
            "widget.h",
            "#include <map>\n#include <memory>\n#include <sstream>\n#include <string>\n#include <vector>\n"
            "struct Widget { struct Inner; static const int most; Inner *inner; int area() const; };\n",
        )
        self.write(
            "a.cpp",
            """#include "widget.h"
            using namespace std;
            namespace { int size(const Widget &) { return 1; } }
            struct Widget::Inner { friend bool operator==(Inner, Inner) { return true; } };
            const int Widget::most = 3;
            int Widget::area() const { return size(*this); }
            ostream &operator<<(ostream &out, const Widget &widget) { return out << widget.area(); }
            bool operator<(const Widget &, const Widget &);
            void swap(Widget &, Widget &);
            template <class T> struct Box {};
            template <> struct std::hash<Widget> {};
            template <class T> struct std::hash<Box<T>> {};
            """,
        )
        self.warm("a.cpp", "-std=c++20")


class OwnTemplates(CacheCase):
    """The same for templates that involve the program's own headers."""

    def outcomes(self, header: str, later: str, *flags: str) -> list[str]:
        self.empty_cache()
        self.write("own.h", f"#include <vector>\ninline void grow(std::vector<int> &v) {{ v.resize(2); }}\n{header}\n")
        self.write("a.cpp", f'#include "own.h"\n{later}\nint get() {{ return early(); }}\n')
        return [self.compare("a.cpp", "-std=c++20", *flags) for _ in range(3)]

    @staticmethod
    def asks(declarations: str, answer: str) -> str:
        ask = f"template <class T> int ask(T t) {{ (void)t; return {answer}; }}"
        return f"struct Thing {{}}; {declarations}\n{ask}\ninline int early() {{ return ask(Thing()); }}"

    def test_what_they_cannot_see(self) -> None:
        header = self.asks("extern int count; int pick(Thing); struct S { static int total; };", "pick(t) + count")
        later = "int count = 1; int S::total; int pick(Thing) { return 2; } int other(Thing);"
        self.assertEqual(self.outcomes(header, later), [FILLED, HIT, HIT])

    def test_what_they_would_have_seen(self) -> None:
        trait = "template <class> struct Trait { enum { value = 1 }; };"
        key = "struct Key { virtual void f(); virtual ~Key() = default; }; template <class> struct Own : Key {};"
        cases = [
            ("inline int pick(...) { return 1; }", "pick(t)", "int pick(Thing);"),
            ("template <class> struct Has { struct Part; };", "1", "template <class T> struct Has<T>::Part {};"),
            (trait, "Trait<T>::value", "template <> struct Trait<Thing> { enum { value = 2 }; };"),
            ("", "1", "extern template int ask(Thing);"),
            (key, "(Own<T>(), 1)", "inline void Key::f() {}"),
            ("extern int list[];", "requires { sizeof *(t, &list); }", "int list[2];"),
        ]
        for declarations, answer, later in cases:
            with self.subTest(later):
                flags = ("-Wno-unused", "-Wno-non-virtual-dtor")
                self.assertEqual(self.outcomes(self.asks(declarations, answer), later, *flags), [REDONE, FILLED, HIT])

    def test_variable_that_is_initialised_at_start_up(self) -> None:
        header = self.asks("int next(); template <class> int number = next();", "number<T>")
        self.assertEqual(self.outcomes(header, "int first = next();"), [PLAIN, FILLED, HIT])

    def test_warning_that_a_later_declaration_averts(self) -> None:
        header = self.asks("[[deprecated]] int pick(...);", "pick(t)")
        self.assertEqual(self.outcomes(header, "int pick(Thing);"), [PLAIN, FILLED, HIT])

    def test_system_headers_after_the_first_code(self) -> None:
        later = "int code;\n#include <map>\n#include <sstream>"
        self.assertEqual(self.outcomes(self.asks("", "1"), later), [REDONE, FILLED, HIT])
