"""The entry for a file's own leading directives: when it is used, and when it must not be."""

import os
import shutil
import time
from pathlib import Path

from cache_cases.case import FILLED, FOR_WINDOWS, HIT, PLAIN, REDONE, USES_VALUE, CacheCase
from common.toolchain import run


class Reuse(CacheCase):
    def test_after_an_edit_and_across_files(self) -> None:
        includes = "#include <memory>\n\n#include <string>\n"
        self.write("a.cpp", f"// One.\n{includes}int f() {{ return std::make_unique<std::string>()->size(); }}\n")
        self.warm("a.cpp")
        self.write("other/b.cpp", f"/* Two,\n longer. */\n{includes}std::string g() {{ return __FILE__; }}\n")
        self.assertEqual(self.compare("other/b.cpp"), HIT)

    def test_for_windows(self) -> None:
        self.write("a.c", '#include <stdio.h>\nint main(void) { puts("x"); }\n')
        self.warm("a.c", *FOR_WINDOWS)

    def test_definitions_and_conditionals_among_the_includes(self) -> None:
        self.write("forced.h", "#undef GONE\n")
        self.write("value.h", "#ifndef GONE\n#define VALUE BASE + EXTRA\n#endif\n")
        self.write("a.c", "#define BASE 2\n#ifdef EXTRA\n#include <stddef.h>\n#else\n#error\n#endif\n" + USES_VALUE)
        self.warm("a.c", "-DEXTRA=3", "-DGONE", "-include", "forced.h")

    def test_definitions_in_headers_keep_their_order(self) -> None:
        header = "int next(); static int first = next(); inline int second = next(); int third = next();\n"
        self.write("objects.h", header + "static void __attribute__((constructor)) early() { next(); }\n")
        self.write("a.cpp", '#include "objects.h"\nint last = first + second;\n')
        self.warm("a.cpp")

    def test_variables_in_namespaces_keep_their_order(self) -> None:
        macro = "#define PAIR(n) namespace in##n { int a = next(); } int b##n = next(); struct S##n { static int c; };"
        self.write("objects.h", f"int next();\n{macro}\nPAIR(1) PAIR(2) int S1::c = next(); PAIR(3)\n")
        self.write("a.cpp", '#include "objects.h"\nint last = next();\n')
        self.warm("a.cpp")

    def test_functions_in_namespaces_keep_their_order(self) -> None:
        header = "namespace in { int quiet() { return 1; } } int caller() noexcept { return in::quiet(); }\n"
        self.write("functions.h", header)
        self.write("a.cpp", '#include "functions.h"\n')
        self.warm("a.cpp")

    def test_debug_information_of_va_list(self) -> None:
        self.write("list.h", "#include <stdarg.h>\nvoid take(int, ...) { va_list list; (void)list; }\n")
        self.write("a.cpp", '#include "list.h"\n')
        self.warm("a.cpp")

    def test_debug_information_of_using_declarations(self) -> None:
        imports = "using namespace inner; namespace outer { using inner::Name; namespace brief = inner; }"
        self.write("names.h", f"namespace inner {{ struct Name {{}}; }}\n{imports}\n")
        self.write("a.cpp", '#include "names.h"\nusing namespace outer;\nName name;\n')
        self.warm("a.cpp")

    def test_tenon_run_turns_it_on(self) -> None:
        del self.environment["TENON_CACHE_FILL"]
        source = self.write("a.c", '#include <stdlib.h>\nint main(void) { return !!getenv("TENON_CACHE_FILL"); }\n')
        run([self.program, "run", "-fno-header-cache", source], environment=self.environment)
        self.assertFalse(self.cache.exists())
        for _ in range(2):
            run([self.program, "run", source], environment=self.environment)
            self.assertEqual(len(self.entries()), 1)


class Staleness(CacheCase):
    def test_edit_that_keeps_size_and_time(self) -> None:
        header = self.warm_simple_file()
        before = header.stat()
        header.write_text("#define VALUE 2\n")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.warm("a.c")

    def test_touch_changes_nothing(self) -> None:
        os.utime(self.warm_simple_file(), (1, 1))
        self.assertEqual(self.compare("a.c"), HIT)

    def test_new_header_shadows_another(self) -> None:
        self.write("late/value.h", "#define VALUE 1\n")
        self.write("a.c", USES_VALUE)
        for number, nearer in enumerate(("late/value.h", "early/value.h", "value.h"), start=1):
            self.write(nearer, f"#define VALUE {number}\n")
            self.warm("a.c", "-Iearly", "-Ilate")

    def test_has_include_changes(self) -> None:
        self.write("value.h", '#if __has_include("sub/maybe.h")\n#define VALUE 1\n#else\n#define VALUE 2\n#endif\n')
        self.write("a.c", USES_VALUE)
        self.warm("a.c")
        maybe = self.write("sub/maybe.h", "")
        self.warm("a.c")
        maybe.unlink()
        self.warm("a.c")

    def test_same_text_in_another_directory(self) -> None:
        for number, directory in enumerate(("one", "two")):
            self.write(f"{directory}/value.h", f"#define VALUE {number}\n")
            self.write(f"{directory}/a.c", USES_VALUE)
            self.warm(f"{directory}/a.c")

    def test_other_flags(self) -> None:
        self.warm_simple_file()
        for flag in ("-O2", "-DOTHER", "-std=c99", "-Wextra"):
            self.assertEqual(self.compare("a.c", flag), FILLED)

    def test_another_tenon(self) -> None:
        self.program = Path(shutil.copy(self.build.program, self.root / "tenon"))
        self.warm_simple_file()
        os.utime(self.program, (1, 1))
        self.assertEqual(self.compare("a.c"), FILLED)


