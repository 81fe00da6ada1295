"""The compilers that tests use, and how to run what they build."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TRIPLES = {
    "linux": "x86_64-pc-linux-gnu",
    "windows": "x86_64-pc-windows-msvc",
    "aarch64": "aarch64-linux-gnu",
    "i686": "i686-linux-gnu",
    "win32": "i686-pc-windows-msvc",
}
# What a generator or a list runs on unless it is told otherwise.
TARGETS = ("linux", "windows")
LINUX_TARGETS = ("linux", "aarch64", "i686")
TARGETS_OF_32_BITS = ("i686", "win32")
# Each of these has a sysroot of its name in lib/tenon.
MICROSOFT_TARGETS = ("windows", "win32")
WINDOWS_FLAG = f"--target={TRIPLES['windows']}"
#: Runs an x86-64 Linux program on a processor with AVX2 and FMA, whatever this machine has.
AVX2_EMULATOR = ("qemu-x86_64", "-cpu", "max")
CXX_SUFFIXES = {".C", ".cc", ".cpp", ".cxx", ".mm"}

Word = str | Path


class Failure(Exception):
    """A check failed, or could not be made. The message is for the person who ran it."""


@dataclass(frozen=True)
class Compiler:
    """One compiler, set up for one target."""

    name: str
    target: str
    cc: tuple[str, ...]
    cxx: tuple[str, ...]
    launcher: tuple[str, ...]

    def driver_for(self, *inputs: Word) -> tuple[str, ...]:
        return self.cxx if any(Path(word).suffix in CXX_SUFFIXES for word in inputs) else self.cc

    def __str__(self) -> str:
        return f"{self.name} for {self.target}"


@dataclass(frozen=True)
class Build:
    """A build directory of Tenon."""

    directory: Path
    #: Given to Tenon in every command.
    flags: tuple[str, ...] = ()

    @staticmethod
    def at(path: Word) -> "Build":
        return Build(Path(path).resolve())

    @property
    def program(self) -> Path:
        return self.directory / "bin/tenon"

    @property
    def kernel_headers(self) -> tuple[str, ...]:
        """The other compilers borrow these for i686, since /usr/include/asm may be missing."""
        return (f"-idirafter{self.directory}/lib/tenon/i686/kernel",)

    def tenon(self, target: str) -> Compiler:
        flags = self.flags if target == "linux" else (f"--target={TRIPLES[target]}", *self.flags)
        cc, cxx = (f"{self.program}-cc", *flags), (f"{self.program}-c++", *flags)
        return Compiler("Tenon", target, cc, cxx, self.launcher(target))

    def clang(self, target: str) -> Compiler:
        """The oracle. For Windows it borrows Tenon's headers and start-up code."""

        def driver(name: str) -> tuple[str, ...]:
            if target in MICROSOFT_TARGETS:
                return (f"{name}-22", f"--config={self.directory}/lib/tenon/{target}/{name}.cfg")
            if target == "i686":
                return (f"{name}-22", "-m32", *self.kernel_headers)
            cross = (f"--target={TRIPLES[target]}", "-fuse-ld=lld", "-Qunused-arguments")
            return (f"{name}-22",) if target == "linux" else (f"{name}-22", *cross)

        return Compiler("Clang", target, driver("clang"), driver("clang++"), self.launcher(target))

    def gcc(self, target: str) -> Compiler:
        """The platform's compiler, on Linux."""
        if target == "i686":
            flags = ("-m32", *self.kernel_headers)
            return Compiler("GCC", target, ("gcc", *flags), ("g++", *flags), ())
        prefix = "" if target == "linux" else f"{TRIPLES[target]}-"
        return Compiler("GCC", target, (f"{prefix}gcc",), (f"{prefix}g++",), self.launcher(target))

    def launcher(self, target: str) -> tuple[str, ...]:
        if target == "linux" and os.environ.get("TENON_TEST_AVX2"):
            return AVX2_EMULATOR
        return () if target in ("linux", "i686") else (str(self.program), "run")

    def compare_with_clang(self, what: str, target: str, source: Path, *flags: str) -> int:
        """Run a comparison of tests/oracle, and return how much it checked."""
        common = ["-triple", TRIPLES[target], "-w", "-Wno-incompatible-ms-struct"]
        common += ["-fms-extensions"] if target in MICROSOFT_TARGETS else []
        common += ["-target-feature", "+sse2"] if target in TARGETS_OF_32_BITS else []
        if not (checked := int(run([self.directory / "bin/compare-with-clang", what, *common, *flags, source]))):
            raise Failure(f"nothing in {source} was compared")
        return checked


def without_int128(source: str, target: str, substitute: str) -> str:
    """32-bit targets have no __int128."""
    return source.replace("__int128", substitute) if target in TARGETS_OF_32_BITS else source


def verify_ir() -> None:
    """Make every Tenon that this process starts run LLVM's verifier."""
    os.environ["TENON_VERIFY"] = "1"


def run(
    command: Sequence[Word],
    directory: Path | None = None,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
) -> bytes:
    """Return a command's standard output. Raise Failure, with what it printed, if it fails."""
    words = [str(word) for word in command]
    variables = {**os.environ, **(environment or {})}
    try:
        result = subprocess.run(words, cwd=directory, input=stdin, env=variables, capture_output=True)
    except OSError as error:
        raise Failure(f"cannot start {words[0]}: {error.strerror}") from error
    if result.returncode != 0:
        printed = (result.stdout[-4000:] + result.stderr[-8000:]).decode(errors="replace")
        raise Failure(f"exit status {result.returncode} from: {shlex.join(words)}\n{printed}")
    return result.stdout
