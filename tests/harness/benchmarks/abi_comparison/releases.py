"""Builds and installs two of Debian's releases of a real library, with debug information."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from abi_comparison.tools import Side
from common.packages import debian_sources
from common.timing import Stopwatch
from common.toolchain import run

OLD_RELEASE, NEW_RELEASE = "bookworm", "trixie"

#: Takes the sources, a directory to work in, the prefix to install to, and a stopwatch for the compile alone.
Recipe = Callable[[Path, Path, Path, Stopwatch], None]


def with_cmake(*options: str) -> Recipe:
    def build(sources: Path, work: Path, prefix: Path, compiling: Stopwatch) -> None:
        common = ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_COMPILER=g++", "-DCMAKE_CXX_FLAGS=-g"]
        common += ["-DBUILD_SHARED_LIBS=ON", f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DCMAKE_INSTALL_LIBDIR=lib"]
        run(["cmake", "-GNinja", "-S", sources, "-B", work, *common, *options])
        with compiling.running():
            run(["cmake", "--build", work, "-j1"])
        run(["cmake", "--install", work])

    return build


def with_configure(*options: str) -> Recipe:
    """For a project whose library is in lib/."""

    def build(sources: Path, work: Path, prefix: Path, compiling: Stopwatch) -> None:
        shutil.copytree(sources, work)
        for file in work.rglob("*"):  # With equal times, make does not regenerate the shipped files.
            os.utime(file, (1e9, 1e9))
        run(["./configure", "CC=gcc", "CFLAGS=-g", f"--prefix={prefix}", "--disable-static", *options], work)
        with compiling.running():
            run(["make", "-C", "lib"], work)
        run(["make", "-C", "lib", "install"], work)

    return build


@dataclass(frozen=True)
class Project:
    package: str
    language: str
    recipe: Recipe
    #: The C++ namespace that holds its declarations.
    namespace: str = ""
    #: Its directory of headers, under include/.
    headers: str = ""

    def build(self, release: str, directory: Path, compiling: Stopwatch) -> Side:
        prefix = directory / self.package / release
        shutil.rmtree(prefix, ignore_errors=True)
        prefix.mkdir(parents=True)
        self.recipe(debian_sources(self.package, release), prefix / "work", prefix, compiling)
        library = prefix / f"lib/lib{self.package.removeprefix('lib')}.so"
        return Side(prefix / "include", prefix / "include" / self.headers, library, self.language)


PROJECTS = (
    Project("tinyxml2", "c++", with_cmake("-Dtinyxml2_BUILD_TESTING=OFF"), namespace="tinyxml2"),
    Project("libconfig", "c", with_configure("--disable-cxx", "--disable-examples")),
    Project(
        "yaml-cpp", "c++", with_cmake("-DYAML_CPP_BUILD_TESTS=OFF", "-DYAML_CPP_BUILD_TOOLS=OFF"),
        namespace="YAML", headers="yaml-cpp",
    ),
)  # fmt: skip
