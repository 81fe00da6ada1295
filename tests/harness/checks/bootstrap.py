#!/usr/bin/env python3
"""Check that a Tenon built by Tenon compiles the project's sources to the objects it is made of.

The build's own compile commands are run again, with the compiler that they produced.
"""

import filecmp
import json
import os
import shlex
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.baseline_share import counting_baseline
from common.command_line import exit_with, make_parser
from common.toolchain import Build, Failure, run


def differs(entry: dict[str, str], build: Build) -> bool:
    compiler, *words = shlex.split(entry["command"])
    if not Path(compiler).name.startswith("tenon-"):
        raise Failure(f"{build.directory} was built by {compiler}, not by Tenon")
    directory = Path(entry["directory"])
    output = words.index("-o") + 1
    original = directory / words[output]
    with tempfile.TemporaryDirectory() as scratch:
        words[output] = f"{scratch}/again.o"
        run([build.program.with_name(Path(compiler).name), *words], directory)
        return not filecmp.cmp(original, words[output], shallow=False)


def main() -> None:
    build = make_parser(__doc__).parse_args().build
    entries = json.loads((build.directory / "compile_commands.json").read_text())
    sources = [entry for entry in entries if " -o src/" in entry["command"]]
    entries = [entry for entry in sources if "-emit-pch" not in entry["command"]]
    if not entries:
        raise Failure(f"{build.directory} has no compile commands for src/")
    is_unoptimised = all("-O0" in entry["command"] for entry in entries)
    with counting_baseline(is_expected=is_unoptimised, least=0.95), ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda entry: differs(entry, build), entries))
    if changed := [entry["file"] for entry, verdict in zip(entries, verdicts) if verdict]:
        raise Failure("\n".join(["the two compilers give different objects for:", *changed]))
    print(f"Both compilers give the same {len(entries)} objects.")


if __name__ == "__main__":
    exit_with(main)
