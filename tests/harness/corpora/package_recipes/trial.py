"""One package's tree for one compiler, and the commands that a recipe runs in it."""

import functools
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from common.packages import debian_sources
from common.toolchain import TRIPLES, Build, Compiler, Failure, Word, run

CONFINE = Path(__file__).with_name("confine")
BUILD_FLAGS = ("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS")
#: Long enough for the slowest test on a busy machine, so that only a test that hangs reaches it.
SECONDS_FOR_A_TEST = 3600
CMAKE_CACHE = "obj/CMakeCache.txt"
HARDENED = "hardening=+all"
QEMU = ("qemu-aarch64", "-L", f"/usr/{TRIPLES['aarch64']}")

#: Whether each test passed. A test that was skipped is not there.
Tests = dict[str, bool]


class BuildFailure(Failure):
    """A package does not configure or does not build."""


@functools.cache
def can_confine() -> bool:
    return subprocess.run([CONFINE, CONFINE.parent, CONFINE.parent, "/", "true"], capture_output=True).returncode == 0


@dataclass(frozen=True)
class Recipe:
    #: The source package, and the release of Debian that it comes from.
    package: str
    release: str
    build: Callable[["Trial"], None]
    test: Callable[["Trial"], Tests]
    #: Patterns for the files in which the build system notes what it found.
    findings: Sequence[str] = ()
    #: Commands whose instructions are counted, by name.
    benchmarks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: What the package's debian/rules asks of dpkg-buildflags.
    flag_options: str = ""
    target: str = "linux"
    #: For a recipe that takes only a part of the package: its name, and what unpacks that part.
    part: str = ""
    unpack: Callable[[str, str], Path] = debian_sources

    @property
    def name(self) -> str:
        return (self.part or self.package) + ("" if self.target == "linux" else f"-{self.target}")

    def sources(self) -> Path:
        return self.unpack(self.package, self.release)


@dataclass(frozen=True)
class Trial:
    """A recipe names files by their paths from the top of the sources, where its commands start."""

    recipe: Recipe
    #: "Clang" or "Tenon".
    side: str
    tenon: Build
    tree: Path
    jobs: int

    @property
    def source(self) -> Path:
        return self.tree / "source"

    @property
    def log(self) -> Path:
        return self.tree / "log"

    def inside(self, path: str = ".") -> Path:
        """The absolute path by which commands know a file."""
        return Path(os.path.normpath((Path("/run/tree") if can_confine() else self.tree) / "source" / path))

    @property
    def compiler(self) -> Compiler:
        build = Build(Path("/run/tenon")) if can_confine() else self.tenon
        return (build.tenon if self.side == "Tenon" else build.clang)(self.recipe.target)

    @property
    def emulator(self) -> tuple[str, ...]:
        return QEMU if self.recipe.target == "aarch64" else ()

    @functools.cached_property
    def variables(self) -> dict[str, str]:
        """The whole environment. Nothing comes from the user's, such as a proxy or a compiler's flags."""
        asked = {"DEB_BUILD_MAINT_OPTIONS": self.recipe.flag_options, "DEB_BUILD_PATH": str(self.inside())}
        flags = {name: run(["dpkg-buildflags", "--get", name], environment=asked) for name in BUILD_FLAGS}
        return {name: value.decode().strip() for name, value in flags.items()} | {
            "CC": shlex.join(self.compiler.cc),
            "CXX": shlex.join(self.compiler.cxx),
            "TENON_VERIFY": "1",
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(self.inside("../home")),
            "TMPDIR": str(self.inside("../tmp")),
        }

    def prepare(self) -> None:
        """Make a new tree, with a copy of the sources."""
        shutil.rmtree(self.tree, ignore_errors=True)
        for folder in ("home", "tmp"):
            (self.tree / folder).mkdir(parents=True)
        self.hand_over(self.tree)
        self.copy_in(self.recipe.sources(), "")

    def hand_over(self, path: Path) -> None:
        if can_confine() and os.geteuid() == 0:
            run(["chown", "--recursive", "--no-dereference", "nobody:nogroup", path])

    def copy_in(self, original: Path, name: str) -> None:
        run(["cp", "--archive", "--no-target-directory", original, self.source / name])
        self.hand_over(self.source / name)

    def require_confinement(self) -> None:
        """For suites that look up the machine's own name, which only there is sure to be localhost."""
        if not can_confine():
            raise BuildFailure("these tests run only where the machine allows namespaces")

    def execute(self, command: Sequence[Word], directory: str = ".", **variables: str) -> tuple[bool, str]:
        """Return whether a command succeeded, and what it printed, which also goes to the log."""
        words = [str(word) for word in command]
        guard = [CONFINE, self.tree, self.tenon.directory, self.inside(directory)] if can_confine() else []
        with self.log.open("a+b") as log:
            log.write(f"\n$ cd {directory} && {shlex.join(words)}\n".encode())
            log.flush()
            start = log.tell()
            if not (self.source / directory).is_dir():
                return False, f"there is no folder {directory}"
            # `env` turns a missing program into a failed command.
            status = subprocess.run(
                [*guard, "env", *words], cwd=self.source / directory, env=self.variables | variables,
                stdin=subprocess.PIPE, stdout=log, stderr=log,
            ).returncode  # fmt: skip
            log.seek(start)
            return status == 0, log.read().decode(errors="replace")

    def passes(self, command: Sequence[Word], directory: str = ".", **variables: str) -> bool:
        """Run a command that is one test."""
        return self.execute(["timeout", "--foreground", str(SECONDS_FOR_A_TEST), *command], directory, **variables)[0]

    def output(self, command: Sequence[Word], directory: str = ".", **variables: str) -> str:
        """Run a suite that reports on its tests."""
        return self.execute(command, directory, **variables)[1]

    def step(self, command: Sequence[Word], directory: str = ".", **variables: str) -> None:
        """Run a part of the build."""
        succeeded, printed = self.execute(command, directory, **variables)
        if not succeeded:
            errors = [line for line in printed.splitlines() if "error:" in line.lower()] or printed.splitlines()[-3:]
            raise BuildFailure("\n".join([f"{command[0]} failed", *(line[:300] for line in errors[:3])]))

    def make(self, *words: str, directory: str = ".", **variables: str) -> None:
        """It goes on after an error, so that one log shows all of them."""
        self.step(["make", f"-j{self.jobs}", "--keep-going", *words], directory, **variables)

    def ninja(self, *targets: str) -> None:
        self.step(["ninja", f"-j{self.jobs}", "-k0", *targets], "obj")

    def cmake(self, *settings: str, source: str = ".") -> None:
        """Configure in the folder obj as debhelper does: with no build type, and with CPPFLAGS among the others."""
        settings = ("CMAKE_BUILD_TYPE=None", "FETCHCONTENT_FULLY_DISCONNECTED=ON", *settings)
        if self.emulator:
            settings += ("CMAKE_SYSTEM_NAME=Linux", f"CMAKE_SYSTEM_PROCESSOR={self.recipe.target}")
            settings += (f"CMAKE_CROSSCOMPILING_EMULATOR={';'.join(self.emulator)}",)
        flags = {name: self.with_preprocessor_flags(name) for name in ("CFLAGS", "CXXFLAGS")}
        self.step(["cmake", "-GNinja", "-S", source, "-B", "obj", *(f"-D{each}" for each in settings)], **flags)

    def with_preprocessor_flags(self, name: str) -> str:
        return f"{self.variables[name]} {self.variables['CPPFLAGS']}"
