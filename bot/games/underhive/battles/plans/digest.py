"""A summary of consecutive automatic turns in one post. The least important events are dropped first."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.battles.turns.views import dealt, means_name, suffered
from bot.games.underhive.context import View
from bot.ui.messages import lines
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import count, listing, size, small
from rules.play import Event, RecordedEvent
from rules.underhive.battle.field import squares
from rules.underhive.battle.state import events
from rules.underhive.wounds import Result

# The rest of the post holds the attack that set the run off, and who is next.
ROOM = 1250
# From least to most important.
MOVE, MISS, HURT, DOWNED, DECISIVE = range(5)
LEFT_OUT = {MOVE: "quiet turn", MISS: "miss", HURT: "lesser blow"}

_ROUND = re.compile(r"\*\*Round \d+\*\*")

_IMPORTANCE: dict[type, int] = {
    events.Moved: MOVE,
    events.Hid: MISS,
    events.Swam: MISS,
    events.Cast: HURT,
    events.Revealed: HURT,
    events.Dropped: HURT,
    events.Disarmed: HURT,
    events.Hurled: HURT,
    events.Healed: HURT,
    events.GasIgnited: HURT,
    events.Fell: DOWNED,
    events.Withdrew: DOWNED,
    events.PerilsStruck: DECISIVE,
    events.PlanFailed: DECISIVE,
    events.SideBeaten: DECISIVE,
    events.Handled: DOWNED,
    events.AlarmRaised: DECISIVE,
}


class Clause(NamedTuple):
    """Something that happened, as the end of a sentence about `subject`, or with none as a whole one.

    A `rider` is a condition, which is tacked on to the sentence before.
    """

    weight: int
    subject: int | None
    text: str
    rider: bool = False


def _briefly(event: events.Struck | events.Fought, victim: str) -> str:
    verb = "hits {} harmlessly" if event.result == Result.NO_WOUND else dealt(event).removesuffix(",")
    return verb.format(victim)


def _weight(event: events.Struck | events.Fought) -> int:
    result = event.result
    if event.was_down and result != Result.OUT:
        return MISS
    return DOWNED if result >= Result.DOWN else HURT if result >= Result.WOUNDED else MISS


def _fought(event: events.Fought, foe: str) -> str:
    verb = "charges" if event.charged else "fights"
    if event.result < Result.WOUNDED:
        return f"{verb} {foe}, with no harm done"
    if event.hits < 0:
        return f"{verb} {foe} but {suffered(event)}"
    if event.was_down and event.result != Result.OUT:
        return f"{verb} {foe}, who stays Down"
    return f"{_briefly(event, foe)} {'in a charge' if event.charged else 'hand to hand'}"


def _clause(event: Event, view: View) -> Clause | None:
    name, catalogue = view.name, view.ctx.catalogue
    match event:
        case events.RoundBegan():
            return Clause(DOWNED, None, f"**Round {event.round}**")
        case events.Automatic(by="clock"):
            return Clause(MOVE, event.fighter, "acts cautiously")
        case events.Went(how="walk" | "run" | "follow" | "crawl" | "bolt" | "stagger"):
            verb = "follows up" if event.how == "follow" else f"{event.how}s"
            return Clause(MOVE, event.fighter, f"{verb} to {squares.name(event.end)}")
        case events.Went() | events.Dropped(item=""):
            return None
        case events.DoorMoved():
            return Clause(MISS, event.fighter, "shuts a door" if event.shut else "opens a door")
        case events.Watching():
            return Clause(MOVE, event.fighter, "goes on overwatch")
        case events.OpenedFire():
            return Clause(MOVE, event.fighter, "fires from overwatch")
        case events.Struck(attacker=int(attacker)):
            return Clause(_weight(event), attacker, _briefly(event, name(event.victim)))
        case events.Struck():
            cause = means_name(view, event.means) or "the warp"
            return Clause(_weight(event), event.victim, f"{suffered(event)} ({cause})")
        case events.Scattered():
            return Clause(MISS, event.attacker, f"goes wide with the {means_name(view, event.means)}")
        case events.Fought():
            weight = max(HURT, _weight(event))
            return Clause(weight, event.attacker, _fought(event, name(event.defender)))
        case events.Marked(on=True):
            condition = f"{name(event.fighter)} is {words.called(catalogue.marks, event.mark)}"
            return Clause(MISS if event.mark == "pinned" else HURT, None, condition, rider=True)
        case events.Recovered(result=Result.FLESH_WOUND):
            return Clause(HURT, event.fighter, "gets up")
        case events.Recovered(result=Result.OUT):
            return Clause(DOWNED, event.fighter, "goes **Out**")
        case events.Jammed(how="jammed"):
            return Clause(HURT, event.fighter, "runs out of ammo")
        case events.Jammed(how="exploded"):
            weight = HURT
        case events.BottleTested():
            weight = MISS if event.passed else DECISIVE
        case events.Soaked() if event.soaking.outcome != "unharmed":
            weight = DOWNED if event.soaking.outcome in ("unconscious", "out") else HURT
        case _ if type(event) in _IMPORTANCE:
            weight = _IMPORTANCE[type(event)]
        case _:
            return None
    in_full = render_event(event, RenderContext(view.ctx, RecordedEvent(event), None, live=True))
    return Clause(weight, None, str(in_full).partition("\n")[0])


def _same_move(event: Event, then: Event) -> bool:
    return (
        isinstance(event, events.Went)
        and isinstance(then, events.Went)
        and (event.fighter, event.how) == (then.fighter, then.how)
    )


def _continues(sentence: list[Clause], clause: Clause) -> bool:
    last = sentence[-1]
    if clause.rider:
        return last.rider or last.subject is not None
    return clause.subject is not None and clause.subject == last.subject


def _sentences(run: list[RecordedEvent], view: View) -> list[tuple[int, str]]:
    """Join each fighter's beats into a line, with its weight."""
    went_on = {id(it) for it, then in pairwise(run) if _same_move(it.event, then.event)}
    sentences: list[list[Clause]] = []
    for clause in filter(
        None, (_clause(recorded.event, view) for recorded in run if id(recorded) not in went_on)
    ):
        if sentences and _continues(sentences[-1], clause):
            sentences[-1].append(clause)
        else:
            sentences.append([clause])
    return [(max(clause.weight for clause in each), _sentence_text(each, view)) for each in sentences]


