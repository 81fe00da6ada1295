#!/usr/bin/env python3
"""Build real programs with Tenon, and check them by their own tests or against Clang's builds."""

import gzip
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from common.baseline_share import counting_baseline
from common.command_line import exit_with
from common.packages import gcc_sources, installed, libxcrypt_sources
from common.recipes import PROGRAMS, googletest_library, googletest_root, link, sqlite_queries
from common.suites import make_suite_parser
from common.toolchain import AVX2_EMULATOR, MICROSOFT_TARGETS, TARGETS, TRIPLES, Build, Compiler, Failure, run

JOBS = os.cpu_count() or 1
QUICK_JSON_EXAMPLES = 4


@dataclass(frozen=True)
class Trial:
    build: Build
    scratch: Path
    quick: bool
    #: For SQLite, zlib, GoogleTest's samples and, on AArch64, Eigen. The others are built for x86-64 Linux.
    targets: Sequence[str]

    def fresh_directory(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def compare(self, target: str, levels: Iterable[str], produce: Callable[[Compiler, str, Path], bytes]) -> None:
        """Tenon's build at each level must produce what Clang's unoptimised build does."""
        expected = produce(self.build.clang(target), "-O0", self.fresh_directory())
        for level in levels:
            actual = produce(self.build.tenon(target), level, self.fresh_directory())
            require_same(f"{target} {level}", expected, actual)
            print(f"  {target} {level}: the same {len(expected)} bytes as Clang's build", flush=True)


def require_same(what: str, expected: bytes, actual: bytes) -> None:
    if actual == expected:
        return
    pairs = zip(expected.splitlines() + [b"(the end)"], actual.splitlines() + [b"(the end)"])
    theirs, ours = next(((old, new) for old, new in pairs if old != new), (b"", b"other line endings"))
    raise Failure(f"{what}: Clang's build gives {theirs[:200]!r}, and Tenon's {ours[:200]!r}")


def sqlite(trial: Trial) -> None:
    def answers(compiler: Compiler, level: str, directory: Path) -> bytes:
        printed = run([*sqlite_queries(compiler, level, directory), "test.db", "20000"], directory)
        if not printed.rstrip().endswith(b"ok|"):
            raise Failure(f"SQLite built by {compiler} fails its integrity check")
        return printed + (directory / "test.db").read_bytes()

    for target in trial.targets:
        trial.compare(target, ["-O0"] if trial.quick else ["-O0", "-O2"], answers)


def zlib(trial: Trial) -> None:
    root = gcc_sources() / "zlib"
    library = [path for path in sorted(root.glob("*.c")) if path.stem not in ("example", "minigzip")]
    sample = b"".join(path.read_bytes() for path in library)

    def results(compiler: Compiler, level: str, directory: Path) -> bytes:
        flags = [level, "-w", f"-I{root}", "-DWIN32" if compiler.target in MICROSOFT_TARGETS else "-DHAVE_UNISTD_H"]
        run([*compiler.cc, *flags, "-c", *library], directory)
        objects = sorted(directory.glob("*.o"))
        example, minigzip = (
            link(compiler, directory / f"{name}.exe", [*flags, root / f"test/{name}.c", *objects])
            for name in ("example", "minigzip")
        )
        produced = run(example, directory)
        for mode in ("-1", "-6", "-9", "-h", "-r"):
            packed = run([*minigzip, mode], stdin=sample)
            if gzip.decompress(packed) != sample or run([*minigzip, "-d"], stdin=packed) != sample:
                raise Failure(f"minigzip {mode}, built by {compiler}, loses data")
            produced += packed
        return produced

    for target in trial.targets:
        trial.compare(target, ["-O0", "-O2"], results)


def libxcrypt(trial: Trial) -> None:
    """Its own `make check`, built with Debian's default flags."""
    source = trial.scratch / "libxcrypt"
    shutil.copytree(libxcrypt_sources(), source)
    flags = shlex.split(run(["dpkg-buildflags", "--export=cmdline"], source).decode())
    run(["autoreconf", "--install"], source)
    run(["./configure", f"CC={trial.build.tenon('linux').cc[0]}", "--disable-werror", *flags], source)
    log = run(["make", f"-j{JOBS}", "check"], source).decode()
    print(" ", ", ".join(f"{kind} {count}" for kind, count in re.findall(r"^# (\w+): +(\d+)", log, re.MULTILINE)))


def googletest(trial: Trial) -> None:
    """Its own unit tests, built under CMake."""
    tenon = trial.build.tenon("linux")
    options = [f"-DCMAKE_C_COMPILER={tenon.cc[0]}", f"-DCMAKE_CXX_COMPILER={tenon.cxx[0]}"]
    options += [f"-DCMAKE_CXX_FLAGS=-w {' '.join(trial.build.flags)}", "-Dgtest_build_tests=ON", "-DBUILD_GMOCK=OFF"]
    run(["cmake", "-GNinja", "-S", googletest_root().parent, "-B", trial.scratch, *options])
    run(["cmake", "--build", trial.scratch, f"-j{JOBS}"])
    log = run(["ctest", "--output-on-failure", "--no-tests=error", f"-j{JOBS}"], trial.scratch).decode()
    print(" ", *re.findall(r".*tests passed.*", log))


def googletest_samples(trial: Trial) -> None:
    samples = googletest_root() / "samples"
    # Samples 9 and 10 have their own main functions, and fail on purpose.
    sources = sorted([*samples.glob("sample?.cc"), *samples.glob("sample[1-8]_unittest.cc")])
    for target in trial.targets:
        for level in ["-O0"] if trial.quick else ["-O0", "-O2"]:
            words = [level, *googletest_library(), *sources]
            log = run(link(trial.build.tenon(target), trial.scratch / "samples.exe", words), trial.scratch)
            passed = re.search(rb"PASSED +\] ([1-9]\d*) tests", log)
            if not passed:
                raise Failure(f"GoogleTest's samples ran no tests on {target} at {level}")
            print(f"  {target} {level}: {passed[1].decode()} tests passed", flush=True)


def json_examples(trial: Trial) -> None:
    directory = installed("/usr/share/doc/nlohmann-json3-dev/examples", "nlohmann-json3-dev")
    if not (examples := sorted(directory.glob("*.cpp"))):
        raise Failure(f"{directory} has no examples: dpkg may be set to leave out documentation")
    if trial.quick:
        examples = examples[:: len(examples) // QUICK_JSON_EXAMPLES + 1]
    header = trial.scratch / "json.h"
    header.write_text("#include <nlohmann/json.hpp>\n")
    flags = ["-std=c++20", "-w"]
    clang, tenon = trial.build.clang("linux"), trial.build.tenon("linux")
    for compiler in (clang, tenon):
        precompiled = trial.scratch / f"{compiler.name}.pch"
        run([*compiler.cxx, *flags, "-fpch-instantiate-templates", "-xc++-header", header, "-o", precompiled])

    def printed(compiler: Compiler, example: Path) -> bytes:
        # An example that configures the library must read its header afresh.
        shared = [] if "#define" in example.read_text() else ["-include-pch", f"{trial.scratch}/{compiler.name}.pch"]
        program = trial.scratch / f"{example.stem}.{compiler.name}"
        output = run(link(compiler, program, [*flags, *shared, example]))
        program.unlink()
        return output

    def check(example: Path) -> None:
        require_same(example.name, printed(clang, example), printed(tenon, example))

    with ThreadPoolExecutor(1 if trial.quick else JOBS) as pool:
        count = len(list(pool.map(check, examples)))
    print(f"  {count} examples print what Clang's builds print")


def eigen(trial: Trial) -> None:
    include = installed("/usr/include/eigen3", "libeigen3-dev")
    vector_flags: dict[str, list[str]] = {"linux": ["-mavx2", "-mfma"], "aarch64": []}

    def results(compiler: Compiler, level: str, directory: Path) -> bytes:
        # Eigen's own FMA intrinsics remain; what the optimiser might fuse would vary by level.
        flags = [level, *vector_flags[compiler.target], "-ffp-contract=off", f"-isystem{include}"]
        if compiler.target == "linux":
            compiler = replace(compiler, launcher=AVX2_EMULATOR)
        return run(link(compiler, directory / "eigen.exe", [*flags, PROGRAMS / "eigen.cpp"]))

    for target in [each for each in trial.targets if each in vector_flags] or ["linux"]:
        trial.compare(target, ["-O0"] if trial.quick else ["-O0", "-O2"], results)


CHECKS = {
    "sqlite": sqlite,
    "zlib": zlib,
    "libxcrypt": libxcrypt,
    "googletest": googletest,
    "googletest-samples": googletest_samples,
    "json": json_examples,
    "eigen": eigen,
}
# The one is built with optimisation, and the other for AVX2.
BEYOND_BASELINE = ("libxcrypt", "eigen")


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the slowest builds")
    parser.add_argument("--target", action="append", choices=TRIPLES, help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(CHECKS)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(CHECKS):
        parser.error(f"no such program: {', '.join(sorted(unknown))}")
    targets = args.target or TARGETS
    for name in args.names or CHECKS:
        if args.journal.has(piece := f"{name} {' '.join(targets)}{' quick' * args.quick}"):
            continue
        print(name, flush=True)
        is_counted = name not in BEYOND_BASELINE and "linux" in targets
        counting = counting_baseline(is_expected=True, least=0.95) if is_counted else nullcontext()
        with tempfile.TemporaryDirectory(prefix=f"tenon-{name}-") as scratch, counting:
            CHECKS[name](Trial(args.build, Path(scratch), args.quick, targets))
        args.journal.add(piece)


if __name__ == "__main__":
    exit_with(main)
