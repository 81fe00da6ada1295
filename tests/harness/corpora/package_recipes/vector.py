"""Libraries whose vector code is chosen at run time, and their forms for AArch64."""

import json
import re
from dataclasses import replace
from pathlib import Path

from common.packages import debian_sources
from package_recipes import reports
from package_recipes.trial import CMAKE_CACHE, HARDENED, Recipe, Tests, Trial

#: In place of the file that downloads a package manager, and with that more data. The tests that need those data fail.
SIMDJSON_WITHOUT_DOWNLOADS = """
macro(CPMAddPackage)
endmacro()
add_library(test-data INTERFACE)
target_compile_definitions(test-data INTERFACE SIMDJSON_BENCHMARK_DATA_DIR="${PROJECT_SOURCE_DIR}/jsonexamples/")
"""


def for_aarch64(recipe: Recipe) -> Recipe:
    return replace(recipe, target="aarch64", benchmarks={})


def build_xxhash(trial: Trial) -> None:
    dispatch = "0" if trial.emulator else "1"
    trial.make(f"DISPATCH={dispatch}", f"LIBXXH_DISPATCH={dispatch}")


def test_xxhash(trial: Trial) -> Tests:
    if trial.emulator:  # Its other targets start programs with no emulator.
        settings, targets = ["DISPATCH=0", f"RUN_ENV={' '.join(trial.emulator)}"], ["check"]
    else:
        settings = ["DISPATCH=1"]
        targets = ["check", "test-xxhsum-c", "test-unicode", "test-filename-escape", "test-cli-comment-line"]
        targets += ["test-cli-ignore-missing"]
    return {target: trial.passes(["make", *settings, target]) for target in targets}


def build_libdeflate(trial: Trial) -> None:
    settings = ["LIBDEFLATE_USE_SHARED_LIB=ON", "LIBDEFLATE_BUILD_TESTS=ON"]
    if trial.emulator:  # Its tests compare it with zlib, which is installed only for this machine.
        trial.copy_in(debian_sources("zlib", "bookworm"), "zlib")
        trial.step(["./configure", "--static"], "zlib")
        trial.make("libz.a", directory="zlib")
        settings += [f"ZLIB_LIBRARY={trial.inside('zlib/libz.a')}", f"ZLIB_INCLUDE_DIR={trial.inside('zlib')}"]
    else:  # Without this it asks for a feature that Clang 22 has dropped, and so loses all of AVX-512.
        settings += [f"CMAKE_C_FLAGS={trial.with_preprocessor_flags('CFLAGS')} -D__EVEX512__"]
    trial.cmake(*settings)
    trial.ninja()


def build_libsodium(trial: Trial) -> None:
    trial.step(["autoreconf", "--force", "--install"])  # Its autogen.sh downloads files.
    trial.step(["./configure", "--disable-dependency-tracking", "--disable-static"])
    trial.make()


def build_simdjson(trial: Trial) -> None:
    (trial.source / "cmake/CPM.cmake").write_text(SIMDJSON_WITHOUT_DOWNLOADS)
    trial.cmake("BUILD_SHARED_LIBS=ON", "SIMDJSON_DEVELOPER_MODE=ON", "SIMDJSON_ALLOW_DOWNLOADS=OFF")
    trial.ninja("all_tests", "parse")


def build_highway(trial: Trial) -> None:
    trial.cmake("BUILD_SHARED_LIBS=ON", "HWY_SYSTEM_GTEST=ON")
    trial.ninja()


def native_simde_tests(trial: Trial) -> dict[str, str]:
    """Their programs, by name. Like Debian, we leave out the second set, which uses no intrinsics."""
    tests = json.loads((trial.source / "obj/meson-info/intro-tests.json").read_text())
    programs = {test["name"]: Path(test["cmd"][-1]).relative_to(trial.inside("obj")) for test in tests}
    return {name: str(program) for name, program in programs.items() if "emul" not in name}


def build_simde(trial: Trial) -> None:
    options = ["--buildtype=plain", "--wrap-mode=nodownload"]
    if trial.emulator:
        binaries = {"c": trial.compiler.cc, "cpp": trial.compiler.cxx, "exe_wrapper": trial.emulator}
        machine = {"system": "linux", "cpu_family": "aarch64", "cpu": "aarch64", "endian": "little"}
        lines = ["[binaries]", *(f"{name} = {list(words)}" for name, words in binaries.items())]
        lines += ["[host_machine]", *(f"{name} = {value!r}" for name, value in machine.items())]
        (trial.source / "cross.ini").write_text("\n".join(lines))
        options.append("--cross-file=cross.ini")
    trial.step(["meson", "setup", *options, "obj"])
    trial.ninja(*native_simde_tests(trial).values())


def test_simde(trial: Trial) -> Tests:
    tests: Tests = {}
    for name, program in native_simde_tests(trial).items():
        passed, printed = trial.execute([*trial.emulator, f"./{program}"], "obj")
        cases = re.findall(r"(?m)^(not )?ok \d+ (\S+)$", printed)
        tests |= {name: passed} | reports.gather((f"{name}/{case}", not failed) for failed, case in cases)
    return tests


def build_libjpeg_turbo(trial: Trial) -> None:
    trial.cmake("REQUIRE_SIMD=ON", "NEON_INTRINSICS=ON", "ENABLE_STATIC=OFF")
    trial.ninja()


# With -i0 it hashes the block once.
XXHASH_BENCHMARKS = {
    name: ["xxhsum", f"-b{number}", "-i0", "-B100M"]
    for name, number in (("XXH32", 1), ("XXH64", 3), ("XXH3", 5), ("XXH128", 11))
}
SIMDJSON_BENCHMARKS = {"parse": ["obj/benchmark/dom/parse", "-n", "50", "jsonexamples/twitter.json"]}

XXHASH = Recipe("xxhash", "trixie", build_xxhash, test_xxhash, [], XXHASH_BENCHMARKS, HARDENED)
LIBDEFLATE = Recipe("libdeflate", "trixie", build_libdeflate, reports.ctest, [CMAKE_CACHE], {}, HARDENED)
LIBSODIUM = Recipe("libsodium", "trixie", build_libsodium, reports.automake, ["config.log"])
SIMDJSON = Recipe("simdjson", "trixie", build_simdjson, reports.ctest, [CMAKE_CACHE], SIMDJSON_BENCHMARKS, HARDENED)
HIGHWAY = Recipe("highway", "trixie", build_highway, reports.ctest, [CMAKE_CACHE], {}, HARDENED)
SIMDE = Recipe("simde", "trixie", build_simde, test_simde, ["obj/meson-logs/meson-log.txt"], {}, HARDENED)
LIBJPEG_TURBO = Recipe(
    "libjpeg-turbo", "bookworm", build_libjpeg_turbo, reports.ctest,
    [CMAKE_CACHE, "obj/jconfig*.h", "obj/simd/arm/neon-compat.h"], {}, HARDENED,
)  # fmt: skip

RECIPES = [XXHASH, LIBDEFLATE, LIBSODIUM, SIMDJSON, HIGHWAY, SIMDE]
RECIPES += [for_aarch64(recipe) for recipe in (XXHASH, LIBDEFLATE, LIBJPEG_TURBO, SIMDE)]
