"""The directory of entries: damage, limits, and compiles that run at once."""

import fcntl
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from cache_cases.case import FILLED, HIT, PLAIN, CacheCase
from common.toolchain import run


class Store(CacheCase):
    def test_damaged_entries(self) -> None:
        self.warm_simple_file()
        (entry,) = self.entries()
        whole = entry.read_bytes()
        for damaged in (b"", whole[: len(whole) // 2], whole[:-1], whole[:999] + b"damage" + whole[1005:]):
            entry.write_bytes(damaged)
            self.assertEqual(self.compare("a.c"), FILLED)

    def test_killed_writer(self) -> None:
        self.write("a.cpp", "#include <vector>\nint main() {}\n")
        with self.start("a.cpp", "-fheader-cache") as compiler:
            while not self.cache.exists() and compiler.poll() is None:
                time.sleep(0.001)
            if compiler.poll() is None:
                os.killpg(compiler.pid, signal.SIGKILL)
        self.write("cache/tenon/headers/llvmcache-unfinished.12345678", "half an entry")
        self.compare("a.cpp")
        self.assertEqual(self.compare("a.cpp"), HIT)

    def test_no_room(self) -> None:
        self.write("a.c", "#include <stdio.h>\nint main(void) {}\n")
        self.file_size_limit = 50_000
        self.assertEqual(self.compare("a.c"), PLAIN)
        self.assertEqual(self.entries(), [])

    def test_no_directory(self) -> None:
        self.write("cache", "a file in the way")
        self.write("a.c", "#include <stdio.h>\nint main(void) {}\n")
        self.assertEqual(self.compare("a.c"), PLAIN)

    def test_parallel_compiles(self) -> None:
        sources = [self.write(f"{index}.c", f"#include <stdio.h>\nint f{index};\n").name for index in range(8)]
        with ThreadPoolExecutor(len(sources)) as pool:
            self.assertEqual(sorted(pool.map(self.compare, sources)), [FILLED] + [HIT] * 7)
        self.assertEqual(len(self.entries()), 1)

    def test_entry_used_longest_ago_goes_first(self) -> None:
        self.write("a.c", "#include <stdio.h>\nint main(void) {}\n")
        self.warm("a.c", "-DUSED")
        self.warm("a.c", "-DIDLE")
        for entry in self.entries():
            os.utime(entry, (0, 0))
        # Something that fills the cache but for half an entry, and was used later than both.
        filler = self.write("cache/tenon/headers/llvmcache-filler", "")
        size = max(entry.stat().st_size for entry in self.entries())
        os.truncate(filler, (8 << 20) - 5 * size // 2)
        self.environment["TENON_CACHE_MIB"] = "8"
        self.assertEqual(self.compare("a.c", "-DUSED"), HIT)
        self.assertEqual(self.compare("a.c", "-DNEW"), FILLED)
        self.assertEqual(self.compare("a.c", "-DUSED"), HIT)
        self.assertEqual(self.compare("a.c", "-DIDLE"), FILLED)

    def test_limit_show_and_clear(self) -> None:
        self.environment["TENON_CACHE_MIB"] = "1"
        self.write("a.c", "#include <stdio.h>\nint main(void) {}\n")
        for number in range(6):
            self.warm("a.c", f"-DNUMBER={number}")
        entries = self.entries()
        self.assertLess(len(entries), 6)
        self.assertLessEqual(sum(entry.stat().st_size for entry in entries), 1 << 20)
        shown = run([self.program, "cache"], environment=self.environment).decode()
        self.assertIn(f"entries:   {len(entries)}\n", shown)
        run([self.program, "cache", "clear"], environment=self.environment)
        self.assertEqual(list(self.cache.iterdir()), [])

    def test_clear_removes_entries_of_earlier_releases(self) -> None:
        old = self.write("cache/tenon/headers/0123.pch", "an entry")
        run([self.program, "cache", "clear"], environment=self.environment)
        self.assertFalse(old.exists())

    def test_stalled_filler_is_not_waited_for(self) -> None:
        self.write("a.c", "#include <stdio.h>\nint main(void) {}\n")
        with self.write("cache/tenon/headers/.claims", "").open("r+") as claims:
            fcntl.lockf(claims, fcntl.LOCK_EX)
            self.assertEqual(self.compare("a.c"), PLAIN)
        self.assertEqual(self.compare("a.c"), FILLED)
