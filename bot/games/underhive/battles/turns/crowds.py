"""One attack on many fighters, summed up by what became of them. The dice of each are left to the log."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bot.features.journal.views import dice_button
from bot.games.underhive import words
from bot.games.underhive.context import View
from bot.ui.dice_text import dice_rows
from bot.ui.messages import Button
from bot.ui.text import count, escape
from rules.play import RecordedEvent
from rules.underhive.battle.state import events
from rules.underhive.wounds import Result

# Fewer victims than this are each reported in full.
CROWD = 3
FELLED = {Result.OUT: "**Out:**", Result.DOWN: "**Down:**"}
STANDING = {
    Result.FLESH_WOUND: "**Flesh Wound:**",
    Result.WOUNDED: "**Wounded:**",
    Result.SAVED: "Saved:",
    Result.NO_WOUND: "Unhurt:",
    Result.MISS: "Missed:",
}
# What comes only once an attack is over.
_AFTERWARDS = (events.TurnCame, events.RoundBegan, events.Recovered, events.Digest, events.Fought)


@dataclass
class Crowd:
    """The blows of one attack, and the events that a summary of it stands for."""

    blows: list[events.Struck]
    covered: list[RecordedEvent] = field(default_factory=list)
    marks: dict[str, list[int]] = field(default_factory=dict)
    revealed: list[int] = field(default_factory=list)
    steady: list[int] = field(default_factory=list)


def crowd_of(first: events.Struck, later: Iterable[RecordedEvent]) -> Crowd | None:
    """Gather the attack that begins with `first`, if it has victims enough. A fall keeps its own line."""
    crowd = Crowd([first])
    for recorded in later:
        match event := recorded.event:
            case events.Struck() if (event.attacker, event.means) == (first.attacker, first.means):
                if any(each.victim == event.victim for each in crowd.blows):
                    break
                crowd.blows.append(event)
            case events.Struck() if event.attacker is not None:
                break
            case events.Marked(on=True) if event.fighter == crowd.blows[-1].victim:
                crowd.marks.setdefault(event.mark, []).append(event.fighter)
            case events.Revealed(by=None):
                crowd.revealed.append(event.fighter)
            case events.Tested(ordeal="nerve", passed=True):
                crowd.steady.append(event.fighter)
            case _ if isinstance(event, _AFTERWARDS):
                break
            case _:
                continue
        crowd.covered.append(recorded)
    return crowd if first.attacker is not None and len(crowd.blows) >= CROWD else None


def dice_buttons(view: View) -> list[Button]:
    """Return a Dice button if this request's posts leave dice out, in such a summary or in a digest."""
    posted = [each for each in view.ctx.events if each.audience is None and not each.aside]
    summarised = (
        crowd_of(each.event, posted[at + 1 :])
        for at, each in enumerate(posted)
        if isinstance(each.event, events.Struck)
    )
    return [dice_button(view.ctx)] if view.ctx.emitted(events.Digest) or any(summarised) else []


def _outcomes(blows: list[events.Struck], labels: dict[Result, str], view: View) -> Iterator[str]:
    for result, label in labels.items():
        if ids := [each.victim for each in blows if each.result == result]:
            yield f"{label} {view.names(ids)}."


def rows(crowd: Crowd, attacker: str, weapon: str, view: View) -> Iterator[str]:
    """Yield the casualties as the headline, then the rolls to hit, then everyone else."""
    view.dice_shown = True
    stay = [each for each in crowd.blows if each.was_down and each.result != Result.OUT and each.result]
    blows = [each for each in crowd.blows if each not in stay]
    hit = sum(each.result != Result.MISS for each in crowd.blows)
    opening = f"{attacker} hits {count(hit, 'fighter') if hit else 'nobody'} with {weapon}."
    yield " ".join((opening, *_outcomes(blows, FELLED, view)))
    rolls = (roll for each in (view.recorded, *crowd.covered) for roll in each.rolls)
    if aims := [roll for roll in rolls if roll.label.startswith("Hit")]:
        yield dice_rows(aims)
    yield from _outcomes(blows, STANDING, view)
    marks = view.ctx.catalogue.marks
    for key, ids in crowd.marks.items():
        effect = escape(marks[key].text) if key in marks else ""
        yield f"**{words.called(marks, key).capitalize()}:** {view.names(ids)}. {effect}".rstrip()
    others = {
        "Still Down": [each.victim for each in stay],
        "Out of hiding": crowd.revealed,
        "Standing firm": crowd.steady,
    }
    yield from (f"{label}: {view.names(dict.fromkeys(ids))}." for label, ids in others.items() if ids)
