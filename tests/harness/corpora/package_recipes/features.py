"""What a build found that its compiler can do, and what its libraries offer."""

import re
from collections.abc import Iterator
from pathlib import Path

from common.toolchain import Failure, run
from package_recipes.trial import Trial

DEFINITION = r"^# *define +(\w+) *(.*)"
#: How each kind of file gives a name and its value. Any other is a header.
PATTERNS = {
    "CMakeCache.txt": r"^((?!CMAKE_(?!HAVE)|FIND_PACKAGE)\w+):(?:INTERNAL|BOOL)=(.*)",
    "config.log": r"^(?:#define |(?=\w+_cv_))(\w+)[ =](.*)",
    "meson-log.txt": r"^((?:Compiler for|Checking|Has header|Library|Run-time dependency) .*): (YES|NO)",
    ".config": r"^(CONFIG_\w+)=(.*)",
}
ABSENT = {"", "0", "no", "NO", "OFF", "FALSE"}


def findings(trial: Trial, file: Path) -> Iterator[tuple[str, str]]:
    text = file.read_text(errors="replace")
    for role in ("CXX", "CC"):
        text = text.replace(trial.variables[role], f"${role}")
    text = text.replace(str(trial.inside("..")), "$TREE")
    pattern = PATTERNS.get(file.name, DEFINITION)
    for name, value in re.findall(pattern, text, re.MULTILINE):
        value = value or ("defined" if pattern == DEFINITION else "")
        if value not in ABSENT:
            yield name, value


def exports(library: Path) -> Iterator[tuple[str, str]]:
    """Weak symbols are left out, since inlining decides which of them remain."""
    with library.open("rb") as file:
        if file.read(4) != b"\x7fELF":
            return
    for line in run(["llvm-nm-22", "--dynamic", "--defined-only", "--portability", library]).decode().splitlines():
        name, kind = line.split()[:2]
        if kind in "TDBRi":
            yield name, "exported"


def features(trial: Trial) -> dict[str, str]:
    found: dict[str, str] = {}

    def note(place: str, pairs: Iterator[tuple[str, str]]) -> None:
        found.update((f"{place}: {name}", value) for name, value in pairs)

    for pattern in trial.recipe.findings:
        files = sorted(trial.source.glob(pattern))
        if not files:
            raise Failure(f"the build of {trial.recipe.name} made no {pattern}")
        for file in files:
            note(str(file.relative_to(trial.source)), findings(trial, file))
    for library in sorted(trial.source.rglob("*.so*")):
        if library.is_file() and not library.is_symlink():
            note(library.name, exports(library))  # Its folder may be named after the compiler.
    return found
