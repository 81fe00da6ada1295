#!/usr/bin/env python3
"""Lay out Tenon's code by profile, with BOLT, and put the result in place of the plain program.

The commands of training.txt run three times: to find the functions that they reach, to count the
branches in those, and to check that the tuned program writes the same files as an untuned one. If
anything fails, the plain program stays, which is an error only when CI is set.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
LAYOUT = [
    "--reorder-blocks=ext-tsp",
    "--reorder-functions=cdsort",
    "--split-functions",
    "--split-all-cold",
    "--split-eh",
    "--inline-small-functions",
    "--inline-small-functions-bytes=96",
    "--inline-ap",  # Adjusts the callee's profile for the calls that are gone.
    "--indirect-call-promotion=calls",
    "--icp-inline",
    "--align-blocks",
    "--plt=all",
    "--bolt-info=false",  # It would name the checkout in the packages.
]
# These run before the survey begins or after it ends, and BOLT's runtime hooks into them.
UNSURVEYED = {"_start", "_init", "_fini"}
# The survey reads a mark for each address of the code, which ends with the PLT.
SLACK_AFTER_FUNCTIONS = 1 << 20

# The contents of each file that a row writes.
Outputs = dict[str, bytes]


class Failure(Exception):
    """The message says why Tenon cannot be tuned."""


@dataclass(frozen=True)
class Row:
    runs: int
    words: Sequence[str]


def read_training(places: Mapping[str, Path]) -> list[Row]:
    lines = (shlex.split(line, comments=True) for line in (HERE / "training.txt").read_text().splitlines())
    return [Row(int(line[0]), [Template(word).substitute(places) for word in line[1:]]) for line in lines if line]


def run(command: Sequence[str | Path], directory: Path, environment: Mapping[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words, cwd=directory, env=environment, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )
    except OSError as error:
        raise Failure(f"cannot start {words[0]}: {error.strerror}") from error
    if result.returncode != 0:
        raise Failure(f"exit status {result.returncode} from: {shlex.join(words)}\n{result.stderr[-2000:]}".rstrip())
    return result.stdout


@dataclass(frozen=True)
class Tuning:
    build: Path
    llvm: Path
    scratch: Path
    jobs: int
    rows: Sequence[Row]

    @property
    def marks(self) -> Path:
        """The file that survey.c describes."""
        return self.scratch / "marks"

    def outputs_of(self, program: Path, index: int) -> Outputs:
        directory, row = self.scratch / str(index), self.rows[index]
        directory.mkdir()
        # The user's settings, and the verifier that the tests turn on, must not shape the profile.
        environment = {
            "PATH": os.environ.get("PATH", os.defpath),
            "XDG_CACHE_HOME": str(directory / "cache"),
            "TENON_SURVEY": str(self.marks),
        }
        for _ in range(row.runs):
            run([program, *row.words], directory, environment)
        outputs = {file.name: file.read_bytes() for file in directory.iterdir() if file.is_file()}
        shutil.rmtree(directory)
        return outputs

    def train(self, program: Path) -> list[Outputs]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(lambda index: self.outputs_of(program, index), range(len(self.rows))))

    def survey(self) -> tuple[list[str], list[Outputs]]:
        """Return BOLT's names for the functions that the training reaches, and what it writes."""
        program = self.build / "tuning/tenon-survey"
        table = run([self.llvm / "bin/llvm-readelf", "--symbols", program], self.scratch)
        symbols = (line.split() for line in table.splitlines() if " FUNC " in line and " UND " not in line)
        functions = [(int(words[1], 16), words[-1]) for words in symbols]
        marks = bytearray(max(functions)[0] + SLACK_AFTER_FUNCTIONS)
        for address, _ in functions:
            marks[address] = 1
        self.marks.write_bytes(marks)
        outputs = self.train(program)
        left = self.marks.read_bytes()
        reached = {name for address, name in functions if not left[address]} | UNSURVEYED
        # BOLT numbers the local symbols of each name.
        counts = Counter(name for _, name in functions)
        return [*reached, *(f"{name}/{number + 1}" for name in reached for number in range(counts[name]))], outputs

    def bolt(self, name: str, *flags: str) -> Path:
        program, result = self.build / "tuning/tenon-relocatable", self.scratch / name
        run([self.llvm / "bin/llvm-bolt", program, f"--thread-count={self.jobs}", *flags, "-o", result], self.scratch)
        return result

    def profile(self, functions: Sequence[str]) -> Path:
        names, profile = self.scratch / "functions", self.scratch / "profile"
        names.write_text("".join(f"{name}\n" for name in functions))
        files = [f"--instrumentation-file={self.scratch}/counts", "--instrumentation-file-append-pid"]
        self.train(self.bolt("instrumented", "--instrument", f"--funcs-file-no-regex={names}", *files))
        if not (counts := sorted(self.scratch.glob("counts.*"))):
            raise Failure("the instrumented program wrote no profile")
        run([self.llvm / "bin/merge-fdata", *counts, "-o", profile], self.scratch)
        return profile

    def tuned_program(self) -> Path:
        for part in ("bin/llvm-bolt", "lib/libbolt_rt_instr.a"):
            if not (self.llvm / part).exists():
                raise Failure(f"{self.llvm / part} is missing; `scripts/setup tune` installs it")
        print("tune: surveying", flush=True)
        functions, expected = self.survey()
        print("tune: profiling", flush=True)
        profile = self.profile(functions)
        print("tune: laying out", flush=True)
        tuned = self.bolt("tuned", f"--data={profile}", *LAYOUT)
        for row, before, after in zip(self.rows, expected, self.train(tuned)):
            if before != after:
                raise Failure(f"tuning changes the output of: tenon {shlex.join(row.words)}")
        return tuned


def replace(program: Path, source: Path) -> None:
    """A compile that is running keeps the old file."""
    copy = program.with_name(f".{program.name}.new")
    shutil.copy(source, copy)
    copy.replace(program)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, required=True, metavar="DIR", help="Tenon's build directory")
    parser.add_argument("--llvm", type=Path, required=True, metavar="DIR", help="where LLVM and BOLT are installed")
    args = parser.parse_args()
    build = args.build.resolve()
    program, stamp = build / "bin/tenon", build / "tuning/tuned.stamp"
    # A program finds lib/tenon only from a directory beside it.
    scratch = build / "tuning-scratch"
    stamp.unlink(missing_ok=True)
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        scratch.mkdir()
        jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))
        rows = read_training({"root": HERE.parent, "llvm": args.llvm / "include"})
        replace(program, Tuning(build, args.llvm, scratch, jobs, rows).tuned_program())
        stamp.touch()
    except (Failure, OSError) as failure:
        shutil.rmtree(scratch, ignore_errors=True)
        replace(program, build / "plain/tenon")
        print(f"tune: {failure}\ntune: {program} is not tuned. It works the same, but more slowly.", file=sys.stderr)
        return 1 if os.environ.get("CI") else 0
    shutil.rmtree(scratch)
    return 0


if __name__ == "__main__":
    sys.exit(main())
