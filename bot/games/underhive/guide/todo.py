"""What a Necromunda campaign can be waiting for."""

from collections.abc import Iterator

from bot.features.guides import TodoItem
from bot.games.underhive import lookup
from bot.games.underhive.battles.ending.panels import ShowSettling
from bot.games.underhive.battles.lookup import own_fighters_up
from bot.games.underhive.battles.panels import ShowBattle, ShowTurn
from bot.games.underhive.characters.panels import ShowSetup, advance_button
from bot.games.underhive.context import Context
from bot.games.underhive.gangs.actions import PostBail
from bot.games.underhive.sector.actions import AdvancePhase, waiting_for
from bot.games.underhive.sector.confrontations.actions import my_sides
from bot.games.underhive.sector.confrontations.panels import ShowConfrontation, headline
from bot.games.underhive.sector.mail.actions import ReadQuestions
from bot.games.underhive.sector.orders.panels import ShowOrders
from bot.games.underhive.sector.status_post import ShowTurnStatus
from bot.games.underhive.words import name_of, some
from bot.ui.messages import Button
from bot.ui.rendering import mention_of
from bot.ui.text import count, escape
from rules import choices
from rules.underhive import advancement
from rules.underhive.availability import busy
from rules.underhive.battle.rounds import prompting
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter, roster
from rules.underhive.sector import trade_window, turns
from rules.underhive.sector.assessment import briefings
from rules.underhive.sector.records import Turn, current_turn, unsettled


def waiting(ctx: Context) -> Iterator[TodoItem]:
    yield from _battles(ctx)
    if turn := current_turn(ctx):
        yield from _questions(ctx, turn)
        if turn.phase == "action":
            yield from _confrontations(ctx, turn)
        yield from _phase(ctx, turn)
    yield from _fighters(ctx)
    yield from _bail(ctx)


def _battles(ctx: Context) -> Iterator[TodoItem]:
    for battle in ctx.all(Battle):
        if battle.over or not battle.up or choices.pending(ctx, battle):
            continue
        name, by = f"**{escape(battle.name)}**", prompting.runs_out_at(ctx, battle)
        if mine := [escape(each.name) for each in own_fighters_up(ctx, battle)]:
            turn = Button("Take turn", ShowTurn(battle.id, battle.step))
            yield TodoItem(f"Your turn with {some(mine)} in {name}.", turn, by)
        elif ctx.is_gm:
            players = dict.fromkeys(ctx.get(Fighter, id).player for id in battle.up)
            late = some([mention_of(ctx, each) for each in players])
            look = Button("Look", ShowBattle(battle.id))
            yield TodoItem(f"{name} waits for {late}.", look, by, others=True)


def _questions(ctx: Context, turn: Turn) -> Iterator[TodoItem]:
    """Yield an item that names only who has asked. Reading the questions is logged."""
    if ctx.is_gm and (notes := briefings.unanswered(ctx)):
        askers = some([name_of(ctx, id) for id in dict.fromkeys(each.gang for each in notes)])
        by = turns.closes(ctx, turn) if turn.phase == "assessment" else None
        text = f"Answer {count(len(notes), 'question')} from {askers}."
        yield TodoItem(text, Button("Read", ReadQuestions()), by)


def _confrontations(ctx: Context, turn: Turn) -> Iterator[TodoItem]:
    """Yield the open confrontations, except those that wait as a battle or a choice."""
    for confrontation in unsettled(ctx):
        if confrontation.battle is not None or choices.pending(ctx, confrontation):
            continue
        panel, by = ShowConfrontation(picked=(confrontation.id,)), turns.closes(ctx, turn)
        title, offers = headline(ctx, confrontation), dict(confrontation.offers)
        sides = my_sides(ctx, confrontation)
        if any(gang not in offers or confrontation.foe_of(gang) in offers for gang in sides):
            yield TodoItem(f"Settle {title}.", Button("Settle", panel), by)
        elif ctx.is_gm:
            yield TodoItem(f"{title} is unfought.", Button("Look", panel), by, others=True)


def _phase(ctx: Context, turn: Turn) -> Iterator[TodoItem]:
    by, late, phase = turns.closes(ctx, turn), waiting_for(ctx, turn), turn.phase.title()
    for gang in (each for each in late if each.id in ctx.me.teams):
        name = f"**{escape(gang.name)}**"
        if turn.phase == "assessment":
            text = f"Give {name} its orders for turn {turn.number}, or it gets the absence D12."
            yield TodoItem(text, Button("Orders", ShowOrders(gang.id)), by)
        elif gang.boss == ctx.me.id:
            yield TodoItem(f"Say when {name} is done with {phase}.", Button(phase, ShowOrders(gang.id)), by)
    others = [
        f"{escape(each.name)} ({mention_of(ctx, each.boss)})" for each in late if each.id not in ctx.me.teams
    ]
    if ctx.is_gm and others:
        look = Button("Look", ShowTurnStatus(turn.id))
        yield TodoItem(f"{phase} waits for {some(others)}.", look, by, others=True)
    elif ctx.is_gm and not late and not _is_fighting(ctx, turn):
        close = Button(f"Close {phase}", AdvancePhase(True, turn.id, turn.phase))
        yield TodoItem(f"{phase} waits for no gang, so you can close it.", close, by)


def _is_fighting(ctx: Context, turn: Turn) -> bool:
    fighting = any(not each.over for each in ctx.all(Battle)) or unsettled(ctx)
    return turn.phase == "action" and bool(fighting)


def _bail(ctx: Context) -> Iterator[TodoItem]:
    for gang in (each for each in lookup.my_gangs(ctx) if each.boss == ctx.me.id):
        if jailed := [each for each in roster(ctx, gang.id) if each.bail]:
            names, price = some([escape(each.name) for each in jailed]), sum(each.bail for each in jailed)
            text = f"Unless you pay {count(price, 'credit')}, {names} will miss the next battle."
            yield TodoItem(text, Button("Pay bail", PostBail(gang.id)))


def _fighters(ctx: Context) -> Iterator[TodoItem]:
    ready = []
    for fighter in (each for each in lookup.my_fighters(ctx) if each.player and each.status == "active"):
        name, due = escape(fighter.name), advancement.advances_due(fighter, ctx.catalogue)
        if fighter.unfinished and trade_window.is_open(ctx, fighter.gang):
            yield TodoItem(f"Finish setting up {name}.", Button("Set up", ShowSetup(fighter.id)))
        elif due and not busy(ctx, fighter) and not choices.pending(ctx, fighter):
            ready.append(
                TodoItem(f"{name} has {count(due, 'advance')} to roll.", advance_button(ctx, fighter)[0])
            )
    if len(ready) > 1:
        ready = [
            TodoItem(f"{len(ready)} fighters have advances to roll.", Button("Settle up", ShowSettling()))
        ]
    yield from ready
