"""Generated sources of one candidate a line, from which Clang picks the valid ones."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from toolchain import Failure, run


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

    def write(self, candidates: Sequence[Candidate], ending: str = "") -> Path:
        lines = "".join(f"{candidate.line}\n" for candidate in candidates)
        self.path.write_text(f"{self.preamble}\n#line 1\n{lines}{ending}")
        return self.path

    def errors(self, command: Sequence[str], candidates: Sequence[Candidate]) -> dict[Candidate, str]:
        """The first error in each candidate that has one. Any other way of failing is a Failure."""
        words = [*command, "-w", "-ferror-limit=0", "-fno-caret-diagnostics", str(self.write(candidates))]
        result = subprocess.run(words, capture_output=True, text=True)
        pattern = rf"^{re.escape(str(self.path))}:(\d+):\d+: error: (.*)"
        found = re.findall(pattern, result.stderr, re.MULTILINE)
        if result.returncode != (1 if found else 0) or "Stack dump" in result.stderr:
            raise Failure(f"exit status {result.returncode} from {words[0]}:\n{result.stderr[-8000:]}")
        return {candidates[int(line) - 1]: message for line, message in reversed(found)}

    def valid(self, command: Sequence[str], candidates: Sequence[Candidate]) -> list[Candidate]:
        rejected = self.errors([*command, "-fsyntax-only"], candidates)
        return [candidate for candidate in candidates if candidate not in rejected]


def llvm_include_directory() -> Path:
    return Path(run(["llvm-config-22", "--includedir"]).decode().strip())
