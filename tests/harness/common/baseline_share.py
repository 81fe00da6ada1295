"""Counts the objects that the baseline back end makes, so that falling back cannot pass for success."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from common.toolchain import Failure

LEAST_SHARE = 0.9
SUCCESS = "the baseline back end compiled this file"
REFUSAL = "the baseline one lacks "


def report_share(lines: list[str], least: float) -> None:
    if not lines:
        raise Failure("the baseline back end was never tried")
    refusals = Counter(line.partition(REFUSAL)[2] for line in lines if not line.endswith(SUCCESS))
    compiled = len(lines) - refusals.total()
    share = compiled / len(lines)
    print(f"the baseline back end compiled {compiled} of {len(lines)} objects ({share:.1%})", flush=True)
    if share < least:
        reasons = "".join(f"\n  {count} for {reason}" for reason, count in refusals.most_common(10))
        raise Failure(f"the baseline back end must compile {least:.0%}, and left to LLVM's:{reasons}")


@contextmanager
def counting_baseline(*, is_expected: bool = False, least: float = LEAST_SHARE) -> Iterator[None]:
    """Report on the compiles that are started within this. `is_expected` says that some are at -O0 for x86-64 Linux."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "baseline.log")
        log.touch()
        with patch.dict(os.environ, TENON_BASELINE_LOG=str(log)):
            yield
        lines = log.read_text(errors="replace").splitlines()
    if lines or is_expected:
        report_share(lines, least)
