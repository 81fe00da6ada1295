"""Runs the kinds of suite that several packages have, and reads what they report."""

import re
from collections.abc import Iterable

from package_recipes.trial import SECONDS_FOR_A_TEST, Tests, Trial


def gather(verdicts: Iterable[tuple[str, bool]]) -> Tests:
    """Tests that share a name pass only together."""
    tests: Tests = {}
    for name, passed in verdicts:
        tests[name] = passed and tests.get(name, True)
    return tests


def googletest_cases(program: str, printed: str) -> Tests:
    """A case that started and never ended has failed."""
    lines = re.findall(r"\[ +(RUN|OK|FAILED|SKIPPED) +\] (\S+\.[^\s,]+)", printed)
    verdicts = {name: verdict for verdict, name in lines}
    return {f"{program}/{name}": verdict == "OK" for name, verdict in verdicts.items() if verdict != "SKIPPED"}


def ctest(trial: Trial, **variables: str) -> Tests:
    """Each test of the folder obj, and each case of those that use GoogleTest."""
    command = ["ctest", f"-j{trial.jobs}", "--verbose", f"--timeout={SECONDS_FOR_A_TEST}"]
    printed = trial.output(command, "obj", **variables)
    lines: dict[str, list[str]] = {}
    for number, line in re.findall(r"(?m)^(\d+): (.*)", printed):
        lines.setdefault(number, []).append(line)
    tests: Tests = {}
    for number, name, verdict in re.findall(r"(?m)^ *\d+/\d+ Test +#(\d+): (.+?) \.*[ *]+(\w+).* sec$", printed):
        if verdict != "Skipped":
            cases = googletest_cases(name, "\n".join(lines.get(number, [])))
            tests |= {name: verdict == "Passed"} | (cases if len(cases) > 1 else {})
    return tests


def automake(trial: Trial, directory: str = ".") -> Tests:
    printed = trial.output(["make", f"-j{trial.jobs}", "--keep-going", "check"], directory)
    verdicts = re.findall(r"(?m)^(PASS|XFAIL|FAIL|XPASS|ERROR): (\S+)", printed)
    return gather((name, verdict in ("PASS", "XFAIL")) for verdict, name in verdicts)


def prove(printed: str) -> Tests:
    """The line that Perl's TAP harness prints for each script."""
    verdicts = re.findall(r"(?m)^(\S+) \.{2,} ?(.*)", printed)
    last = dict(verdicts)
    return {name: verdict.startswith("ok") for name, verdict in last.items() if not verdict.startswith("skipped")}
