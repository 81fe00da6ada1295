"""Writes a function for each call of an intrinsic, with constants that Clang accepts."""

import itertools
import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from common.screening import Candidate, Source
from common.toolchain import Failure

from intrinsic_checks.headers import Intrinsic

#: The bytes that each argument, and the result, has to itself. driver.c is told.
SLOT = 512
#: Some choice among these suits every intrinsic.
FIRST_CONSTANTS = (0, 4, 1)
CONSTANTS = (*range(14), 15, 16, 17, 21, 27, 31, 32, 33, 40, 63, 64, 65, 0x83, 0xB1, 0xE4, 0xFF)


@dataclass(frozen=True)
class Call:
    intrinsic: Intrinsic
    constants: tuple[int, ...]
    has_result: bool = False

    @property
    def function(self) -> str:
        return "_".join(("call", self.intrinsic.name, *map(str, self.constants)))

    def __str__(self) -> str:
        return f"{self.intrinsic.name}({', '.join(map(str, self.constants))})"

    @property
    def candidate(self) -> Candidate:
        """The function takes its arguments from the slots of `data`, after the one for its result."""
        constants = iter(self.constants)

        def argument(kind: str, slot: int) -> str:
            if kind == "#":
                return str(next(constants))
            place = f"(data + {SLOT * slot})"
            if kind.startswith("="):
                return kind[1:]
            return f"({kind}){place}" if kind.endswith("*") else f"*({kind} *){place}"

        arguments = [argument(each.type, slot) for slot, each in enumerate(self.intrinsic.parameters, 1)]
        body = f"{self.intrinsic.name}({', '.join(arguments)});"
        if self.has_result:
            body = f"__auto_type result = {body} *(__typeof__(result) *)data = result;"
        features = ",".join(sorted(self.intrinsic.features))
        target = f'__attribute__((target("{features}"))) ' if features else ""
        return Candidate(self.intrinsic.name, f"{target}void {self.function}(char *data) {{ {body} }}")


@dataclass(frozen=True)
class CallFinder:
    source: Source
    clang: Sequence[str]
    #: A pattern for the calls to leave out.
    unwanted: str

    def valid_among(self, calls: Iterable[Call]) -> list[Call]:
        # An error within a macro is reported where it is used, so this drops the constants that are out of range.
        by_candidate = {call.candidate: call for call in calls if not re.fullmatch(self.unwanted, str(call))}
        return [by_candidate[each] for each in self.source.valid(self.clang, list(by_candidate))]

    def first_calls(self, intrinsics: Sequence[Intrinsic]) -> list[Call]:
        """One valid call of each intrinsic."""
        guesses = (
            Call(each, constants)
            for each in intrinsics
            if all(parameter.type for parameter in each.parameters)
            for constants in itertools.product(*(FIRST_CONSTANTS for one in each.parameters if one.type == "#"))
        )
        first = {call.intrinsic: call for call in reversed(self.valid_among(guesses))}
        if missed := [each.name for each in intrinsics if each not in first]:
            raise Failure(f"no valid call was made of: {' '.join(missed)}")
        with_results = self.valid_among(replace(call, has_result=True) for call in first.values())
        first |= {call.intrinsic: call for call in with_results}
        return [first[each] for each in intrinsics]

    def calls_of(self, intrinsics: Sequence[Intrinsic], sample: int | None, seed: int) -> list[Call]:
        """The first calls, and those that differ from them in one constant: all, or `sample` for each intrinsic."""
        calls = self.first_calls(intrinsics)
        varied = self.valid_among(
            replace(call, constants=(*call.constants[:place], constant, *call.constants[place + 1:]))
            for call in calls
            for place, present in enumerate(call.constants)
            for constant in CONSTANTS
            if constant != present
        )
        for name, group in itertools.groupby(varied, lambda call: call.intrinsic.name):
            choices = list(group)
            calls += random.Random(f"{seed} {name}").sample(choices, min(len(choices), sample or len(choices)))
        return calls