class PreprocessorState(CacheCase):
    def test_counter_goes_on(self) -> None:
        self.write("value.h", "enum { First = __COUNTER__, Second = __COUNTER__ };\n#define VALUE __COUNTER__\n")
        self.write("a.c", USES_VALUE + "_Static_assert(__COUNTER__ == 3, \"\");\n")
        self.warm("a.c")

    def test_time_and_base_file_are_never_kept(self) -> None:
        self.environment["SOURCE_DATE_EPOCH"] = "1"
        self.write("a.c", USES_VALUE)
        for macro in ("__TIME__", "__DATE__", "__TIMESTAMP__", "__BASE_FILE__"):
            self.write("value.h", f"const char text[] = {macro};\n#define VALUE 1\n")
            self.assertEqual(self.compare("a.c"), PLAIN)
        self.write("value.h", "#define VALUE __TIME__[7] + __LINE__\n")
        self.warm("a.c")

    def test_pragma_once(self) -> None:
        header = self.write("value.h", "#pragma once\nint once = 1;\n#define VALUE once\n")
        (self.root / "link.h").symlink_to("value.h")
        self.write("a.c", USES_VALUE + '#include "value.h"\n#include "link.h"\n')
        self.warm("a.c")
        os.utime(header, (1, 1))
        self.assertEqual(self.compare("a.c"), HIT)

    def test_pragmas_that_outlast_the_headers(self) -> None:
        pragmas = {
            "pack(1)": "struct { char c; int i; } object = {1, 2};",
            'GCC diagnostic ignored "-Wunused-variable"': "void f(void) { int unused; }",
            "GCC visibility push(hidden)": "int hidden;\n#pragma GCC visibility pop",
            'push_macro("VALUE")': '#undef VALUE\n#pragma pop_macro("VALUE")\nint again = VALUE;',
            "redefine_extname old new": "int old(void); int f(void) { return old(); }",
            'clang section data=".mine"': "int placed = 1;",
            "STDC FP_CONTRACT OFF": "float f(float x) { return x * x + x; }",
            "weak later": "int later(void) { return 1; }",
            "clang fp eval_method(double)": "float f(float x) { return x * x * x; }",
            "clang deprecated(VALUE)": "",
            "clang restrict_expansion(VALUE)": "",
            "clang final(VALUE)": "#undef VALUE",
            "clang max_tokens_total 5": '#pragma clang diagnostic warning "-Wmax-tokens"',
            "GCC diagnostic push": "#pragma GCC diagnostic pop",
            "GCC poison banned": "#if 0\nbanned\n#endif",
            "pack(push, 1)": "#pragma pack(pop)\nstruct { char c; int i; } object = {1, 2};",
            "clang optimize off": "int f(void) { return 1; }",
            "STDC FENV_ACCESS ON": "float f(float x) { return x * x; }",
            "float_control(push)": "#pragma float_control(pop)",
            "ms_struct on": "struct { char c : 1; int i : 1; } object = {0, -1};",
        }
        for pragma, code in pragmas.items():
            with self.subTest(pragma):
                self.write("value.h", f"#define VALUE 1\n#pragma {pragma}\n")
                self.write("a.c", f"{USES_VALUE}{code}\n")
                self.compare("a.c", "-Wno-pragma-pack", "-mfma")

    def test_microsoft_pragmas_that_outlast_the_headers(self) -> None:
        self.write("old.h", "int which = 1;\n")
        self.write("new.h", "int which = 2;\n")
        pragmas = {
            'include_alias("old.h", "new.h")': '#include "old.h"',
            'alloc_text(".mine", declared)': "void declared(void) {}",
            'code_seg(".mine")': "void f(void) {}",
            "function(abs)": "int f(int x) { return abs(x); }",
            "warning(push)": "#pragma warning(pop)",
            "warning(disable: 4101)": "void f(void) { int unused; }",
            'comment(lib, "user32")': "",
            'detect_mismatch("name", "value")': "",
            "strict_gs_check(on)": "void f(char *p) { char c = *p; f(&c); }",
        }
        for pragma, code in pragmas.items():
            with self.subTest(pragma):
                self.write("value.h", f"#define VALUE 1\nvoid declared(void); int abs(int);\n#pragma {pragma}\n")
                self.write("a.c", f"{USES_VALUE}{code}\n")
                self.compare("a.c", *FOR_WINDOWS)

    def test_pushed_macros_however_they_are_spelled(self) -> None:
        helpers = "#define VALUE 1\n#define PRAGMA(x) _Pragma(#x)\n#define SECOND(a, b) b\n#define TEXT(x) #x\n"
        pushes = (
            "PRAGMA(push_macro(TEXT(VALUE)))",
            '__pragma(push_macro("VALUE"))',
            '#pragma \\\n push_macro("VALUE")',
            '#pragma push_macro("VALUE") // Before pop_macro.',
            '#pragma push_macro("VALUE")\n#pragma pop_macro("OTHER")',
            '#pragma pop_macro("VALUE")\n#pragma push_macro("VALUE")',
            '#pragma push_macro(SECOND("OTHER", "VALUE"))\n#pragma pop_macro("OTHER")',
        )
        self.write("a.c", '#include <value.h>\nint before;\n#pragma pop_macro("VALUE")\nint after = VALUE;\n')
        flags = ("-fms-extensions", "-isystem", "system")
        for push in pushes:
            with self.subTest(push):
                self.write("system/value.h", f"{helpers}{push}\n#undef VALUE\n#define VALUE 2\n")
                self.assertEqual(self.compare("a.c", *flags), PLAIN)
        for push in pushes[:4]:
            with self.subTest(f"{push}, popped"):
                self.write("system/value.h", f'{helpers}{push}\n_Pragma("pop_macro(\\"VALUE\\")")\n')
                self.warm("a.c", *flags)

    def test_dependency_on_a_time(self) -> None:
        self.write("value.h", '#define VALUE 1\n#pragma GCC dependency "grammar"\n')
        self.write("a.c", USES_VALUE)
        grammar = self.write("grammar", "")
        for moment in (1, time.time() + 1000):
            os.utime(grammar, (moment, moment))
            self.compare("a.c")

    def test_definitions_without_a_body(self) -> None:
        self.write("a.c", USES_VALUE)
        for definition in (
            'void *other(void) __attribute__((alias("real")));',
            'void *other(void) __attribute__((ifunc("real")));',
            'extern int other __attribute__((alias("object")));',
            "#pragma weak other = real",
        ):
            with self.subTest(definition):
                targets = "int object = 1; void *real(void) { return 0; }"
                self.write("value.h", f"#define VALUE 1\n{targets}\n{definition}\n")
                self.compare("a.c")

    def test_headers_keep_their_relative_names(self) -> None:
        self.write("inc/where.h", "template <int> const char *where(const char *n = __builtin_FILE()) { return n; }\n")
        self.write("value.h", "#include <where.h>\ntemplate <int N> const char *here() { return where<N>(); }\n")
        self.write("a.cpp", '#include "value.h"\nconst char *get() { return here<1>(); }\n')
        self.warm("a.cpp", "-I./inc")


