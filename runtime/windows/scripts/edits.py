"""Changes to the sysroot's copies of other people's headers."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

# It gives every byte back as it was.
ENCODING = "latin-1"


class Edit(NamedTuple):
    """Replaces each match of a pattern, in which ^ and $ are the ends of a line."""

    header: str
    pattern: str
    replacement: str


def apply_edits(directory: Path, edits: Iterable[Edit]) -> None:
    for edit in edits:
        path = directory / edit.header
        text, count = re.subn(edit.pattern, edit.replacement, path.read_text(ENCODING), flags=re.MULTILINE)
        if not count:
            raise SystemExit(f"{path} is of a version that Tenon does not know: it lacks {edit.pattern}")
        path.write_text(text, ENCODING)
