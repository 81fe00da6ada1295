#!/usr/bin/env python3
"""Build Debian's sources of real projects with tenon-cl under CMake, and run their own tests under Wine.

Tests that fail for reasons of Wine's, or of the project's own, are in tests/conformance/windows-projects.txt.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from common.command_line import exit_with
from common.packages import debian_release, debian_sources, gcc_sources
from common.suites import make_suite_parser
from common.toolchain import MICROSOFT_TARGETS, ROOT, TRIPLES, Build, Failure, Word, run

JOBS = f"-j{os.cpu_count() or 1}"
CONFIGURATIONS = ("Debug", "Release")
KNOWN_FAILURES = ROOT / "tests/conformance/windows-projects.txt"
SECONDS_FOR_A_TEST = 600

#: Whether each test passed.
Results = dict[str, bool]


@dataclass(frozen=True)
class Trial:
    build: Build
    target: str
    configuration: str
    scratch: Path

    def sources(self, package: str) -> Path:
        """A copy, since builds and tests write there."""
        copy = self.scratch / package
        if not copy.exists():
            shutil.copytree(debian_sources(package, debian_release()), copy, symlinks=True)
        return copy

    def make(self, source: Path, *options: str, targets: Iterable[str] = ("all",)) -> Path:
        """Build a project, which finds those that were installed before it, and return the build directory."""
        directory, prefix = source.with_name(f"{source.name}-build"), self.scratch / "prefix"
        toolchain = self.build.directory / f"share/tenon/{TRIPLES[self.target]}-cl.cmake"
        settings = [f"CMAKE_BUILD_TYPE={self.configuration}", f"CMAKE_INSTALL_PREFIX={prefix}", *options]
        settings += [f"CMAKE_FIND_ROOT_PATH={prefix}", "CMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]
        definitions = [f"-D{setting}" for setting in settings]
        run(["cmake", "-GNinja", "--toolchain", toolchain, "-S", source, "-B", directory, *definitions])
        for target in targets:
            run(["cmake", "--build", directory, JOBS, f"--target={target}"])
        return directory

    def execute(self, command: list[Word], directory: Path) -> str:
        """Return what a command prints, whatever its status, and end the programs that it leaves behind."""
        variables = {**os.environ, "WINEPATH": str(self.scratch / "prefix/bin")}
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            subprocess.run(command, cwd=directory, env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            subprocess.run(["pkill", "-KILL", "--full", rf"^Z:.*\\{self.scratch.name}\\"])
            log.seek(0)
            printed: str = log.read()
        with (self.scratch / "tests.log").open("a") as whole:
            whole.write(printed)
        return printed

    def wrap_programs(self, directory: Path) -> None:
        """For tests that start a program with no emulator, as a kernel that knows of Wine would let them."""
        for program in [path for path in directory.rglob("*.exe") if "CMakeFiles" not in path.parts]:
            if program.parent.name == "real" or not program.read_bytes().startswith(b"MZ"):
                continue
            (program.parent / "real").mkdir(exist_ok=True)
            command = [str(self.build.program), "run", str(program.rename(program.parent / "real" / program.name))]
            script = f'WINEPATH="$WINEPATH;"{shlex.quote(str(program.parent))} exec {shlex.join(command)} "$@"'
            # CTest on Linux adds no suffix to a name.
            for wrapper in (program, program.with_suffix("")):
                wrapper.write_text(f"#!/bin/sh\n{script}\n")
                wrapper.chmod(0o755)

    def ctest(self, directory: Path) -> Results:
        """A program that uses GoogleTest or Catch2 also gives each of its cases that fails."""
        log = self.execute(["ctest", JOBS, "--output-on-failure", f"--timeout={SECONDS_FOR_A_TEST}"], directory)
        results: Results = {}
        for name, verdict, output in re.findall(r"(?ms)Test +#\d+: (\S+) [. *]*(\w+)(.*?)(?=^ *\d+/\d+ Test|\Z)", log):
            cases = re.findall(r"(?m)^\[  FAILED  \] (\S+?),?(?: where .*)?\r?$", output.partition("tests passed")[0])
            cases += ["_".join(title.split()) for title in re.findall(r"(?m)^-{70,}\r?\n(\S.*)\n-{70,}", output)]
            # Only a program that got to its summary has named all that failed.
            has_named = bool(cases and re.search(r"\[  PASSED  \]|test cases:", output))
            results |= {name: verdict == "Passed" or has_named} | {f"{name}/{case}": False for case in cases}
        return results


def fmtlib(trial: Trial) -> Results:
    return trial.ctest(trial.make(trial.sources("fmtlib"), "FMT_DOC=OFF", "gtest_force_shared_crt=ON"))


def spdlog(trial: Trial) -> Results:
    trial.make(trial.sources("fmtlib"), "FMT_DOC=OFF", "FMT_TEST=OFF", targets=["install"])
    catch = debian_sources("catch2", debian_release()) / "single_include"
    options = ["SPDLOG_BUILD_TESTS=ON", "SPDLOG_FMT_EXTERNAL=ON", f"CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES={catch}"]
    return trial.ctest(trial.make(trial.sources("spdlog"), *options))


def make_zlib(trial: Trial) -> Path:
    # Debian leaves out the folder of a resource script that zlib's CMake names. GCC's copy has it.
    shutil.copytree(gcc_sources() / "zlib/win32", trial.sources("zlib") / "win32", dirs_exist_ok=True)
    return trial.make(trial.sources("zlib"), targets=["install"])


def zlib(trial: Trial) -> Results:
    trial.wrap_programs(directory := make_zlib(trial))
    return trial.ctest(directory)


def libpng(trial: Trial) -> Results:
    make_zlib(trial)
    # A patch of Debian's links a test with the name that a later release gives the library.
    (alias := trial.scratch / "alias.cmake").write_text("cmake_language(DEFER CALL add_library png_shared ALIAS png)")
    trial.wrap_programs(directory := trial.make(trial.sources("libpng1.6"), f"CMAKE_PROJECT_INCLUDE={alias}"))
    return trial.ctest(directory)


def stays_on_this_machine(test_source: str) -> bool:
    addresses = set(re.findall(r'"(\d+\.\d+\.\d+\.\d+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)[%"]', test_source))
    is_loopback = addresses <= {"127.0.0.1", "0.0.0.0", "::", "::0", "::1", "::ffff:127.0.0.1"}
    return is_loopback and not re.search(r"uv_get(addr|name)info|multicast|broadcast", test_source)


def libuv(trial: Trial) -> Results:
    """Its runner takes one test at a time, which lets us leave out each file that could reach another machine."""
    source = trial.sources("libuv1")
    runner: list[Word] = [trial.build.program, "run", trial.make(source) / "uv_run_tests.exe"]
    texts = (path.read_text() for path in source.glob("test/test-*.c"))
    local = {name for text in texts if stays_on_this_machine(text) for name in re.findall(r"TEST_IMPL\((\w+)\)", text)}
    listed = re.findall(r"(?m)^\w+", trial.execute([*runner, "--list"], source))
    chosen = (name for name in listed if name in local)
    return {name: bool(re.search("(?m)^ok ", trial.execute([*runner, name], source))) for name in chosen}


def tinyxml2(trial: Trial) -> Results:
    return trial.ctest(trial.make(trial.sources("tinyxml2")))


def yaml_cpp(trial: Trial) -> Results:
    # Debian's CMake builds the system's sources of GoogleTest if it finds that package.
    directory = trial.make(trial.sources("yaml-cpp"), "YAML_CPP_BUILD_TESTS=ON", "GTEST_FOUND=ON",
                           "CMAKE_DISABLE_FIND_PACKAGE_GTest=ON")  # fmt: skip
    trial.wrap_programs(directory)
    return trial.ctest(directory)


def googletest(trial: Trial) -> Results:
    # Its tests in Python take the system that runs them for that of the programs.
    options = ["gtest_build_tests=ON", "BUILD_GMOCK=OFF", "CMAKE_DISABLE_FIND_PACKAGE_Python=ON"]
    # Microsoft's STL has no form for /MT, which GoogleTest would choose.
    options += ["gtest_force_shared_crt=ON"] if "-stdlib=msvc" in os.environ.get("CXXFLAGS", "") else []
    trial.wrap_programs(directory := trial.make(trial.sources("googletest"), *options))
    return trial.ctest(directory)


def imgui(trial: Trial) -> Results:
    """Its back ends for Win32 and DirectX are only compiled."""
    source = trial.sources("imgui")
    flags = [f"--target={TRIPLES[trial.target]}", "/c", f"/I{source}", "/DImTextureID=ImU64"]
    flags += ["/MDd", "/Zi"] if trial.configuration == "Debug" else ["/MD", "/O2"]
    back_ends = [source / "backends/imgui_impl_win32.cpp", *sorted(source.glob("backends/imgui_impl_dx*.cpp"))]
    for back_end in back_ends:
        run([f"{trial.build.program}-cl", *flags, back_end], trial.scratch)
    return {back_end.stem: (trial.scratch / f"{back_end.stem}.obj").exists() for back_end in back_ends}


PROJECTS: dict[str, Callable[[Trial], Results]] = {
    check.__name__.replace("_", "-"): check
    for check in (fmtlib, spdlog, zlib, libpng, libuv, tinyxml2, yaml_cpp, googletest, imgui)
}


def known_failures(project: str) -> set[str]:
    rows = (line.partition("#")[0].split() for line in KNOWN_FAILURES.read_text().splitlines())
    return {name for row in rows if row[:1] == [project] for name in row[1:]}


def judge(project: str, results: Results) -> Iterable[str]:
    """Print the counts, and give the failures that are not listed."""
    failed = {name for name, passed in results.items() if not passed}
    listed = failed & known_failures(project)
    print(f"  {len(results) - len(failed)} passed, {len(listed)} failed as listed", flush=True)
    return sorted(failed - listed) if results else ["(no tests)"]


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--target", action="append", choices=MICROSOFT_TARGETS, help="default: windows")
    parser.add_argument("--configuration", action="append", choices=CONFIGURATIONS, help="default: both")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build there, and keep the builds and their tests.log")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(PROJECTS)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(PROJECTS):
        parser.error(f"no such project: {', '.join(sorted(unknown))}")
    pieces = [
        (name, target, configuration)
        for target in args.target or ["windows"]
        for name in args.names or PROJECTS
        for configuration in args.configuration or CONFIGURATIONS
    ]
    surprises = []
    for name, target, configuration in pieces:
        if args.journal.has(piece := f"{name}-{target}-{configuration}"):
            continue
        print(piece, flush=True)
        with tempfile.TemporaryDirectory() as temporary:
            scratch = args.keep.resolve() / piece if args.keep else Path(temporary)
            scratch.mkdir(parents=True, exist_ok=True)
            failed = list(judge(name, PROJECTS[name](Trial(args.build, target, configuration, scratch))))
        if failed:
            surprises.append(f"{piece}: {' '.join(failed)}")
        else:
            args.journal.add(piece)
    if surprises:
        raise Failure("these tests failed:\n" + "\n".join(surprises))


if __name__ == "__main__":
    exit_with(main)
