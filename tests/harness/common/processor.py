"""The processor that runs the tests."""

import functools
import re
import subprocess


@functools.cache
def native_features() -> frozenset[str]:
    jobs = subprocess.run(["clang-22", "-###", "-march=native", "-c", "-x", "c", "-"], capture_output=True, text=True)
    return frozenset(re.findall(r'"-target-feature" "\+(.*?)"', jobs.stderr))
