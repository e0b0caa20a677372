"""A bot's part in a campaign turn. It calls the rules that a player's commands call."""

from rules.underhive import starter
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.assessment import orders, suggestions
from rules.underhive.sector.assessment.styles import Style, style_of
from rules.underhive.sector.bot_records import bot_gangs
from rules.underhive.sector.bots import answers, spending
from rules.underhive.sector.cards.records import plays_itself
from rules.underhive.sector.hexes import Crowd
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import Confrontation, Terms, unsettled


def give_orders(game: Game) -> None:
    """Have each bot spend and give orders, the lowest rated first. This comes after all players' orders."""
    bots = sorted(bot_gangs(game), key=lambda pair: rating(game, pair[0]))
    if not bots:
        return
    answers.catch_up(game)
    for gang, bot in bots:
        if hexes.has_fled(game, gang.id) and hexes.at_large(game, gang.id):
            exile.return_to_sector(game, gang)
        with starter.summed_up(game):
            spending.spend(game, gang.id, style_of(bot.temperament, bot.level))
    crowd = hexes.crowd(game)
    for gang, bot in bots:
        with starter.summed_up(game):
            order_gang(game, gang.id, style_of(bot.temperament, bot.level), crowd)


def order_gang(game: Game, gang: int, style: Style, crowd: Crowd | None = None) -> None:
    if not hexes.has_fled(game, gang):
        tasks = suggestions.suggest(game, gang, hexes.at_large(game, gang), crowd, style=style)
        orders.give(game, game.get(Gang, gang), tasks)


def fight_each_other(game: Game) -> None:
    """Settle every confrontation that has no person on either side."""
    for id in [each.id for each in unsettled(game)]:
        confrontation = game.get(Confrontation, id)
        unattended = all(plays_itself(game, gang) for gang in confrontation.sides)
        if unattended and all(confrontations.side(game, confrontation, gang) for gang in confrontation.sides):
            fight_unwatched(game, confrontation)


def fight_unwatched(game: Game, confrontation: Confrontation) -> None:
    """Have autopilot fight a freeform battle that gets no thread. Only its result is posted."""
    confrontations.fight(game, confrontation, Terms("freeform"))
    battle = game.get(Battle, game.get(Confrontation, confrontation.id).battle)
    if not battle.over:
        flow.settle(game, battle)
    answers.catch_up(game)
    game.leave_unposted(battle.scene)
