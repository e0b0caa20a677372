"""What a Necromunda campaign can be waiting for."""

from collections.abc import Iterator

from bot.store.visit import Visit
from bot.table.guides import Chore
from bot.ui.messages import Button
from bot.ui.telling import call
from bot.ui.text import count, escape, listing
from bot.underhive import lookup
from bot.underhive.battles.lookup import mine_up
from bot.underhive.battles.panels import ShowBattle, ShowTurn
from bot.underhive.characters.panels import ShowSetup, advance_button
from bot.underhive.gangs.actions import PostBail
from bot.underhive.sector.actions import AdvancePhase, waiting_for
from bot.underhive.sector.board import ShowTurnStatus
from bot.underhive.sector.clashes.actions import my_sides
from bot.underhive.sector.clashes.panels import ShowConfrontation, headline
from bot.underhive.sector.mail.actions import ReadQuestions
from bot.underhive.sector.orders.panels import ShowOrders
from bot.underhive.words import name_of
from rules import choices, deadlines
from rules.underhive import advancement
from rules.underhive.availability import busy
from rules.underhive.battle.pace import prompting
from rules.underhive.battle.records import Battle
from rules.underhive.records import Fighter, roster
from rules.underhive.sector import turns
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.assessment import briefings
from rules.underhive.sector.records import Turn, current_turn

MOST_NAMED = 5


def waiting(visit: Visit) -> Iterator[Chore]:
    yield from _battles(visit)
    if turn := current_turn(visit):
        yield from _questions(visit, turn)
        yield from _confrontations(visit, turn)
        yield from _phase(visit, turn)
    yield from _fighters(visit)
    yield from _bail(visit)


def _some(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return listing(names[:MOST_NAMED] + [count(more, "other")] * (more > 0))


def _battles(visit: Visit) -> Iterator[Chore]:
    for battle in visit.all(Battle):
        if battle.over or not battle.up or choices.pending(visit, battle):
            continue
        name, by = f"**{escape(battle.name)}**", deadlines.due(visit, battle, prompting.TimeUp())
        if mine := [escape(each.name) for each in mine_up(visit, battle)]:
            turn = Button("Take turn", ShowTurn(battle.id, battle.step))
            yield Chore(f"Your turn with {_some(mine)} in {name}.", turn, by)
        elif visit.is_gm:
            players = dict.fromkeys(visit.get(Fighter, id).player for id in battle.up)
            late = _some([call(visit, each) for each in players])
            yield Chore(f"{name} waits for {late}.", Button("Look", ShowBattle(battle.id)), by, others=True)


def _questions(visit: Visit, turn: Turn) -> Iterator[Chore]:
    """Only who has asked is public. The button reads the questions, on the record."""
    if visit.is_gm and (notes := briefings.unanswered(visit)):
        askers = _some([name_of(visit, id) for id in dict.fromkeys(each.gang for each in notes)])
        by = turns.closes(visit, turn) if turn.phase == "assessment" else None
        yield Chore(
            f"Answer {count(len(notes), 'question')} from {askers}.", Button("Read", ReadQuestions()), by
        )


def _confrontations(visit: Visit, turn: Turn) -> Iterator[Chore]:
    """One that is being fought, or has been reported, waits as a battle or as a choice instead."""
    for clash in confrontations.unsettled(visit) if turn.phase == "action" else ():
        if clash.battle is not None or choices.pending(visit, clash):
            continue
        panel, by = ShowConfrontation(picked=(clash.id,)), turns.closes(visit, turn)
        offers = dict(clash.offers)
        sides = my_sides(visit, clash)
        if any(gang not in offers or clash.foe_of(gang) in offers for gang in sides):
            yield Chore(f"Settle {headline(visit, clash)}.", Button("Settle", panel), by)
        elif visit.is_gm:
            yield Chore(f"{headline(visit, clash)} is unfought.", Button("Look", panel), by, others=True)


def _phase(visit: Visit, turn: Turn) -> Iterator[Chore]:
    by, late, phase = turns.closes(visit, turn), waiting_for(visit, turn), turn.phase.title()
    for gang in (each for each in late if each.id in visit.me.teams):
        name = f"**{escape(gang.name)}**"
        if turn.phase == "assessment":
            text = f"Give {name} its orders for turn {turn.number}, or it gets the absence D12."
            yield Chore(text, Button("Orders", ShowOrders(gang.id)), by)
        elif gang.boss == visit.me.id:
            yield Chore(f"Say when {name} is done with {phase}.", Button(phase, ShowOrders(gang.id)), by)
    others = [
        f"{escape(each.name)} ({call(visit, each.boss)})" for each in late if each.id not in visit.me.teams
    ]
    if visit.is_gm and others:
        yield Chore(
            f"{phase} waits for {_some(others)}.", Button("Look", ShowTurnStatus(turn.id)), by, others=True
        )
    elif visit.is_gm and not late and not _under_way(visit, turn):
        close = Button(f"Close {phase}", AdvancePhase(True, turn.id, turn.phase))
        yield Chore(f"{phase} waits for no gang, so you can close it.", close, by)


def _under_way(visit: Visit, turn: Turn) -> bool:
    fighting = any(not each.over for each in visit.all(Battle)) or confrontations.unsettled(visit)
    return turn.phase == "action" and bool(fighting)


def _bail(visit: Visit) -> Iterator[Chore]:
    for gang in (each for each in lookup.my_gangs(visit) if each.boss == visit.me.id):
        if jailed := [each for each in roster(visit, gang.id) if each.bail]:
            names, price = _some([escape(each.name) for each in jailed]), sum(each.bail for each in jailed)
            text = f"Unless you pay {count(price, 'credit')}, {names} will miss the next battle."
            yield Chore(text, Button("Pay bail", PostBail(gang.id)))


def _fighters(visit: Visit) -> Iterator[Chore]:
    for fighter in (each for each in lookup.my_fighters(visit) if each.player and each.status == "active"):
        name, due = escape(fighter.name), advancement.advances_due(fighter, visit.catalogue)
        if fighter.unfinished:
            yield Chore(f"Finish setting up {name}.", Button("Set up", ShowSetup(fighter.id)))
        elif due and not busy(visit, fighter) and not choices.pending(visit, fighter):
            yield Chore(f"{name} has {count(due, 'advance')} to roll.", advance_button(visit, fighter)[0])
