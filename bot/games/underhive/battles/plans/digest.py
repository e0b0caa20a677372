"""A run of automatic turns as one post: the casualties, then each side's fighting, the worst first.

Movement is left to the picture, and misses and the like share one line for each side. If there is still too
much, the least important lines are dropped.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from bot.core.dispatch import case_of
from bot.games.underhive.battles.plans.clauses import (
    DECISIVE,
    DOWNED,
    HURT,
    MISS,
    MOVE,
    Clause,
    SharedVerb,
    clause_of,
)
from bot.games.underhive.context import View
from bot.store.posts import Card
from bot.ui.cards import RUST
from bot.ui.messages import Message, lines
from bot.ui.rendering import render_event
from bot.ui.text import count, listing, size, small
from rules.play import Event
from rules.underhive.battle.state import events
from rules.underhive.records import Fighter, Gang
from rules.underhive.wounds import Result

# The rest of the post holds the attack that set the run off, and who is next.
ROOM = 1150
LONGEST_HEADLINE = 250
# A run with more new rounds than this keeps only the blows that hurt.
MOST_ROUNDS_IN_FULL = 2
SIGNS = {DECISIVE: "⚠️ ", DOWNED: "💥 ", HURT: "🔸 ", MISS: small("")}
LEFT_OUT = {MISS: "small thing", HURT: "lesser blow", DOWNED: "heavy blow", DECISIVE: "event"}


class Line(NamedTuple):
    weight: int
    about: int | None
    gang: int | None
    text: str
    verb: SharedVerb | None = None


def _run_before(view: View) -> list[Event]:
    """Return the events that this digest stands for."""
    run: list[Event] = []
    for recorded in takewhile(lambda recorded: recorded is not view.recorded, view.ctx.events):
        if isinstance(recorded.event, events.Digest):
            run.clear()
        elif recorded.aside and recorded.audience is None:
            run.append(recorded.event)
    return run


def _gang_of(view: View, id: int | None) -> int | None:
    if fighter := view.ctx.find(Fighter, id):
        return fighter.gang
    return id if view.ctx.find(Gang, id) else None


def _continues(sentence: list[Clause], clause: Clause) -> bool:
    last = sentence[-1]
    if clause.appended:
        return last.appended or last.subject is not None
    return clause.subject is not None and clause.subject == last.subject


def _line(sentence: list[Clause], view: View) -> Line:
    first = sentence[0]
    parts = [clause.text for clause in sentence if clause.appended]
    if first.subject is not None:
        done = listing(it.text for it in sentence if not it.appended)
        parts.insert(0, f"{view.name(first.subject)} {done}")
    text = f"{'; '.join(parts)}." if parts else first.text
    text = text.replace("goes **Down** and goes **Out**", "goes **Down**, then **Out**")
    about = first.subject or first.about
    verb = first.verb if len({it.verb for it in sentence}) == 1 else None
    return Line(max(it.weight for it in sentence), about, _gang_of(view, about), text, verb)


def _with_shared_verbs(fighting: list[Line], view: View) -> list[Line]:
    """Fold each side's lines that share a verb into one, which comes last. Minor lines are not repeated."""
    by_gang: dict[int | None, dict[SharedVerb, set[int]]] = {}
    kept: list[Line] = []
    for each in fighting:
        if each.verb and each.about:
            by_gang.setdefault(each.gang, {}).setdefault(each.verb, set()).add(each.about)
        elif each.weight > MISS or each not in kept:
            kept.append(each)
    for gang, lists in by_gang.items():
        parts = (
            f"{view.names(sorted(ids))} {verb.many if len(ids) > 1 else verb.one}."
            for verb, ids in lists.items()
        )
        kept.append(Line(MISS, None, gang, " ".join(parts)))
    return kept


def _fighting(clauses: list[Clause], view: View) -> list[Line]:
    """Join what each fighter did in a row into one line."""
    sentences: list[list[Clause]] = []
    for clause in (each for each in clauses if each.weight > MOVE):
        if sentences and _continues(sentences[-1], clause):
            sentences[-1].append(clause)
        else:
            sentences.append([clause])
    return [_line(each, view) for each in sentences]


