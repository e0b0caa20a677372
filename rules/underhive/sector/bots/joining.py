"""Bots arriving with gangs of their own, and taking over those of players."""

from dataclasses import replace

from rules.audience import Member
from rules.errors import Refusal
from rules.play import Event
from rules.underhive import players, starter
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import away
from rules.underhive.sector.bot_records import TEMPERAMENTS, Bot, Level, Temperament, bot_gangs, bot_of
from rules.underhive.sector.maps import setup
from rules.underhive.sector.records import away_of

MOST_BOTS = 12


class BotArrived(Event, tag="BotArrived"):
    gang: int
    house: str
    level: Level
    temperament: Temperament


class BotTookOver(Event, tag="BotTookOver"):
    gang: int
    level: Level
    temperament: Temperament


BotEvent = BotArrived | BotTookOver


def arrive(
    game: Game, level: Level, temperament: Temperament | None = None, house: str | None = None
) -> None:
    """Add a bot with the same ready-made gang, and credits, that a player could start with."""
    member, bot = _new_bot(game, level, temperament)
    house = house or starter.rarest_house(game)
    with starter.summed_up(game):
        starter.hire_ready_gang(game, member, house, None)
    (gang,) = game.get(Member, member.id).teams
    game.emit(BotArrived(gang, house, level, bot.temperament))


def take_over(game: Game, gang: Gang, level: Level, temperament: Temperament | None = None) -> None:
    """Hand a gang to a bot. The old boss leaves, and her characters stay. A bot's gang just changes level."""
    if bot := bot_of(game, gang.id):
        bot = game.put(replace(bot, level=level, temperament=temperament or bot.temperament))
        game.emit(BotTookOver(gang.id, level, bot.temperament))
        return
    if hexes.force_of(game, gang.id):
        raise Refusal(f"{gang.name} is one of the authorities, and no bot can run those.")
    member, bot = _new_bot(game, level, temperament)
    with starter.summed_up(game):
        if away_of(game, gang.id):
            away.come_back(game, gang)
        players.hand_over_gang(game, gang, member)
        if (old := game.find(Member, gang.boss)) and gang.id in old.teams:
            players.remove_player(game, game.get(Gang, gang.id), old)
    game.emit(BotTookOver(gang.id, level, bot.temperament))
    setup.welcome(game)
    _join_fights(game, gang.id, member)


def _join_fights(game: Game, gang: int, member: Member) -> None:
    away.offer_autopilot(game, gang, willing=True)
    fighting = [each for each in roster(game, gang) if each.battle and each.player == member.id]
    for battle in dict.fromkeys(each.battle for each in fighting):
        ids = [each.id for each in fighting if each.battle == battle]
        flow.set_autopilot(game, game.get(Battle, battle), ids, on=True)


def _new_bot(game: Game, level: Level, temperament: Temperament | None) -> tuple[Member, Bot]:
    """Add a bot and its member. With no temperament named, roll among those that the fewest bots have."""
    used = [bot.temperament for _, bot in bot_gangs(game)]
    if len(used) >= MOST_BOTS:
        raise Refusal(f"A campaign can have up to {MOST_BOTS} bot gangs.")
    if temperament is None:
        rarest = [each for each in TEMPERAMENTS if used.count(each) == min(map(used.count, TEMPERAMENTS))]
        temperament = game.pick(rarest, "Temperament")
    id = game.new_id()
    member = game.put(Member(id, user=-id, bot=True))
    give_standing_orders(game, id)
    return member, game.put(Bot(game.new_id(), id, level, temperament))


def give_standing_orders(game: Game, member: int) -> None:
    """Set the standing orders that spare a player every question in a battle."""
    game.put(StandingOrders(game.new_id(), member, shift="never"))
