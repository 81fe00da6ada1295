"""Configures lit. docs/development.md lists the substitutions.

Parameters: -Dbuild=DIR names Tenon's build directory; -Doracle=1 puts Clang in Tenon's place;
-Dlong=1 adds the .long tests, which are too slow for CI; -Dtargets=aarch64,win32 limits plain %check,
%same and %mix to those targets.
"""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
parameters: dict[str, str] = globals()["lit_config"].params

HERE = Path(__file__).resolve().parent
HARNESS = HERE.parent / "harness"
LIT_TOOLS = HARNESS / "lit_tools"
sys.path.insert(0, str(HARNESS))

from common import conda_forge  # noqa: E402
from common.processor import native_features  # noqa: E402
from common.toolchain import LINUX_TARGETS, MICROSOFT_TARGETS, ROOT, TRIPLES, WINDOWS_FLAG, Build  # noqa: E402

build = Build.at(parameters.get("build", ROOT / "build"))
oracle = "oracle" in parameters

config.name = "tenon"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".ll", ".m", ".mm", ".s", ".S", ".test"]
config.suffixes += [".long"] if "long" in parameters else []
config.excludes = ["Inputs"]
config.available_features = {"conda-forge"} if conda_forge.AVAILABLE else set()
if {"avx2", "fma", "bmi2"} <= native_features():
    config.available_features.add("x86-64-v3")
if os.environ.get("TENON_MSVC_STL"):
    config.available_features.add("msvc-stl")
# CI tests the tuned program, and fails without one.
if os.environ.get("CI") or build.program.stat().st_size != (build.directory / "plain/tenon").stat().st_size:
    config.available_features.add("tuned")
config.test_source_root = str(HERE)
config.test_exec_root = str(build.directory / "tests/lit")

inherited = {name: value for name, value in os.environ.items() if name.startswith(("CI", "HOME", "XDG_", "TENON_"))}
config.environment.update(inherited, TENON_VERIFY="1", CPATH=str(HERE / "include"))
# The harness has a stricter `not` than LLVM's.
tools = [str(LIT_TOOLS / "bin"), parameters.get("llvm", "/usr/lib/llvm-22/bin")]
config.environment["PATH"] = os.pathsep.join([*tools, os.environ["PATH"]])


def substitute(name: str, *words: str | Path) -> None:
    # The look-ahead keeps %check from matching the start of %check-linux.
    config.substitutions.append((f"%{name}(?![\\w-])", shlex.join(map(str, words))))


substitute("tenon", build.program)
substitute("run", build.program, "run")
substitute("win", WINDOWS_FLAG)
substitute("build", build.directory)
substitute("root", ROOT)
substitute("msvc-built", conda_forge.DATA / "windows/Library")
substitute("python", sys.executable)
substitute("verdicts", sys.executable, LIT_TOOLS / "numeric_cases.py", f"--build={build.directory}")
substitute("abi-cases", sys.executable, LIT_TOOLS / "abi_cases.py", f"--build={build.directory}")
for target in TRIPLES:
    suffix = {"linux": "", "windows": "-win"}.get(target, f"-{target}")
    clang = build.clang(target)
    tenon = clang if oracle else build.tenon(target)
    substitute(f"cc{suffix}", *tenon.cc)
    substitute(f"cxx{suffix}", *tenon.cxx)
    substitute(f"clang{suffix}", *clang.cc)
    substitute(f"clangxx{suffix}", *clang.cxx)

checker = [sys.executable, str(LIT_TOOLS / "check_program.py"), f"--build={build.directory}", "--output=%t"]
checker += ["--oracle"] if oracle else []
groups = {
    "": parameters["targets"].split(",") if "targets" in parameters else list(TRIPLES),
    "-itanium": LINUX_TARGETS,
    "-lp64": ("linux", "aarch64"),
    "-microsoft": MICROSOFT_TARGETS,
    "-x86": ("linux", "windows", "i686", "win32"),
    "-x86_64": ("linux", "windows"),
    "-64bit": ("linux", "windows", "aarch64"),
    **{f"-{target}": (target,) for target in TRIPLES},
}
for mode in ("check", "same", "mix"):
    for suffix, targets in groups.items():
        substitute(mode + suffix, *checker, *(f"--target={target}" for target in targets), mode)
for suffix in ("", "-lp64", *(f"-{target}" for target in LINUX_TARGETS)):
    targets = groups[suffix or "-itanium"]
    substitute(f"mix-gcc{suffix}", *checker, "--gcc", *(f"--target={target}" for target in targets), "mix")
