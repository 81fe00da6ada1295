"""Prefixes that files have in common, and when an entry is filled without being told to."""

import os
from concurrent.futures import ThreadPoolExecutor

from cache_cases.case import FILLED, FOR_WINDOWS, HIT, PLAIN, REDONE, CacheCase

#: Makes a header seem worth caching.
BULK = "// Bulk.\n" * 100_000
NAMES = ("a", "b", "c", "d")


class SharingCase(CacheCase):
    def setUp(self) -> None:
        super().setUp()
        del self.environment["TENON_CACHE_FILL"]

    def write_common(self, text: str = "", name: str = "common.h") -> None:
        self.write(name, f"#ifndef COMMON_H\n#define COMMON_H\ntypedef int Common;\n{text}\n#endif\n{BULK}")

    def write_files(self, head: str = '#include "common.h"', folder: str = "", suffix: str = "c") -> list[str]:
        """Each file begins with a header of its own, whose guard is followed by `head`."""
        for name in NAMES:
            guard = f"{name.upper()}_H"
            self.write(f"{folder}{name}.h", f"#ifndef {guard}\n#define {guard}\n{head}\nint {name}(void);\n#endif\n")
            self.write(f"{folder}{name}.{suffix}", f'#include "{name}.h"\nint {name}(void) {{ return __LINE__; }}\n')
        return [f"{folder}{name}.{suffix}" for name in NAMES]

    def build_all(self, sources: list[str], *flags: str) -> list[str]:
        return [self.compare(source, *flags) for source in sources]

    def assert_shared(self, sources: list[str], *flags: str) -> None:
        self.assertEqual(self.build_all(sources, *flags), [FILLED, HIT, HIT, HIT])


class SharedPrefixes(SharingCase):
    def test_through_headers_of_their_own(self) -> None:
        self.write_common("static inline const char *where(void) { return __FILE__; }")
        self.assert_shared(self.write_files())
        self.assertEqual(len(self.entries()), 1)

    def test_however_the_header_is_found(self) -> None:
        cases = [
            ("src/", "src/common.h", '"common.h"', ()),
            (f"{self.root}/whole/", "whole/common.h", '"common.h"', ()),
            ("below/", "below/inc/common.h", '"inc/common.h"', ()),
            ("searched/", "user/common.h", '"common.h"', ("-Iuser",)),
            ("quoted/", "quote/common.h", '"common.h"', ("-iquote", "quote")),
            ("angled/", "system/common.h", "<common.h>", ("-isystem", "system", "-MMD")),
        ]
        for folder, header, operand, flags in cases:
            with self.subTest(header):
                self.write_common("const char *const where = __FILE__;", header)
                self.assert_shared(self.write_files(f"#include {operand}", folder), *flags)

    def test_from_within_the_standard_headers(self) -> None:
        for name, header in zip(NAMES, ("sstream", "fstream", "istream", "sstream")):
            self.write(f"{name}.cpp", f'#include <{header}>\nvoid {name}(std::ostream &out) {{ out << 1 << "x"; }}\n')
        self.assert_shared([f"{name}.cpp" for name in NAMES])

    def test_with_templates_instantiated_ahead(self) -> None:
        self.write("common.h", "#include <vector>\ninline void grow(std::vector<int> &v) { v.resize(2); }\n")
        for name in NAMES:
            self.write(f"{name}.cpp", f'#include "common.h"\nvoid {name}(std::vector<int> &v) {{ grow(v); }}\n')
        self.assert_shared([f"{name}.cpp" for name in NAMES])

    def test_headers_without_guards_and_headers_named_twice(self) -> None:
        self.write("count.h", "#ifdef ONCE\nint twice = 2;\n#else\n#define ONCE\nint once = __COUNTER__;\n#endif\n")
        self.write("small.h", "#pragma once\nint small;\n")
        self.write_common()
        names = ("count.h", "small.h", "count.h", "./small.h", "common.h")
        self.assert_shared(self.write_files("\n".join(f'#include "{name}"' for name in names)))

    def test_harmless_directives_on_the_way(self) -> None:
        self.write("forced.h", "#define FORCED 1\nint forced;\n")
        self.write_common()
        head = '#if FORCED && __has_include("forced.h") && __GNUC__ >= 4\n#pragma once\n#endif\n#include "common.h"'
        head = f"#ifdef _MSC_VER\n#pragma warning(disable: 4251)\n#endif\n{head}"
        self.assert_shared(self.write_files(head), "-include", "forced.h")

    def test_for_windows(self) -> None:
        self.write_common()
        for name in NAMES:
            self.write(f"{name}.h", f"Common {name};\n")
            self.write(f"{name}.c", f'#include "common.h"\n#include "{name}.h"\n')
        self.assert_shared([f"{name}.c" for name in NAMES], *FOR_WINDOWS)

    def test_warning_in_a_header_on_the_way(self) -> None:
        self.write_common()
        self.assert_shared(self.write_files('#include "common.h"\nstatic void unused(void) {}'))
        self.assertIn("In file included from a.c:1", self.compile("a.c").messages)

    def test_edit_of_a_shared_header(self) -> None:
        self.write_common("int value = 1;")
        sources = self.write_files()
        self.assert_shared(sources)
        header = self.root / "common.h"
        before = header.stat()
        self.write_common("int value = 2;")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertNotEqual(self.compare("a.c"), HIT)
        self.write_common("int value = 30;")
        self.assert_shared(sources)

    def test_new_header_shadows_a_shared_one(self) -> None:
        self.write_common("#include <value.h>")
        self.write("late/value.h", "int value = 1;\n")
        sources = self.write_files()
        self.assert_shared(sources, "-Iearly", "-Ilate")
        self.write("early/value.h", "int value = 2;\n")
        self.assertNotEqual(self.compare("a.c", "-Iearly", "-Ilate"), HIT)

    def test_parallel_build_fills_one_entry_once(self) -> None:
        self.write_common()
        sources = self.write_files()
        with ThreadPoolExecutor(len(sources)) as pool:
            self.assertEqual(sorted(pool.map(self.compare, sources)), [FILLED, HIT, HIT, HIT])


