"""A fight's posts and its status."""

from collections.abc import Iterable

from bot.party import access
from bot.party.actions import PassFrayTurn
from bot.party.panel import FrayPanel
from bot.party.tables import THIS_GAME, table_of
from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.telling import BOARDS, Board, Voice, tell
from bot.ui.text import clip, escape, listing, small, when
from rules.party import sheets, turns
from rules.party.frays import Fray, FrayBegan, FrayEnded, FrayMoved, FrayPaused, FrayTurnCame

NEXT_SHOWN = 6


def status(visit: Visit, fray: Fray) -> str:
    table = table_of(visit)

    def row(id: int) -> str:
        sheet = sheets.sheet(visit, id)
        state = "has left" if id in fray.gone else escape(table.summary(visit, sheet))
        return f"{'▶ ' * (id in fray.up)}**{escape(sheet.name)}** {state}"

    later = [] if fray.over else turns.order(visit, fray)[len(fray.up) :][:NEXT_SHOWN]
    order = ", ".join(escape(sheets.sheet(visit, id).name) for _, id in later)
    return lines(
        f"**{'The fight is over' if fray.over else table.moment(fray.round, fray.segment)}**",
        map(row, fray.sides[0]),
        small("against"),
        map(row, fray.sides[1]),
        order and small(f"Then: {order}"),
    )


def _board(visit: Visit, id: int) -> Board:
    fray = visit.get(Fray, id)
    title = " against ".join(clip(sheets.sheet(visit, side[0]).name, 45) for side in fray.sides if side)
    return Board(title, Message(status(visit, fray), [Button("Details", ShowFray(THIS_GAME, None, id))]))


BOARDS["fray"] = _board


class ShowFray(Page):
    system: str
    member: Ref | None
    fray: int | None = None

    def show(self, visit: Visit) -> Message:
        table_of(visit, self.system)
        fray = access.fray_by_id(visit, self.fray) if self.fray else access.fray_meant(visit, self.member)
        act = [] if fray.over else [Button("Act", FrayPanel(fray.id, fray.step), Style.MAIN)]
        return Message(status(visit, fray), act)


def roll_call(voice: Voice, ids: Iterable[int]) -> str:
    return listing(turns.roll_call([voice.name(id) for id in ids]))


@tell.register
def _(event: FrayBegan, voice: Voice) -> str:
    return f"**A fight begins:** {' against '.join(roll_call(voice, side) for side in event.sides)}."


@tell.register
def _(event: FrayTurnCame, voice: Voice) -> Message:
    buttons = [Button("Act", FrayPanel(event.fray, event.step), Style.MAIN)]
    if len(event.up) == 1:
        buttons.append(Button("Pass", PassFrayTurn(THIS_GAME, event.up[0][0], event.step)))
    buttons.append(Button("Status", ShowFray(THIS_GAME, None, event.fray)))
    if not event.fresh:
        return Message(f"Still to act: {roll_call(voice, (id for id, _ in event.up))}.", buttons)
    players = dict.fromkeys(player for _, player in event.up)
    who = "; ".join(
        f"{voice.call(player)} with {roll_call(voice, (id for id, owner in event.up if owner == player))}"
        for player in players
    )
    moment = table_of(voice.visit).moment(event.round, event.segment)
    return Message(lines(f"**{moment}:** {who}", small(f"The turn passes at {when(event.by)}.")), buttons)


@tell.register
def _(event: FrayMoved, voice: Voice) -> str:
    who = roll_call(voice, event.sheets)
    passes = "passes" if len(event.sheets) == 1 else "pass"
    return {
        "joined": f"{who} joins the fight.",
        "left": f"{who} flees or surrenders, and is out of the fight.",
        "passed": f"{who} uses the turn: {voice.words}" if voice.words else f"{who} {passes}.",
        "lapsed": f"Time is up, so the turn passes for {who}.",
    }[event.how]


@tell.register
def _(event: FrayPaused, voice: Voice) -> str:
    return f"{voice.call(None)} Nobody has acted for a while, so this fight waits until somebody does."


@tell.register
def _(event: FrayEnded, voice: Voice) -> str:
    winners = f" Left standing: {roll_call(voice, event.winners)}." if event.winners else ""
    return f"**The fight is over.**{winners}"
