"""Scores the tools on two releases of a real library, one declaration at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from abi_comparison.interface import Interface
from abi_comparison.names import plain_name, scope_of, type_key
from abi_comparison.releases import NEW_RELEASE, OLD_RELEASE, Project
from abi_comparison.score import Score, Tally
from abi_comparison.tools import Alarm, Tenon, abidiff, abidiff_alarms
from common.timing import Stopwatch


@dataclass(frozen=True)
class Referee:
    """Judges the alarms of both tools alike. One is true unless there is a reason to call it false."""

    old: Interface
    new: Interface

    def why_false(self, alarm: Alarm) -> str | None:
        if self.old.declares(alarm):
            return self.old.why_unneeded(alarm)
        return None if self.new.declares(alarm) else "not in the headers"

    def subject(self, alarm: Alarm) -> tuple[str, ...]:
        """The function, variable or type. A field or an enumerator stands for the type that holds it."""
        name = plain_name(alarm.name)
        if name in self.old.function_names | self.new.function_names:
            return (name,)
        holder = scope_of(alarm.name)
        is_member = name in self.old.member_names | self.new.member_names
        return type_key(holder if is_member and holder else alarm.name)

    def agree(self, one: Alarm, other: Alarm) -> bool:
        if one.symbol and other.symbol:
            return one.symbol == other.symbol
        return self.subject(one) == self.subject(other)

    def is_among(self, alarm: Alarm, others: Sequence[Alarm]) -> bool:
        return any(self.agree(alarm, other) for other in others)

    def distinct(self, alarms: Sequence[Alarm]) -> list[Alarm]:
        return [alarm for index, alarm in enumerate(alarms) if not self.is_among(alarm, alarms[:index])]

    def true_alarms(self, tool: str, alarms: Sequence[Alarm], tally: Tally, remarks: list[str]) -> list[Alarm]:
        true = []
        for alarm in self.distinct(alarms):
            if reason := self.why_false(alarm):
                tally.false_alarms += 1
                remarks.append(f"false alarm of {tool} ({reason}): {alarm}")
            else:
                tally.breaks += 1
                true.append(alarm)
        return true


def score_releases(project: Project, tenon: Tenon, directory: Path) -> Score:
    building = Stopwatch()
    old, new = (project.build(release, directory, building) for release in (OLD_RELEASE, NEW_RELEASE))
    ours, theirs = tenon.compare(old, new), abidiff(old, new)
    score = Score(project.package, Tally(seconds=ours.seconds), Tally(seconds=building.seconds + theirs.seconds))
    referee = Referee(Interface(old, project.namespace), Interface(new, project.namespace))
    their_breaks = referee.true_alarms("abidiff", abidiff_alarms(theirs), score.abidiff, score.remarks)
    # A leaf report leaves out what a change merely reaches, so Tenon's consequences count only where abidiff has them.
    counted = [alarm for alarm in ours.alarms if not alarm.is_consequence or referee.is_among(alarm, their_breaks)]
    our_breaks = referee.true_alarms("Tenon", counted, score.tenon, score.remarks)
    missed = [alarm for alarm in their_breaks if not referee.is_among(alarm, our_breaks)]
    score.missed = len(missed)
    score.remarks += [f"missed by Tenon ({alarm.message}): {alarm}" for alarm in missed]
    score.remarks += [
        f"from Tenon alone: {alarm}: {alarm.message}"
        for alarm in our_breaks
        if not referee.is_among(alarm, their_breaks)
    ]
    return score