def _sentence_text(sentence: list[Clause], view: View) -> str:
    first = sentence[0]
    parts = [clause.text for clause in sentence if clause.rider]
    if first.subject is not None:
        actions = listing(clause.text for clause in sentence if not clause.rider)
        parts.insert(0, f"{view.name(first.subject)} {actions}")
    return f"{'; '.join(parts)}." if parts else first.text


def _without_empty_rounds(shown: list[str]) -> Iterator[str]:
    """Drop the headings of empty rounds, except the last, which play has reached."""
    return (
        line
        for line, then in pairwise([*shown, ""])
        if not (_ROUND.fullmatch(line) and _ROUND.fullmatch(then))
    )


def _casualties(run: list[RecordedEvent], view: View) -> str:
    """List who went Down or Out, for a run of turns that is too long to describe."""
    fallen: dict[int, Result] = {}
    for event in (recorded.event for recorded in run):
        match event:
            case events.Struck() if event.result >= Result.DOWN:
                fallen[event.victim] = event.result
            case events.Fought() if event.result >= Result.DOWN:
                fallen[event.loser] = event.result
            case events.Recovered():
                fallen[event.fighter] = event.result
            case events.Healed():
                fallen.pop(event.fighter, None)
            case events.PerilsStruck(row=1):
                fallen[event.psyker] = Result.OUT
            case events.Soaked() if event.soaking.outcome in ("unconscious", "out"):
                fallen[event.fighter] = Result.OUT
    groups = {
        label: [id for id, it in fallen.items() if it == result]
        for label, result in (("Out", Result.OUT), ("Down", Result.DOWN))
    }
    named = lines(f"**{label}:** {view.names(ids)}." for label, ids in groups.items() if ids)
    if size(named) < ROOM * 3 // 4:
        return named
    return f"{len(groups['Out'])} go **Out**, and {len(groups['Down'])} **Down**."


def _run_before(view: View) -> list[RecordedEvent]:
    """Return the events that this digest stands for."""
    run: list[RecordedEvent] = []
    for recorded in takewhile(lambda recorded: recorded is not view.recorded, view.ctx.events):
        if isinstance(recorded.event, events.Digest):
            run.clear()
        elif recorded.aside:
            run.append(recorded)
    return run


def _fitted(sentences: list[tuple[int, str]], run: list[RecordedEvent], view: View) -> tuple[int, str]:
    """Return the least weight that there is room for, and the text."""
    for least in range(DECISIVE + 1):
        text = lines(_without_empty_rounds([it for weight, it in sentences if weight >= least]))
        if least < DECISIVE and size(text) <= ROOM:
            return least, text
    if size(text) > ROOM // 2:
        text = text[: ROOM // 2].rpartition("\n")[0]
    return DECISIVE, lines(_casualties(run, view), text)


@case_of(render_event)
def show_digest(event: events.Digest, view: View) -> str:
    """Render the summary for a post. The log shows the events themselves instead."""
    if not view.live:
        return ""
    run = _run_before(view)
    sentences = _sentences(run, view)
    least, text = _fitted(sentences, run, view)
    skipped = Counter(weight for weight, _ in sentences if weight < min(least, DOWNED))
    parts = [count(skipped[it], LEFT_OUT[it], "misses" if it == MISS else "") for it in sorted(skipped)]
    return lines(text, small((f"Not shown: {listing(parts)}. " if parts else "") + "Every die is in /log."))