def _fallen(run: list[Event]) -> dict[int, Result]:
    """Return the latest result of each fighter who went Down or Out."""
    fallen: dict[int, Result] = {}
    for event in run:
        match event:
            case events.Struck() if event.result >= Result.DOWN:
                fallen[event.victim] = event.result
            case events.Fought() if event.result >= Result.DOWN:
                fallen[event.loser] = event.result
            case events.Recovered() if event.result != Result.DOWN:
                fallen[event.fighter] = event.result
            case events.Healed():
                fallen.pop(event.fighter, None)
            case events.PerilsStruck(row=1):
                fallen[event.psyker] = Result.OUT
            case events.Soaked() if event.soaking.outcome in ("unconscious", "out"):
                fallen[event.fighter] = Result.OUT
    return fallen


def _headline(run: list[Event], view: View) -> str:
    fallen = _fallen(run)
    groups = {
        label: ids
        for label, result in (("Out", Result.OUT), ("Down", Result.DOWN))
        if (ids := [id for id, it in fallen.items() if it == result])
    }
    named = " ".join(f"**{label}:** {view.names(ids)}." for label, ids in groups.items())
    if size(named) > LONGEST_HEADLINE:
        return " ".join(f"**{label}:** {count(len(ids), 'fighter')}." for label, ids in groups.items())
    attacks = [each for each in run if isinstance(each, events.Struck | events.Fought)]
    if named or not attacks:
        return named or "Nobody attacks."
    hits = sum(each.result > Result.MISS for each in attacks)
    return f"{count(len(attacks), 'attack')}, {count(hits, 'hit')}, and no new casualties."


def _by_side(shown: list[Line], movers: Counter[int | None], view: View) -> Iterator[str]:
    """Yield each side's lines, and then any that say a side has left the battle."""
    verdicts = [each for each in shown if each.weight == DECISIVE and each.gang and each.about == each.gang]
    shown = [each for each in shown if each not in verdicts]
    yield from (SIGNS[each.weight] + each.text for each in shown if each.gang is None)
    for gang in sorted(filter(None, {*(each.gang for each in shown), *movers})):
        yield f"__**{view.name(gang)}**__" + (f" · {movers[gang]} moved" if movers[gang] else "")
        yield from (SIGNS[each.weight] + each.text for each in shown if each.gang == gang)
    yield from (SIGNS[DECISIVE] + each.text for each in verdicts)


def _fitting(fighting: list[Line], room: int) -> list[Line]:
    """Return the weightiest lines that fit. Each fighter's stay together, so that cause precedes effect."""
    kept: list[int] = []
    worst: dict[int | None, int] = {}
    for at, line in sorted(enumerate(fighting), key=lambda pair: -pair[1].weight):
        if (room := room - size(SIGNS[line.weight] + line.text) - 1) < 0:
            break
        kept.append(at)
        worst.setdefault(line.about, len(worst))
    in_order = (fighting[at] for at in sorted(kept))
    return sorted(in_order, key=lambda line: (line.about is None, worst[line.about]))


@case_of(render_event)
def show_digest(event: events.Digest, view: View) -> str | Message:
    """Render the summary for a post. The log shows the events themselves instead."""
    if not view.live:
        return ""
    run = _run_before(view)
    clauses = [clause for each in run if (clause := clause_of(each, view))]
    movers = Counter(_gang_of(view, id) for id in {it.subject for it in clauses if it.weight == MOVE})
    rounds = [each.round for each in run if isinstance(each, events.RoundBegan)]
    headline, fighting = _headline(run, view), _with_shared_verbs(_fighting(clauses, view), view)
    if len(rounds) > MOST_ROUNDS_IN_FULL:
        fighting = [each for each in fighting if each.weight > MISS]
    shown = _fitting(fighting, ROOM - size(headline))
    skipped = Counter(each.weight for each in fighting) - Counter(each.weight for each in shown)
    left_out = listing(count(number, LEFT_OUT[weight]) for weight, number in skipped.items())
    later = (each.event for each in view.following() if each.scene == view.recorded.scene)
    ended = any(isinstance(each, events.BattleEnded) for each in later)
    text = lines(
        headline,
        _by_side(shown, movers, view),
        small(f"Not shown: {left_out}.") if skipped else "",
        f"**Round {rounds[-1]}**" if rounds and not ended else "",
    )
    news = (headline,) if any(each >= Result.DOWN for each in _fallen(run).values()) else ()
    return Message(text, card=Card(RUST, news=news, weight=1))
