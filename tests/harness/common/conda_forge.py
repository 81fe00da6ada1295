"""The optional packages that runtime/windows/fetch-packages installs, and what goes without them."""

import os
from pathlib import Path

from common.toolchain import ROOT, run

DATA = Path(os.fsdecode(run([ROOT / "runtime/windows/data-directory"])).removesuffix("\n"))

# CI leaves nothing out: there, a test whose package is missing runs, and fails.
AVAILABLE = bool(os.environ.get("CI")) or (DATA / "windows").is_dir()


def leaves_out(what: str) -> bool:
    """Return whether tests that need the packages are left out, and if so say so."""
    if not AVAILABLE:
        print(f"Left out: {what}. Put micromamba on PATH and run make to include it.", flush=True)
    return not AVAILABLE