class Messages(CacheCase):
    def test_warning_in_the_file(self) -> None:
        self.write("value.h", "#define VALUE 1\n")
        self.write("a.c", USES_VALUE + "void f(void) { int unused; }\n")
        self.warm("a.c")
        self.compare("a.c", "-fcolor-diagnostics")

    def test_messages_that_involve_headers(self) -> None:
        cases = [
            ("inline void f() { int unused; }", "", 0),
            ("static void unused() {}", "", 0),
            ("class Private { int unused = 0; };", "", 0),
            ("[[deprecated]] void old();", "void f() { old(); }", 0),
            ("template <class T> void f(T t) { t.missing(); }", "void g() { f(1); }", 1),
            ("namespace open {", "}", 0),
            ("template <class T>", "void f(T) {}", 0),
            ('#include "missing.h"', "", 1),
        ]
        for header, code, status in cases:
            with self.subTest(header):
                self.write("value.h", f"{header}\n")
                self.write("a.cpp", f'\n\n#include "value.h"\n{code}\n')
                for _ in range(2):
                    self.compare("a.cpp", status=status)

    def test_warning_in_a_leading_comment(self) -> None:
        self.write("value.h", "#define VALUE 1\n")
        self.write("a.c", "/* a /* b */\n" + USES_VALUE)
        self.assertEqual(self.compare("a.c"), PLAIN)

    def test_private_fields_that_the_file_may_use(self) -> None:
        self.write("value.h", "class Box { int content = 0; public: int get() const; };\n")
        self.write("a.cpp", '#include "value.h"\nint Box::get() const { return content; }\n')
        self.warm("a.cpp")
        self.write("a.cpp", '#include "value.h"\nint Box::get() const { return 0; }\n')
        self.assertIn("-Wunused-private-field", self.compile("a.cpp").messages)
        self.assertEqual(self.compare("a.cpp"), REDONE)