class CatchingUp(SharingCase):
    """The text of a file suggests that it begins with common.h, and yet it is not the same as the others."""

    def assert_misfit(self, common: str, head: str, *flags: str) -> None:
        """`head` takes the place of that of d.h."""
        self.empty_cache()
        self.write_common(common)
        sources = self.write_files()
        self.write("d.h", f"{head}\nint d(void);\n")
        self.assertEqual(self.build_all([*sources, "d.c"], *flags), [FILLED, HIT, HIT, REDONE, PLAIN])

    def test_guard_that_the_shared_header_tests(self) -> None:
        head = '#ifndef D_H\n#define D_H\n#include "common.h"\n#endif'
        self.assert_misfit("#ifdef D_H\nint knows_d;\n#endif", head)

    def test_macro_that_the_shared_header_changes(self) -> None:
        conditions = (
            "#ifdef NEW",
            "#ifndef OLD",
            "#if defined NEW",
            "#if !OLD",
            "#if !INDIRECT",
            "#if !JOIN(O, LD)",
            "#if 0\n#elif !OLD",
            "#if __COUNTER__",
        )
        common = "#define NEW\n#undef OLD\nint counted = __COUNTER__;"
        flags = ("-DOLD", "-DINDIRECT=OLD", "-DJOIN(a,b)=a##b")
        for condition in conditions:
            with self.subTest(condition):
                self.assert_misfit(common, f'{condition}\n#pragma once\n#endif\n#include "common.h"', *flags)

    def test_pragma_on_the_way(self) -> None:
        common = "struct { char c; int i; } object = {1, 2};"
        self.assert_misfit(common, '#if 1\n#pragma pack(1)\n#endif\n#include "common.h"', "-Wno-pragma-pack")

    def test_header_on_the_way_that_the_shared_header_includes(self) -> None:
        self.write("d.h", "")
        self.write_common('#include "d.h"')
        sources = self.write_files()
        self.write("d.h", '#pragma once\n#include "common.h"\nint d(void);\n')
        self.assertEqual(self.build_all(sources), [FILLED, HIT, HIT, REDONE])

    def test_header_on_the_way_that_becomes_a_system_header(self) -> None:
        self.assert_misfit("", '#pragma GCC system_header\n#include "common.h"', "-MMD")

    def test_code_from_a_header_that_only_seems_guarded(self) -> None:
        self.write("leaky.h", "#ifndef LEAKY\n#define LEAKY\n#endif\nextern int leak;\n")
        self.write_common()
        sources = self.write_files('#include "leaky.h"\n#include "common.h"')
        self.write("d.h", '#include "leaky.h"\n#include "leaky.h"\n#include "common.h"\nint d(void);\n')
        self.assertEqual(self.build_all(sources), [FILLED, HIT, HIT, REDONE])

    def test_definition_before_the_include_is_not_tried(self) -> None:
        self.write_common("#ifdef WIDE\nlong wide;\n#endif")
        sources = self.write_files()
        self.write("d.h", '#define WIDE\n#include "common.h"\nint d(void);\n')
        self.assertEqual(self.build_all(sources), [FILLED, HIT, HIT, PLAIN])

    def test_headers_that_cannot_be_shared(self) -> None:
        self.write("push.h", '#pragma push_macro("VALUE")\n#undef VALUE\n')
        cases = [
            ("int level = __INCLUDE_LEVEL__;", ""),
            ('#pragma GCC diagnostic ignored "-Wundef"', "#if UNDEFINED\n#endif"),
            ('#pragma pop_macro("VALUE")', '#include "push.h"\n#ifdef VALUE\n#error\n#endif'),
        ]
        for common, before in cases:
            with self.subTest(common):
                self.empty_cache()
                self.write_common(common)
                sources = self.write_files(f'{before}\n#include "common.h"')
                self.assertEqual(self.build_all(sources[:2], "-Wundef", "-DVALUE"), [PLAIN, PLAIN])
                self.assertEqual(len(self.entries()), 1, "the obstacle is kept")


