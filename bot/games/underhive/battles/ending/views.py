"""A battle's result as one post: its best fighter, then each gang's casualties and experience."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.dispatch import case_of
from bot.features.choices.views import controls
from bot.features.journal.views import dice_button
from bot.games.underhive import words
from bot.games.underhive.battles.ending.panels import ShowSettling
from bot.games.underhive.battles.field.art.animation import Replay
from bot.games.underhive.battles.field.pages import picture_buttons
from bot.games.underhive.battles.field.picture import action_picture
from bot.games.underhive.battles.field.replay import replay
from bot.games.underhive.battles.turns import crowds
from bot.games.underhive.characters.actions import TakeAdvance
from bot.games.underhive.context import Context, View
from bot.store.history import Entry
from bot.ui.messages import Button, Message, Select, Style, lines
from bot.ui.rendering import as_seen_by_all, looks_back, render_event
from bot.ui.text import escape, listing, small, when
from rules.audience import Member
from rules.choices import Asked
from rules.play import Event, RecordedEvent
from rules.underhive import advancement, injuries
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter

SIGNS = {injuries.DEAD: "💀", injuries.CAPTURED: "⛓️"}
HURT, WELL, WAITING = "🩸", "💚", "⏳"

_SUMMED_UP = (
    injuries.Injured,
    injuries.FateDecided,
    advancement.XpGained,
    aftermath.PickedUp,
    aftermath.AdvancesDue,
)


def _is_summed_up(event: Event) -> bool:
    if isinstance(event, Asked):
        return isinstance(event.choice.question, injuries.Shift | injuries.ConfirmDeath)
    return isinstance(event, _SUMMED_UP)


def _covered_events(view: View) -> Iterator[RecordedEvent]:
    """Yield the events that this post sums up. Another battle may end later in the same entry."""
    for each in view.following():
        if isinstance(each.event, aftermath.AftermathBegan):
            return
        if each.scene == view.recorded.scene and _is_summed_up(each.event):
            yield each


def _fate(event: Event, view: View) -> tuple[int, str, str] | None:
    """Return a casualty, a sign, and what became of her."""
    match event:
        case injuries.Injured():
            return event.fighter, HURT, f"**{words.injury_name(view.ctx.catalogue, event.injury)}**"
        case injuries.FateDecided(fate=injuries.CAPTURED):
            return event.fighter, SIGNS[event.fate], f"**Captured** by {view.name(event.captor or 0)}"
        case injuries.FateDecided():
            fate = injuries.FATES.get(event.fate, "Captured, but escapes")
            return event.fighter, SIGNS.get(event.fate, WELL), f"**{fate}**"
        case aftermath.PickedUp(out=False):
            return event.fighter, WELL, "was Down, and gets up"
        case Asked(choice=choice) if isinstance(asked := choice.question, injuries.Shift):
            rolled, victor = escape(injuries.row_name(view.ctx, asked.rolled)), asked.casualty.victor or 0
            return asked.fighter, WAITING, f"**{rolled}** ({view.name(victor)} may shift)"
        case Asked():
            return event.choice.subject, WAITING, "**dies**, if the GM agrees"
    return None


def _by_gang(summed_up: Sequence[Event], view: View) -> Iterator[str]:
    fates: dict[int, list[tuple[str, str]]] = defaultdict(list)
    earned: dict[int, int] = defaultdict(int)
    for event in summed_up:
        if isinstance(event, advancement.XpGained):
            earned[event.fighter] += event.amount
        elif fate := _fate(event, view):
            fates[fate[0]].append(fate[1:])
    gangs = {id: view.ctx.get(Fighter, id).gang for id in (*fates, *earned)}
    for gang in sorted(set(gangs.values())):
        yield f"__**{view.name(gang)}**__"
        for id, outcomes in fates.items():
            if gangs[id] == gang:
                yield f"{outcomes[-1][0]} {view.name(id)}: {', '.join(text for _, text in outcomes)}"
        if gains := [f"{view.name(id)} +{xp}" for id, xp in earned.items() if gangs[id] == gang]:
            yield small(f"XP: {', '.join(gains)}")


def _is_bot(player: int | None, view: View) -> bool:
    member = view.ctx.find(Member, player)
    return bool(member and member.bot)


def _ping_line(asked: Sequence[Asked], due: Sequence[int], view: View) -> str:
    """Ping each player once, whatever she has to settle."""
    players = [each.choice.owner for each in asked] + [view.ctx.get(Fighter, id).player for id in due]
    if not players:
        return ""
    pings = dict.fromkeys(ping for id in players for ping in view.ping(id).split())
    tasks = listing(filter(None, ("injuries to settle" if asked else "", "advances to take" if due else "")))
    by = f" Answer by {when(min(each.by for each in asked))}." if asked else ""
    return f"{' '.join(pings)} There are {tasks}.{by}"


def _controls(asked: Sequence[Asked], due: Sequence[int]) -> list[Button | Select]:
    """Return the buttons for up to one question and one advance, and for more a button to the panel."""
    answers = controls(asked[0].choice) if len(asked) == 1 else []
    if len(asked) > 1 or len(due) > 1:
        # The panel has the shift too, and a name beside it.
        in_panel = all(isinstance(each.choice.question, injuries.Shift) for each in asked)
        return [*(() if in_panel else answers), Button("Settle up", ShowSettling(), Style.GO)]
    return [*answers, Button("Advance", TakeAdvance(), Style.GO)] if due else answers


@case_of(looks_back)
def result_looks_back(event: aftermath.AftermathBegan, ctx: Context) -> bool:
    battle = ctx.find(Battle, event.battle)
    return battle is not None and battle.battlefield is not None


def _whole_replay(view: View, battle: Battle) -> Replay | None:
    """Return the whole battle, as an onlooker saw it."""
    if (earlier := view.ctx.recalled.get(str(battle.scene))) is None:
        return None
    whole = Entry(0, None, None, view.ctx.now, (*earlier, *view.ctx.events))
    if (made := replay(as_seen_by_all(view.ctx), battle, [whole], first_round=1)) is None:
        return None
    # A post is stored until it is sent, and every step would hold every portrait again.
    steps = (replace(it, tokens=tuple(each._replace(portrait="") for each in it.tokens)) for it in made.steps)
    return replace(made, steps=tuple(steps))


def result_heading(winner: int | None, view: View) -> str:
    return f"### {view.name(winner)} wins" if winner else "### The battle is a draw"


@case_of(render_event)
def show_reckoned(event: aftermath.AftermathBegan, view: View) -> str | Message:
    """Render a battle's aftermath. A post sums up the events that follow, and the log shows them in full."""
    earned = f"with {event.xp} XP for wounds and objectives"
    best = f"⭐ Best fighter: **{view.name(event.best)}**, {earned}." if event.best else ""
    battle = view.ctx.find(Battle, event.battle)
    if not view.live or battle is None:
        return best
    covered = tuple(_covered_events(view))
    summed_up = [each.event for each in covered]
    asked = [each for each in summed_up if isinstance(each, Asked) and not _is_bot(each.choice.owner, view)]
    due = [id for each in summed_up if isinstance(each, aftermath.AdvancesDue) for id in each.fighters]
    due = [id for id in due if not _is_bot(view.ctx.get(Fighter, id).player, view)]
    dice = [dice_button(view.ctx)] if any(each.rolls for each in covered) else crowds.dice_buttons(view)
    buttons = [*_controls(asked, due), *picture_buttons(battle), *dice]
    # A game at a real table has no event of its own for its end.
    fought_here = view.ctx.emitted(events.BattleEnded)
    text = lines(
        "" if fought_here else result_heading(battle.winner, view),
        best,
        _by_gang(summed_up, view),
        _ping_line(asked, due, view),
    )
    card = replace(view.card(battle.winner), weight=-1 if fought_here else 1)
    upload = _whole_replay(view, battle) or action_picture(view.ctx, battle)
    return Message(text, buttons, upload, card, covers=covered)
