#!/usr/bin/env python3
"""Measure tenon-cl, tenon-link, tenon-lib and tenon-rc beside LLVM's tools, which get the same sysroot.

Times are CPU time, the best of several runs that alternate between the commands.
"""

import tempfile
from pathlib import Path

from common.command_line import exit_with, make_parser
from common.packages import sqlite_sources
from common.recipes import googletest_library
from common.timing import Command, Row, best_of, heading
from common.toolchain import ROOT, Word, run

RUNS = 3
COMPILE_GOAL, EDIT_GOAL, TOOL_GOAL = 1 / 3, 1 / 10, 1 / 2
SCRIPT = "#include <windows.h>\nVS_VERSION_INFO VERSIONINFO\nFILEVERSION 1, 0, 0, 0\nBEGIN\nEND\n"


def main() -> None:
    build = make_parser(__doc__).parse_args().build
    sysroot = build.directory / "lib/tenon/windows"
    *includes, library, tests_main = googletest_library()
    cl: list[Word] = [build.program, "cl", "/c", "/Z7", "/EHsc", "/w", *includes]
    like_cl = ["-c", "-g", "-gcodeview", "-fstack-protector-strong", "-w"]
    clang: list[Word] = [*build.clang("windows").cc, *like_cl, *includes]
    libraries = [f"/vfsoverlay:{sysroot}/libraries.yaml", "/libpath:/tenon-windows-libraries"]
    sources = [ROOT / "examples/primes.c", sqlite_sources() / "sqlite3.c", ROOT / "examples/letters.cpp", Path(library)]

    cases: list[tuple[str, Command, Command, float]] = []
    for source in sources:
        cases.append((f"compile {source.name}", [*cl, source], [*clang, source], COMPILE_GOAL))
    for source in (ROOT / "examples/letters.cpp", Path(tests_main)):
        cases.append((f"again, cached: {source.name}", [*cl, "-fheader-cache", source], [*clang, source], EDIT_GOAL))
    for name, objects in (("primes", ["primes.obj"]), ("GoogleTest", ["gtest_main.obj", "gtest-all.obj"])):
        link = ["/debug", *objects]
        cases.append((f"link {name}", [build.program, "link", *link], ["lld-link-22", *link, *libraries], TOOL_GOAL))
    archive = ["/out:all.lib", "sqlite3.obj", "gtest-all.obj"]
    cases.append(("archive", [build.program, "lib", *archive], ["llvm-lib-22", *archive], TOOL_GOAL))
    headers = [f"/I{sysroot}/{folder}" for folder in ("include", "sdk")]
    cases.append(("resources", [build.program, "rc", "v.rc"], ["llvm-rc-22", *headers, "--", "v.rc"], TOOL_GOAL))

    print(heading("Tenon", "LLVM"))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "v.rc").write_text(SCRIPT)
        for name, ours, theirs, goal in cases:
            run(ours, Path(scratch), environment={"TENON_CACHE_FILL": "always"})
            print(Row(name, "ms", best_of(RUNS, [ours, theirs], Path(scratch))[0], goal), flush=True)


if __name__ == "__main__":
    exit_with(main)
