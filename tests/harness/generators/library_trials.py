"""Builds both versions of a library, and finds out what the old program does with the new one."""

import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from change_kinds import Change
from library_model import Library
from library_program import program_source
from library_sources import HEADER, library_files
from common.toolchain import TRIPLES, Build, Failure, Word, run

PROBE = Path(__file__).resolve().with_name("library_probe.c")
SUFFIXES = {"c": ".c", "c++": ".cpp", "objective-c": ".m"}
HANG_SECONDS = 20
DIFF_SECONDS = 120


class Workshop:
    """The tools for one target, and what all its cases share."""

    def __init__(self, build: Build, target: str, directory: Path) -> None:
        self.build = build
        self.target = target
        self.clang = build.clang(target)
        self.flags = ["-w"] + ["-fPIC"] * (target == "linux")
        self.probe = directory / f"probe-{target}.o"
        run([*self.clang.cc, *self.flags, "-DBUILDING_LIBRARY", "-c", PROBE, "-o", self.probe])

    def driver(self, library: Library) -> tuple[str, ...]:
        if library.language == "objective-c":
            return self.build.gcc(self.target).cc
        return self.clang.cxx if library.is_cxx else self.clang.cc


def visibility_flags(library: Library) -> list[str]:
    return ["-fvisibility=hidden"] * (library.hides_symbols and not library.is_for_windows)


@dataclass(frozen=True)
class Verdict:
    #: None if it hung.
    status: int | None
    output: str


def attempt(command: list[Word], directory: Path, seconds: int) -> Verdict:
    try:
        ended = subprocess.run(
            command, cwd=directory, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            timeout=seconds,
        )  # fmt: skip
    except subprocess.TimeoutExpired:
        return Verdict(None, "it hung")
    return Verdict(ended.returncode, ended.stdout.decode(errors="replace").strip())


class Trial:
    """One change, in a directory with v1/, v2/ and a list of the commands that were run there."""

    def __init__(self, workshop: Workshop, change: Change, directory: Path, level: str) -> None:
        self.workshop = workshop
        self.change = change
        self.directory = directory
        self.level = level
        self.suffix = SUFFIXES[change.old.language]
        self.is_for_windows = change.old.is_for_windows

    def noted(self, *command: Word) -> list[Word]:
        with (self.directory / "commands.txt").open("a") as file:
            print(shlex.join(map(str, command)), file=file)
        return list(command)

    def compile_and_link(self, library: Library, stem: str, compiling: list[str], linking: list[Word]) -> None:
        driver = self.workshop.driver(library)
        source, output = stem + self.suffix, f"{stem}.o"
        run(self.noted(*driver, *self.workshop.flags, *compiling, "-c", source, "-o", output), self.directory)
        linking += ["-lobjc"] * (library.language == "objective-c")
        linking += [] if self.is_for_windows else ["-fuse-ld=gold", "-Wl,-z,now,-z,defs,-rpath,$ORIGIN"]
        run(self.noted(*driver, output, *linking), self.directory)

    def build_library(self, library: Library, version: str) -> None:
        folder = self.directory / version
        folder.mkdir(parents=True)
        shutil.copy(PROBE.with_suffix(".h"), folder)
        for name, text in library_files(library, f"library{self.suffix}").items():
            (folder / name).write_text(text)
        compiling = ["-DBUILDING_LIBRARY", *visibility_flags(library), *["-fno-access-control"] * library.is_cxx]
        output = f"{version}/library.dll" if self.is_for_windows else f"{version}/liblibrary.so"
        self.compile_and_link(library, f"{version}/library", compiling, [self.workshop.probe, "-shared", "-o", output])

    def build_program(self, library: Library, version: str) -> None:
        (self.directory / version / f"program{self.suffix}").write_text(program_source(library))
        linking: list[Word] = [f"-L{version}", "-llibrary", "-o", f"{version}/program.exe"]
        self.compile_and_link(library, f"{version}/program", [self.level], linking)

    def complaint_about(self, program: str) -> str:
        """How the program misbehaves with the library beside it, if it does."""
        ended = attempt(self.noted(*self.workshop.clang.launcher, f"./{program}"), self.directory, HANG_SECONDS)
        if ended.status == 0 and ended.output.endswith("passed"):
            return ""
        return f"status {ended.status}: {ended.output[-300:]}"

    def require_pass(self, library: Library, version: str) -> None:
        self.build_program(library, version)
        if complaint := self.complaint_about(f"{version}/program.exe"):
            raise Failure(f"the program of {version} fails with its own library, with {complaint}")

    def misbehaviour(self, must_rebuild: bool) -> str:
        """A Failure from here is the generator's fault."""
        self.build_library(self.change.old, "v1")
        self.require_pass(self.change.old, "v1")
        self.build_library(self.change.new, "v2")
        shutil.copy(self.directory / "v1/program.exe", self.directory / "v2/old_program.exe")
        complaint = self.complaint_about("v2/old_program.exe")
        if complaint and self.change.kind.is_harmless:
            raise Failure(f"a harmless change makes the program misbehave, with {complaint}")
        if complaint or must_rebuild:
            self.require_pass(self.change.new, "v2")
        return complaint

    def ask_tenon(self) -> Verdict:
        library = self.change.old
        flags = [f"--target={TRIPLES[self.workshop.target]}", "-x", library.language, *visibility_flags(library)]
        command = self.noted(self.workshop.build.program, "abi", "diff", f"v1/{HEADER}", f"v2/{HEADER}", *flags)
        return attempt(command, self.directory, DIFF_SECONDS)
