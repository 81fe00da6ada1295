"""How the two tools did on one set of changes, and the table of those scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

TIME_GOAL = 0.5


@dataclass
class Tally:
    """One tool's."""

    breaks: int = 0
    false_alarms: int = 0
    seconds: float = 0


@dataclass
class Score:
    name: str
    tenon: Tally = field(default_factory=Tally)
    #: Its time includes building both sides.
    abidiff: Tally = field(default_factory=Tally)
    #: Breaks that abidiff finds and Tenon does not.
    missed: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def time_ratio(self) -> float:
        return self.tenon.seconds / self.abidiff.seconds


def table(scores: Sequence[Score]) -> str:
    pair = f"{'Tenon':>8}{'abidiff':>8}"
    lines = [
        f"{'':12}{'breaks found':>16}{'':8}{'false alarms':>16}{'CPU seconds':>16}",
        f"{'':12}{pair}{'missed':>8}{pair}{pair}{'ratio':>8}",
    ]
    for score in scores:
        ours, theirs = score.tenon, score.abidiff
        counts = (ours.breaks, theirs.breaks, score.missed, ours.false_alarms, theirs.false_alarms)
        times = f"{ours.seconds:8.2f}{theirs.seconds:8.2f}{score.time_ratio:8.3f}"
        lines.append(f"{score.name:12}{''.join(f'{count:8}' for count in counts)}{times}")
    return "\n".join(lines)


def shortfalls(group: str, scores: Sequence[Score]) -> list[str]:
    """Each score must meet the goals for breaks and time. False alarms are added up over the group."""
    found = [f"{score.name}: {score.missed} of abidiff's breaks missed" for score in scores if score.missed]
    found += [f"{each.name}: {each.time_ratio:.2f} of the time" for each in scores if each.time_ratio >= TIME_GOAL]
    ours = sum(score.tenon.false_alarms for score in scores)
    theirs = sum(score.abidiff.false_alarms for score in scores)
    if ours and ours >= theirs:
        found.append(f"{group}: {ours} false alarms, to abidiff's {theirs}")
    return found
