#!/usr/bin/env python3
"""Check the verdicts of `tenon abi diff` on a table of changes, all of which must end with one status.

A case has `header`, and perhaps `types`, which the header may include as "types.h". In both, [[old|new]] marks a
change. The output must hold `says`, or else have no finding. `flags` are added, and `targets` are Linux and Windows
unless it says otherwise. A baseline saved from either version must give the same findings as the headers.
"""

import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from common.command_line import exit_with, make_parser
from common.toolchain import TRIPLES, Build, Failure
from common.versions import new_version, old_version


def fault(build: Build, case: dict[str, Any], target: str, status: int, folder: Path) -> str | None:
    def abi(*words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([build.program, "abi", *words], cwd=folder, capture_output=True, text=True)

    flags = [f"--target={TRIPLES[target]}", *case.get("flags", [])]
    for side, version in (("v1", old_version), ("v2", new_version)):
        (folder / side).mkdir()
        for key, name in (("header", "api.hpp"), ("types", "types.h")):
            (folder / side / name).write_text(version(case.get(key, "")) + "\n")
        (folder / f"{side}.json").write_text(abi("show", f"{side}/api.hpp", "--json", *flags).stdout)
    direct = abi("diff", "v1/api.hpp", "v2/api.hpp", *flags)
    says_it = case["says"] in direct.stdout if "says" in case else direct.stdout.count("\n") == 1
    if direct.returncode != status or direct.stderr or not says_it:
        return f"status {direct.returncode}\n{direct.stdout}{direct.stderr}"
    for sides in (["v1.json", "v2/api.hpp"], ["v1/api.hpp", "v2.json"]):
        if (saved := abi("diff", *sides, *flags)).stdout != direct.stdout:
            return f"{' and '.join(sides)} give\n{saved.stdout}{saved.stderr}"
    return None


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--status", type=int, required=True)
    parser.add_argument("table", type=Path)
    arguments = parser.parse_args()
    faults = []
    for name, case in tomllib.loads(arguments.table.read_text()).items():
        for target in case.get("targets", ["linux", "windows"]):
            with tempfile.TemporaryDirectory() as folder:
                if reason := fault(arguments.build, case, target, arguments.status, Path(folder)):
                    faults.append(f"{name} for {target}: {reason}")
    if faults:
        raise Failure("\n" + "\n".join(faults))


if __name__ == "__main__":
    exit_with(main)
