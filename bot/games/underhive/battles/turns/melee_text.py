"""How the two scores of a round of hand-to-hand combat add up."""

from collections.abc import Iterator, Sequence

from bot.games.underhive.context import View
from bot.ui.dice_text import mark
from rules.dice import Roll
from rules.underhive.battle.state import events

LABELS = ("Attack", "Defence")


def is_swing(roll: Roll) -> bool:
    return roll.label.partition(" ")[0] in LABELS


def _faces(rolls: Sequence[Roll], label: str) -> str:
    """Return a fighter's dice, as in "6, 2; parried, then 3"."""
    steps = {label: "", f"{label} re-roll": "again ", f"{label} parried": "parried, then "}
    own = [each for each in rolls if each.label in steps]
    faces = "; ".join(steps[each.label] + ", ".join(map(str, each.faces)) for each in own)
    return f"{faces}, kept" if any(each.kept for each in own) else faces


def score_rows(event: events.Fought, view: View) -> Iterator[str]:
    """Yield each fighter's total, and under it the parts that it is made of."""
    assert event.swings
    fighters = event.attacker, event.defender
    totals = [event.swings[at] + event.scores[at] + event.fumbles[1 - at] for at in (0, 1)]
    for at, id in enumerate(fighters):
        won = event.winner == id if event.hits else None
        tie = ", and wins the tie" if won and totals[0] == totals[1] else ""
        faces, bonus = _faces(view.recorded.rolls, LABELS[at]), event.fumbles[1 - at]
        working = "" if faces == str(event.swings[at]) else f" ({faces})"
        parts = [f"dice {event.swings[at]}{working}"] if faces else []
        parts.append(f"WS and bonuses {event.scores[at]}")
        if bonus:
            parts.append(f"{bonus} for {view.name(fighters[1 - at])}'s fumbles")
        yield f"{mark(won)} {view.name(id)} **{totals[at]}**{tie}: {' + '.join(parts)}"
