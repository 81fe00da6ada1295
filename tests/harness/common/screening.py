"""Generated sources of one candidate a line, from which Clang picks the valid ones."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from common.toolchain import Failure, run


@dataclass(frozen=True)
class Candidate:
    """One line of source that exercises the thing called `name`."""

    name: str
    line: str


@dataclass(frozen=True)
class Source:
    """A file that is written again for each set of candidates."""

    path: Path
    preamble: str
    warnings: str = "-w"

    def write(self, candidates: Sequence[Candidate], ending: str = "") -> Path:
        lines = "".join(f"{candidate.line}\n" for candidate in candidates)
        self.path.write_text(f"{self.preamble}\n#line 1\n{lines}{ending}")
        return self.path

    def compile(self, command: Sequence[str], candidates: Sequence[Candidate]) -> subprocess.CompletedProcess[str]:
        quiet = [self.warnings, "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-crash-diagnostics"]
        return subprocess.run([*command, *quiet, self.write(candidates)], capture_output=True, text=True)

    def messages(self, output: str, candidates: Sequence[Candidate]) -> dict[Candidate, str]:
        found = re.findall(rf"^{re.escape(str(self.path))}:(\d+):\d+: error: (.*)", output, re.MULTILINE)
        return {candidates[int(line) - 1]: message for line, message in reversed(found)}

    def errors(self, command: Sequence[str], candidates: Sequence[Candidate]) -> dict[Candidate, str]:
        """The first error in each candidate that has one. Any other way of failing is a Failure."""
        return self.errors_in(self.compile(command, candidates), candidates)

    def errors_in(
        self, result: subprocess.CompletedProcess[str], candidates: Sequence[Candidate]
    ) -> dict[Candidate, str]:
        found = self.messages(result.stderr, candidates)
        if result.returncode != (1 if found else 0) or "Stack dump" in result.stderr:
            raise Failure(f"exit status {result.returncode} from {result.args[0]}:\n{result.stderr[-8000:]}")
        return found

    def accepted(self, oracle: Sequence[str], candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those that give no error. One on which Clang crashes is dropped too."""
        kept: list[Candidate] = []
        while True:
            result = self.compile(oracle, candidates)
            crashes = re.findall(rf"^\d+\.\t{re.escape(str(self.path))}:(\d+):", result.stderr, re.MULTILINE)
            if not crashes:
                rejected = self.errors_in(result, candidates)
                return kept + [each for each in candidates if each not in rejected]
            rejected, line = self.messages(result.stderr, candidates), int(crashes[-1])
            kept += [each for each in candidates[:line - 1] if each not in rejected]
            candidates = candidates[line:]

    def valid(self, oracle: Sequence[str], candidates: Sequence[Candidate]) -> list[Candidate]:
        return self.accepted([*oracle, "-fsyntax-only"], candidates)


def llvm_include_directory() -> Path:
    return Path(run(["llvm-config-22", "--includedir"]).decode().strip())
