"""One event of a run of automatic turns, cut down to a few words for its digest."""

from typing import NamedTuple

from bot.games.underhive import words
from bot.games.underhive.battles.turns.views import dealt, means_name, stays_down, suffered
from bot.games.underhive.context import View
from bot.ui.rendering import RenderContext
from rules.play import Event, RecordedEvent
from rules.underhive.battle.state import events
from rules.underhive.wounds import Result

# From least to most important.
MOVE, MISS, HURT, DOWNED, DECISIVE = range(5)

_HARMLESS = {Result.NO_WOUND: "hits {} harmlessly", Result.SAVED: "hits {} (saved)"}

_IMPORTANCE: dict[type, int] = {
    events.Swam: MISS,
    events.Cast: HURT,
    events.Dropped: HURT,
    events.Disarmed: HURT,
    events.Hurled: HURT,
    events.Healed: HURT,
    events.GasIgnited: HURT,
    events.Fell: DOWNED,
    events.Withdrew: DOWNED,
    events.PerilsStruck: DECISIVE,
    events.SideBeaten: DECISIVE,
    events.ObjectiveHandled: DOWNED,
    events.AlarmRaised: DECISIVE,
}


class SharedVerb(NamedTuple):
    """A verb that a list of fighters can share."""

    one: str
    many: str


MISSED, HID = SharedVerb("misses", "miss"), SharedVerb("hides", "hide")
GOT_UP, NOTICED = SharedVerb("gets up", "get up"), SharedVerb("is noticed", "are noticed")
WATCHING = SharedVerb("goes on overwatch", "go on overwatch")


class Clause(NamedTuple):
    """What `subject` did, as in "misses Grub". With no subject, it is a whole sentence `about` someone.

    An `appended` clause is a condition that joins the sentence before it. A fighter whose clauses all have
    the same `verb` is listed with others, as in "Vex and Skiv miss".
    """

    weight: int
    subject: int | None
    text: str
    appended: bool = False
    about: int | None = None
    verb: SharedVerb | None = None


def _briefly(event: events.Struck | events.Fought, victim: str) -> str:
    """Word a blow with no trailing clause about the victim, who would seem to do what follows."""
    if stays_down(event):
        return f"hits {victim} (still Down)"
    return _HARMLESS.get(event.result, dealt(event)).format(victim)


def _weight(event: events.Struck | events.Fought) -> int:
    result = event.result
    if event.was_down and result != Result.OUT:
        return MISS
    return DOWNED if result >= Result.DOWN else HURT if result >= Result.WOUNDED else MISS


def _fought(event: events.Fought, foe: str) -> str:
    verb = "charges" if event.charged else "fights"
    if event.result < Result.WOUNDED:
        return f"{verb} {foe} to no effect"
    if event.hits < 0:
        return f"{verb} {foe} but {suffered(event)}"
    if stays_down(event):
        return f"{verb} {foe} (still Down)"
    return f"{_briefly(event, foe)} {'in a charge' if event.charged else 'hand to hand'}"


def clause_of(event: Event, view: View) -> Clause | None:
    name, catalogue = view.name, view.ctx.catalogue
    match event:
        case events.Went(how="walk" | "run" | "follow" | "crawl" | "bolt" | "stagger"):
            return Clause(MOVE, event.fighter, "")
        case events.Moved() | events.DoorMoved():
            return Clause(MOVE, event.fighter, "")
        case events.Went() | events.Dropped(item=""):
            return None
        case events.Hid():
            return Clause(MISS, event.fighter, HID.one, verb=HID)
        case events.Revealed() if event.by:
            return Clause(MISS, event.fighter, NOTICED.one, verb=NOTICED)
        case events.Watching():
            return Clause(MISS, event.fighter, WATCHING.one, verb=WATCHING)
        case events.OpenedFire():
            return Clause(MISS, event.fighter, "fires from overwatch")
        case events.Struck(attacker=int(attacker), result=Result.MISS):
            return Clause(MISS, attacker, f"misses {name(event.victim)}", verb=MISSED)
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
            return Clause(MISS if event.mark == "pinned" else HURT, None, condition, appended=True)
        case events.Recovered(result=Result.FLESH_WOUND):
            return Clause(HURT, event.fighter, GOT_UP.one, verb=GOT_UP)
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
    own_view = RenderContext(view.ctx, RecordedEvent(event), None, live=True)
    line = own_view.message().text.partition("\n")[0]
    return Clause(weight, None, line, about=own_view.subject(line))