class Demand(SharingCase):
    def test_files_that_share_nothing(self) -> None:
        for name in NAMES:
            self.write(f"{name}.h", f"int {name};\n{BULK}")
            self.write(f"{name}.c", f'#include "{name}.h"\n')
        self.assertEqual(self.build_all([f"{name}.c" for name in NAMES] * 2), [PLAIN] * 8)
        self.assertEqual(self.entries(), [])

    def test_small_headers(self) -> None:
        self.write("common.h", "int small;\n")
        self.assertEqual(self.build_all(self.write_files()), [PLAIN] * 4)

    def test_files_that_another_includes(self) -> None:
        self.write_common()
        self.write("all.c", "".join(f'#include "{source}"\n' for source in self.write_files()))
        self.assertEqual(self.compare("all.c"), PLAIN)

    def test_edit_loop(self) -> None:
        self.write_common()
        outcomes = []
        for edit in range(4):
            self.write("a.c", '#define FIRST\n#include "common.h"\n' + "int edited;\n" * edit)
            outcomes.append(self.compare("a.c"))
        self.assertEqual(outcomes, [PLAIN, FILLED, HIT, HIT])

    def test_header_that_is_being_edited(self) -> None:
        self.write_common()
        self.write("a.c", '#include "a.h"\n')
        outcomes = []
        for edit in range(6):
            self.write("a.h", '#include "common.h"\n' + "int edited;\n" * edit)
            outcomes.append(self.compare("a.c"))
        self.assertEqual(outcomes[:1] + outcomes[-2:], [PLAIN, HIT, HIT])
        self.assertEqual(outcomes.count(FILLED), 1)

    def test_files_in_directories_of_their_own(self) -> None:
        self.write_common(name="inc/common.h")
        sources = [f"{number}/a.c" for number in range(7)]
        for number, source in enumerate(sources):
            self.write(f"{number}/a.h", "#include <common.h>\nint own;\n")
            self.write(source, '#include "a.h"\n')
        outcomes = self.build_all(sources, "-Iinc")
        self.assertEqual(outcomes[:1] + outcomes[-2:], [PLAIN, HIT, HIT])

    def test_neighbours_that_are_no_source_files(self) -> None:
        self.write_common()
        os.mkfifo(self.root / "pipe.c")
        (self.root / "folder.c").mkdir()
        (self.root / "dangling.c").symlink_to("nowhere")
        (self.root / "noise.c").write_bytes(b'#include "\xff\0\n#include <>\n#include "noise.c"\n#if\n/*')
        self.assert_shared(self.write_files())

    def test_garbled_sightings(self) -> None:
        self.write_common()
        self.write("cache/tenon/headers/.sightings", "garbled")
        self.assert_shared(self.write_files())
