#!/usr/bin/env python3
"""Check that each flag changes the attributes of definitions, declarations and calls as it does with Clang.

The flags are all those of Clang's front end, and those of the driver that tests/tables/flag_attributes.toml lists.
That file also says which attributes may differ, and why.
"""

import fnmatch
import re
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from clang_tables import TO_IR, FrontEnd, Program, attempt, option_flags
from common.command_line import exit_with, make_parser, positive
from common.toolchain import ROOT, TRIPLES, Build, Failure, verify_ir

PROGRAM = Program(str(ROOT / "tests/programs/attribute_carriers.cpp"), "-std=c++20")
TABLE = tomllib.loads((ROOT / "tests/tables/flag_attributes.toml").read_text())
# What Clang calls the helpers that Tenon names otherwise.
OUR_NAMES = {"__clang_call_terminate": "__tenon_terminate"}

NAME = r'@(?:"([^"]+)"|([\w.$]+))'
ATTRIBUTE = r'"[^"]*"(?:="[^"]*")?|\w+(?:\([^)]*\))?'
VALUE_ATTRIBUTE = r"\b(?:noundef|nonnull|noalias|dereferenceable_or_null|dereferenceable|nofpclass\([^)]*\))"


@dataclass(frozen=True, order=True)
class Carrier:
    """A definition, a declaration, or a function's calls of one callee."""

    kind: str
    name: str


Attributes = dict[Carrier, set[str]]


def attributes_in(ir: str) -> Attributes:
    # Clang turns off AArch64's versions of functions for want of a library, which Tenon does not need.
    ir = ir.replace(",-fmv", "")
    groups = dict(re.findall(r"^attributes #(\d+) = \{(.*)\}", ir, re.MULTILINE))
    found: Attributes = defaultdict(set)
    function = ""
    for line in ir.splitlines():
        if head := re.match(rf"(define|declare) .*?{NAME}\(", line):
            function = head[2] or head[3]
            function = OUR_NAMES.get(function, function)
            carrier = Carrier(head[1], function)
        elif call := re.match(rf"  (?:\S+ = )?(?:\w*tail )?(?:call|invoke) .*?(?:{NAME}|%[\w.]+)\(", line):
            carrier = Carrier("call", f"{call[1] or call[2] or 'a pointer'} in {function}")
        else:
            continue
        if not carrier.name.startswith("llvm."):
            group = re.search(r"\)(?: \w+)* #(\d+)", line)
            found[carrier] |= {*re.findall(ATTRIBUTE, groups[group[1]] if group else "")}
            found[carrier] |= {*re.findall(VALUE_ATTRIBUTE, line)}
    return found


def changes(plain: Attributes, flagged: Attributes, carrier: Carrier) -> set[str]:
    """Each attribute that the flag adds, with +, and each that it takes away altogether, with -."""
    kept = {attribute.split("=")[0] for attribute in flagged[carrier]}
    return {f"+{each}" for each in flagged[carrier] - plain[carrier]} | {
        f"-{each}" for each in plain[carrier] if each.split("=")[0] not in kept
    }


def may_differ(carrier: Carrier, attribute: str) -> bool:
    name = re.split("[=(]", attribute)[0].strip('"')
    if carrier.kind != "define" and name in TABLE["bodies"]["attributes"].split():
        return True
    patterns = " ".join(TABLE["may-differ"].values()).split()
    return any(fnmatch.fnmatchcase(f"{carrier.kind}:{name}:{carrier.name}", pattern) for pattern in patterns)


def differences(clang: tuple[Attributes, Attributes], tenon: tuple[Attributes, Attributes]) -> Iterator[str]:
    """Each compiler's attributes are given without the flag and with it. Only the end of a change counts."""
    carriers = set.intersection(*(set(each) for each in (*clang, *tenon)))
    if len(carriers) < 20:
        yield f"only {len(carriers)} definitions, declarations and calls could be matched"
    wrong = defaultdict(list)
    for carrier in sorted(carriers):
        for change in changes(*clang, carrier) | changes(*tenon, carrier):
            attribute = change[1:]
            theirs, ours = attribute in clang[1][carrier], attribute in tenon[1][carrier]
            if theirs != ours and not may_differ(carrier, attribute):
                wrong[f"{'Tenon' if ours else 'Clang'} alone has {attribute} on {carrier.kind}"].append(carrier.name)
    for what, names in wrong.items():
        yield f"{what}: {', '.join(names[:4])}"


def check_driver_flags(build: Build, target: str) -> Iterator[str]:
    def compile_with(driver: Sequence[str], flags: str) -> Attributes:
        result = attempt([*driver, *PROGRAM.words, *TO_IR, *flags.split()])
        if result.returncode != 0:
            raise Failure(f"{driver[0]} {flags} fails for {target}\n{result.stderr}")
        return attributes_in(result.stdout)

    drivers = build.clang(target).cxx, build.tenon(target).cxx
    plain = [compile_with(driver, "") for driver in drivers]
    for group, lines in TABLE["driver"].items():
        for flags in lines.strip().splitlines() if fnmatch.filter([target], group) else ():
            flagged = [compile_with(driver, flags) for driver in drivers]
            for problem in differences(*zip(plain, flagged)):
                yield f"{target}: {flags.strip()}: {problem}"


def check_front_end_flags(build: Build, target: str, jobs: int) -> Iterator[str]:
    front_ends = FrontEnd(build.clang(target).cxx, PROGRAM), FrontEnd(build.tenon(target).cxx, PROGRAM)
    plain = [attributes_in(each.plain) for each in front_ends]
    left_out = " ".join(TABLE["not-compared"].values()).split()

    def problems_with(flag: tuple[str, ...]) -> list[str] | None:
        ours = front_ends[1].compile(flag, directory)
        if ours.returncode != 0 or (theirs := front_ends[0].compile(flag, directory)).returncode != 0:
            return None
        flagged = attributes_in(theirs.stdout), attributes_in(ours.stdout)
        return [f"{target}: {' '.join(flag)}: {problem}" for problem in differences(*zip(plain, flagged))]

    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(problems_with, [flag for field, flag in option_flags() if field not in left_out]))
    compared = [problems for problems in results if problems is not None]
    print(f"{target}: {len(compared)} flags of the front end compared; the other {results.count(None)} are refused")
    if len(compared) < len(results) // 3:
        yield f"{target}: too few flags could be compared"
    yield from (problem for problems in compared for problem in problems)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--jobs", type=positive, default=1)
    parser.add_argument("--quick", action="store_true", help="try the front end's flags for x86-64 Linux alone")
    args = parser.parse_args()
    verify_ir()
    problems = [problem for target in TRIPLES for problem in check_driver_flags(args.build, target)]
    for target in ["linux"] if args.quick else TRIPLES:
        problems += check_front_end_flags(args.build, target, args.jobs)
    if problems:
        raise Failure("\n".join(problems))


if __name__ == "__main__":
    exit_with(main)
