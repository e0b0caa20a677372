"""A fight's posts, its status, and the panel from which a turn is played."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bot.party import access
from bot.party.actions import PassFrayTurn, PassFrayTurns, fray_meant
from bot.party.sheet_views import ShowSheet
from bot.party.tables import table_of
from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Pick, Select, Style, lines
from bot.ui.telling import BOARDS, Board, Voice, tell
from bot.ui.text import clip, escape, listing, small, when
from rules.errors import Refusal
from rules.party import frays, sheets, turns
from rules.party.frays import Fray, FrayBegan, FrayEnded, FrayMoved, FrayPaused, FrayTurnCame
from rules.party.sheets import Sheet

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
    return Board(title, Message(status(visit, fray), [Button("Details", ShowFray("", None, id))]))


BOARDS["fray"] = _board


class ShowFray(Page):
    system: str
    member: Ref | None
    fray: int | None = None

    def show(self, visit: Visit) -> Message:
        table_of(visit, self.system)
        fray = access.fray_by_id(visit, self.fray) if self.fray else fray_meant(visit, self.member)
        act = [] if fray.over else [Button("Act", FrayPanel(fray.id, fray.step), Style.MAIN)]
        return Message(status(visit, fray), act)


class FrayPanel(Page):
    """Who acts, with what, and on whom. `choosing` is what a select's `picked` stands for."""

    fray: int
    step: int
    sheet: int = 0
    weapon: int = 0
    choosing: Literal["", "sheet", "weapon"] = ""
    picked: tuple[int, ...] = ()

    def show(self, visit: Visit) -> Message:
        fray = access.fray_by_id(visit, self.fray)
        if fray.over or fray.step != self.step:
            raise Refusal(turns.STALE)
        up = [sheets.sheet(visit, id) for id in fray.up]
        if not (mine := [each for each in up if access.may_play(visit, each)][:SELECT_LIMIT]):
            raise Refusal(f"The fight is waiting for {listing(turns.roll_call([each.name for each in up]))}.")
        chosen = {self.choosing: self.picked[0]} if self.picked else {}
        actor = next((each for each in mine if each.id == chosen.get("sheet", self.sheet)), mine[0])
        weapon = 0 if "sheet" in chosen else chosen.get("weapon", self.weapon)
        return replace(self, sheet=actor.id, weapon=weapon, picked=())._draw(visit, fray, actor, mine)

    def _draw(self, visit: Visit, fray: Fray, actor: Sheet, mine: list[Sheet]) -> Message:
        table = table_of(visit)
        weapons = table.weapons(visit, actor)[:SELECT_LIMIT]
        foes = [
            sheets.sheet(visit, id) for id in fray.sides[1 - fray.side_of(actor.id)] if id not in fray.gone
        ]
        targets = [Pick(each.id, each.name, table.summary(visit, each)) for each in foes if not each.trouble]
        controls: list[Button | Select] = []
        if len(mine) > 1:
            who = [Pick(each.id, each.name, chosen=each is actor) for each in mine]
            controls.append(Select("Who acts", replace(self, choosing="sheet"), who))
        if len(weapons) > 1:
            what = [Pick(at, name, chosen=at == self.weapon) for at, name in enumerate(weapons)]
            controls.append(Select("Weapon", replace(self, choosing="weapon"), what))
        if self.weapon < len(weapons):
            attack, many = (
                table.attack(actor, self.weapon, self.step),
                table.hits_many(visit, actor, self.weapon),
            )
            controls.append(
                Select(f"Attack with {weapons[self.weapon]}", attack, targets[:SELECT_LIMIT], many)
            )
        controls += table.other_moves(visit, actor, self.step)
        controls.append(Button("Pass", PassFrayTurn("", actor.id, self.step)))
        if sum(access.is_own(visit, each) for each in mine) > 1:
            controls.append(Button("All mine pass", PassFrayTurns(fray.id, self.step)))
        controls.append(Button("Sheet", ShowSheet("", actor.id)))
        hint = small(f"For {table.extras}, use `/{table.command} attack`.")
        return Message(lines(f"**{escape(actor.name)}** {escape(table.brief(actor))}", hint), controls)


def panel_again(visit: Visit, actor: Ref | None, step: int | None) -> Message | None:
    """Keep a panel open after one of its moves that left the turn to play."""
    if step is None or not isinstance(actor, int):
        return None
    fray = frays.fray_of(visit, actor)
    return (
        FrayPanel(fray.id, step, actor).show(visit)
        if fray and fray.step == step and actor in fray.up
        else None
    )


def roll_call(voice: Voice, ids: Iterable[int]) -> str:
    return listing(turns.roll_call([voice.name(id) for id in ids]))


@tell.register
def _(event: FrayBegan, voice: Voice) -> str:
    return f"**A fight begins:** {' against '.join(roll_call(voice, side) for side in event.sides)}."


@tell.register
def _(event: FrayTurnCame, voice: Voice) -> Message:
    buttons = [Button("Act", FrayPanel(event.fray, event.step), Style.MAIN)]
    if len(event.up) == 1:
        buttons.append(Button("Pass", PassFrayTurn("", event.up[0][0], event.step)))
    buttons.append(Button("Status", ShowFray("", None, event.fray)))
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
    return "**The fight is over.**" + (
        f" Left standing: {roll_call(voice, event.winners)}." if event.winners else ""
    )
