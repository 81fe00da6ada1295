"""LLVM's libunwind, libc++abi and libc++, whose tests the compiler under trial also builds."""

import json
import random
from collections.abc import Sequence
from functools import partial

from common.packages import debian_source_parts
from package_recipes.trial import CMAKE_CACHE, Recipe, Tests, Trial

#: The runtimes, the headers of libc that libc++ shares, and what builds and tests them. Clang's sources stay packed.
FOLDERS = tuple("libunwind libcxxabi libcxx libc runtimes cmake llvm/cmake llvm/utils/lit llvm/utils/llvm-lit".split())
SAMPLE_SEED = 1
SAMPLE_SIZE = 1000


def build(trial: Trial) -> None:
    settings = ["LLVM_ENABLE_RUNTIMES=libunwind;libcxxabi;libcxx", "LIBCXX_INCLUDE_BENCHMARKS=OFF"]
    trial.cmake(*settings, "LLVM_INCLUDE_DOCS=OFF", source="runtimes")
    trial.ninja("cxx-test-depends", "cxxabi-test-depends", "unwind-test-depends")


def lit(trial: Trial, paths: Sequence[str]) -> Tests:
    (report := trial.source / "obj/lit.json").unlink(missing_ok=True)
    trial.output(["bin/llvm-lit", f"-j{trial.jobs}", "--verbose", "--output=lit.json", *paths], "obj")
    tests = json.loads(report.read_text())["tests"] if report.exists() else []
    verdicts = {test["name"]: test["code"] for test in tests}
    return {name: code in ("PASS", "FLAKYPASS", "XFAIL") for name, code in verdicts.items() if code != "UNSUPPORTED"}


def test_abi(trial: Trial) -> Tests:
    return lit(trial, ["libunwind/test", "libcxxabi/test"])


def test_sample(trial: Trial) -> Tests:
    """The sample is of the standard's tests that run a program, and that name no device."""
    paths = sorted((trial.source / "libcxx/test/std").rglob("*.pass.cpp"))
    programs = [path for path in paths if not path.name.endswith((".compile.pass.cpp", ".link.pass.cpp"))]
    candidates = [str(path.relative_to(trial.source)) for path in programs if b"/dev/" not in path.read_bytes()]
    return lit(trial, random.Random(SAMPLE_SEED).sample(candidates, SAMPLE_SIZE))


RECIPES = [
    Recipe(
        "llvm-toolchain-22", "trixie", build, test, [CMAKE_CACHE],
        part=part, unpack=partial(debian_source_parts, parts=FOLDERS),
    )
    for part, test in (("libc++abi+libunwind", test_abi), ("libc++", test_sample))
]  # fmt: skip
