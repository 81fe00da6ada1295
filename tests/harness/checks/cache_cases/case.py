"""Compiles with and without the header cache, and says what the cache did."""

import json
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

from common.toolchain import WINDOWS_FLAG, Build

#: What became of a compile that was given the flag.
FILLED, HIT, PLAIN, REDONE = "filled", "hit", "plain", "begun from the cache, and done again plainly"
FOR_WINDOWS = (WINDOWS_FLAG, "-g0", "-mno-incremental-linker-compatible")
USES_VALUE = '#include "value.h"\nint get() { return VALUE; }\n'


@dataclass(frozen=True)
class Outcome:
    status: int
    messages: str
    dependencies: str | None
    code: bytes | None


class CacheCase(unittest.TestCase):
    """Unless a case says otherwise, each file's leading directives are cached at its first compile."""

    build: Build

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = self.root / "cache/tenon/headers"
        self.environment = {"XDG_CACHE_HOME": str(self.root / "cache"), "TENON_CACHE_FILL": "always"}
        self.program = self.build.program
        self.file_size_limit = resource.RLIM_INFINITY

    def entries(self) -> list[Path]:
        return sorted(self.cache.glob("llvmcache-*"))

    def empty_cache(self) -> None:
        shutil.rmtree(self.root / "cache", ignore_errors=True)

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def start(self, source: str, *flags: str) -> "subprocess.Popen[str]":
        command = [str(self.program), "cc", "-g", "-Wall", "-MD", "-MP", "-c", source, "-o", f"{source}.o", *flags]
        limit = f"--fsize={self.file_size_limit}"
        return subprocess.Popen(
            ["prlimit", limit, *command] if self.file_size_limit != resource.RLIM_INFINITY else command,
            cwd=self.root,
            env={**os.environ, **self.environment},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def compile(self, source: str, *flags: str) -> Outcome:
        code, dependencies = self.root / f"{source}.o", self.root / f"{source}.d"
        code.unlink(missing_ok=True)
        dependencies.unlink(missing_ok=True)
        with self.start(source, *flags) as compiler:
            messages = compiler.communicate()[1]
        listed = dependencies.read_text() if dependencies.exists() else None
        return Outcome(compiler.returncode, messages, listed, code.read_bytes() if code.exists() else None)

    def compare(self, source: str, *flags: str, status: int = 0) -> str:
        """Compile both ways, and say what the cache did."""
        plain = self.compile(source, *flags)
        self.assertEqual(plain.status, status, plain.messages)
        trace = self.root / f"{source}.json"
        tracing = (f"-ftime-trace={trace}", "-ftime-trace-granularity=1000000")
        cached = self.compile(source, *flags, "-fheader-cache", *tracing)
        self.assertEqual((cached.status, cached.messages), (plain.status, plain.messages))
        self.assertEqual(cached.dependencies, plain.dependencies)
        self.assertTrue(cached.code == plain.code, "the objects differ")
        if status != 0:
            return PLAIN
        events = {event["name"] for event in json.loads(trace.read_text())["traceEvents"]}
        if "Total CompileFromHeaderCache" not in events:
            return PLAIN
        if "Total CompilePlainly" in events:
            return REDONE
        return FILLED if "Total FillHeaderCache" in events else HIT

    def warm(self, source: str, *flags: str) -> None:
        self.assertEqual([self.compare(source, *flags) for _ in range(2)], [FILLED, HIT])

    def warm_simple_file(self) -> Path:
        header = self.write("value.h", "#define VALUE 1\n")
        self.write("a.c", USES_VALUE)
        self.warm("a.c")
        return header
