"""Check the answers of `tenon xref` against the comments of a source file.

A comment `// refs NAME, defs OTHER` says that this line is among the results of each query. No other line may be.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

tenon, database, source = sys.argv[1:]
expected: dict[str, set[int]] = defaultdict(set)
for number, line in enumerate(Path(source).read_text().splitlines(), 1):
    if comment := re.search(r"// ((?:refs|defs|decls|callers|derived|overrides|unreferenced)\b.*)", line):
        for query in comment[1].split(", "):
            expected[query].add(number)
assert expected, "no query is named"

faults = []
for query, lines in expected.items():
    command = [tenon, "xref", "--db", database, "--json", *query.split(" ", 1)]
    found = {match["line"] for match in json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["matches"]}
    if found != lines:
        faults.append(f"{query}: lines {sorted(found)}, not {sorted(lines)}")
sys.exit("\n".join(faults) or 0)
