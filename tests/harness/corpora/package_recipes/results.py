"""What came of a trial, how that is kept, and how Tenon's compares with Clang's."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from package_recipes.trial import Tests

SIDES = ("Clang", "Tenon")
INSTRUCTION_LIMIT = 1.03


@dataclass
class Result:
    #: Debian's version of the sources.
    version: str
    #: Clang's version, or Tenon's commit.
    compiler: str
    #: Tells one build of the compiler from another.
    checksum: str
    build_seconds: float = 0
    #: Why the trial stopped early.
    error: str = ""
    features: dict[str, str] = field(default_factory=dict)
    tests: Tests = field(default_factory=dict)
    instructions: dict[str, int] = field(default_factory=dict)

    @staticmethod
    def read(file: Path) -> "Result | None":
        return Result(**json.loads(file.read_text())) if file.exists() else None

    def write(self, file: Path) -> None:
        pending = file.with_suffix(".pending")
        pending.write_text(json.dumps(asdict(self), indent=0))
        pending.replace(file)

    @property
    def passed(self) -> int:
        return sum(self.tests.values())

    @property
    def trouble(self) -> str:
        """Why this result says nothing about the package's tests."""
        return self.error or ("" if self.passed else "no test passed")


def some(names: Sequence[str]) -> str:
    return ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")


def losses(clang: Result, tenon: Result) -> Iterator[str]:
    if clang.version != tenon.version:
        yield f"Clang built {clang.version}, and Tenon {tenon.version}"
    if lost := [name for name, passed in clang.tests.items() if passed and not tenon.tests.get(name)]:
        yield f"these pass only with Clang: {some(lost)}"
    if lost := [name for name, value in clang.features.items() if tenon.features.get(name) != value]:
        yield f"these are missing or different with Tenon: {some(lost)}"
    for name, count in clang.instructions.items():
        if name not in tenon.instructions:
            yield f"{name} was not counted with Tenon"
        elif tenon.instructions[name] > count * INSTRUCTION_LIMIT:
            yield f"{name} takes {tenon.instructions[name] / count:.3f} times Clang's instructions"


def faults(side: str, clang: Result | None, tenon: Result | None) -> Iterator[str]:
    """What fails the run on one side. With nothing to compare, a result can only fail to build or to pass anything."""
    if (own := clang if side == "Clang" else tenon) and own.trouble:
        yield f"with {side}, {own.trouble}"
    elif side == "Tenon" and clang and tenon and not clang.trouble:
        yield from losses(clang, tenon)


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    """As a table in Markdown."""
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(row)} |")


def print_tables(pairs: Mapping[str, tuple[Result | None, Result | None]]) -> None:
    def tests(result: Result | None) -> str:
        return "not run" if not result else "failed" if result.error else f"{result.passed:,} of {len(result.tests):,}"

    def seconds(result: Result | None) -> str:
        return f"{result.build_seconds:,.0f} s" if result and not result.error else ""

    rows = [["Package", "Version", "Pass with Clang", "With Tenon", "Clang's build", "Tenon's", "Ratio", "Commit"]]
    counts = [["Benchmark", "Clang's instructions", "Tenon's", "Ratio"]]
    for name, (clang, tenon) in pairs.items():
        ratio = ""
        if clang and tenon and not clang.error and not tenon.error:
            ratio = f"{tenon.build_seconds / clang.build_seconds:.2f}"
            for benchmark in [each for each in clang.instructions if each in tenon.instructions]:
                theirs, ours = clang.instructions[benchmark], tenon.instructions[benchmark]
                counts.append([f"{name}: {benchmark}", f"{theirs:,}", f"{ours:,}", f"{ours / theirs:.3f}"])
        version = next((result.version for result in (clang, tenon) if result), "")
        commit = tenon.compiler if tenon else ""
        rows.append([name, version, tests(clang), tests(tenon), seconds(clang), seconds(tenon), ratio, commit])
    print_rows(rows)
    if len(counts) > 1:
        print()
        print_rows(counts)
