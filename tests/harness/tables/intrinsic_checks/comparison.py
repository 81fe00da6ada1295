"""Compares what Tenon and Clang make of a batch of calls: the optimised machine code, and the results."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from common.screening import Source
from common.toolchain import Compiler, run

from intrinsic_checks.architecture import Architecture
from intrinsic_checks.calls import SLOT, Call
from intrinsic_checks.headers import Parameter, includes_of

DRIVER = Path(__file__).with_name("driver.c")
COMMENT = re.compile(r"\s*(?:(?<!\S)# |//).*")
#: What says nothing of the instructions, and the numbers that labels take from their function's place in the file.
INCIDENTAL = re.compile(r"^\s*\.(file|text|type|size|section|globl|p2align|cfi_|seh_|def|scl|endef).*\n", re.MULTILINE)
LABEL_NUMBER = re.compile(r"(?<=LCPI)\d+|(?<=LBB)\d+|(?<=Lfunc_end)\d+|(?<=Ltmp)\d+|(?<=\$pb)\d+|(?<=L)\d+(?=\$pb)")


def matches(patterns: Mapping[str, str], text: str) -> bool:
    return any(re.fullmatch(pattern, text) for pattern in patterns.values())


def functions_of(assembly: Path) -> dict[str, list[str]]:
    """The lines of each call's function, with its constants."""
    functions = {}
    for text in assembly.read_text().split("-- End function"):
        if name := re.search(r"^_?(call_\w+):", text, re.MULTILINE):
            plain = LABEL_NUMBER.sub("", INCIDENTAL.sub("", COMMENT.sub("", text[text.index("-- Begin function"):])))
            functions[name[1]] = [line for line in plain.splitlines()[1:] if line.strip(" \t#")]
    return functions


@dataclass(frozen=True)
class Comparison:
    architecture: Architecture
    clang: Compiler
    tenon: Compiler
    flags: tuple[str, ...]

    def deviates(self, call: Call) -> bool:
        return matches(self.architecture.deviations, str(call))

    def can_run(self, call: Call) -> bool:
        is_barred = matches(self.architecture.not_run, call.intrinsic.name)
        return not is_barred and all(map(self.architecture.has_feature, call.intrinsic.features))

    def filling_of(self, call: Call, parameter: Parameter) -> str:
        if re.fullmatch(self.architecture.indices, f"{call.intrinsic.name} {parameter.name}"):
            return "x"
        kind = re.sub(r"\s*\bconst\b\s*| __attribute__.*", "", parameter.type)
        reals = (letter for letter, types in self.architecture.real_types.items() if re.fullmatch(types, kind))
        return next(reals, "m" if kind.endswith("*") else "i")

    def build_driver(self, calls: Sequence[Call], directory: Path) -> Path:
        rows = [
            f'CALL({call.function}, "{"".join(self.filling_of(call, each) for each in call.intrinsic.parameters)}")\n'
            for call in calls
        ]
        (directory / "calls.inc").write_text("".join(rows))
        run([*self.clang.cc, "-O1", f"-DSLOT={SLOT}", f"-I{directory}", "-c", DRIVER, "-o", directory / "driver.o"])
        return directory / "driver.o"

    def compile_with_both(self, calls: Sequence[Call], directory: Path, *flags: str) -> list[Path]:
        """Clang's output, and then Tenon's."""
        source = Source(directory / "calls.c", includes_of(self.architecture)).write([each.candidate for each in calls])
        common = [*self.flags, *flags, "-w", "-fno-crash-diagnostics", "-fno-strict-aliasing"]
        outputs = {compiler: directory / f"{compiler.name}.o" for compiler in (self.clang, self.tenon)}
        for compiler, output in outputs.items():
            run([*compiler.cc, *common, source, "-o", output])
        return list(outputs.values())

    def different_results(self, calls: Sequence[Call], directory: Path, level: str) -> list[str]:
        runnable = [call for call in calls if self.can_run(call)]
        driver = self.build_driver(runnable, directory)
        digests = []
        for code in self.compile_with_both(calls, directory, level, "-c"):
            run([*self.clang.cc, code, driver, "-lm", "-o", code.with_suffix(".exe")])
            digests.append(run([*self.clang.launcher, code.with_suffix(".exe")]).splitlines())
        triples = zip(runnable, *digests, strict=True)
        return [f"{call}: at {level} the results differ" for call, wanted, got in triples if wanted != got]

    def different_code(self, calls: Sequence[Call], directory: Path) -> dict[Call, str]:
        expected, actual = map(functions_of, self.compile_with_both(calls, directory, "-O2", "-S", "-fverbose-asm"))
        return {
            call: "\n".join(difflib.unified_diff(wanted, got, "Clang", "Tenon", lineterm=""))
            for call in calls
            if (wanted := expected[call.function]) != (got := actual[call.function])
        }

    def faults_in(self, calls: Sequence[Call], directory: Path) -> list[str]:
        differences = self.different_code(calls, directory)
        faults = [
            f"{call}: the machine code differs\n{difference}"
            for call, difference in differences.items()
            if not self.deviates(call)
        ]
        # The same code would give the same results.
        faults += self.different_results(list(differences), directory, "-O2")
        return faults + self.different_results(calls, directory, "-O0")
