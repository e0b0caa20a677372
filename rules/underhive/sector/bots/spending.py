"""What a bot does with its credits. Whatever the rules refuse, it goes without."""

from contextlib import suppress

from rules.errors import Refusal
from rules.underhive import gangs, trading
from rules.underhive.catalogue import Game
from rules.underhive.profiles import can_use
from rules.underhive.records import Fighter, Gang, Offer, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.assessment.styles import Style
from rules.underhive.sector.consolidation import deals
from rules.underhive.sector.land import exile

RECRUITS_GUN = "autogun"
LONG_GUNS = ("basic", "special", "heavy")
FEWEST_GANGERS = 5


def spend(game: Game, gang: int, style: Style) -> None:
    if hexes.is_outlaw(game, gang):
        with suppress(Refusal):
            exile.pardon(game, game.get(Gang, gang))
    with suppress(Refusal):
        absence.post_bail(game, game.get(Gang, gang))
    if not trading.is_served(game, gang):
        return
    _sell(game, gang)
    _replace_heavy(game, gang)
    while len(roster(game, gang)) < style.full_strength and _hire(game, gang, "ganger", RECRUITS_GUN):
        pass
    if style.buys_upgrades:
        for fighter in hexes.at_large(game, gang):
            _upgrade(game, fighter)


def _sell(game: Game, gang: int) -> None:
    for captive in gangs.captives_of(game, gang):
        with suppress(Refusal):
            deals.sell(game, game.get(Gang, gang), captive, at_market=False)
    for key in game.get(Gang, gang).stash:
        with suppress(Refusal):
            trading.sell(game, game.get(Gang, gang), game.catalogue.items[key])


def _replace_heavy(game: Game, gang: int) -> None:
    ranks = [game.catalogue.roles[each.role].rank for each in roster(game, gang)]
    if "heavy" not in ranks and ranks.count("ganger") >= FEWEST_GANGERS:
        _hire(game, gang, "heavy", "heavy_stubber")


def _hire(game: Game, id: int, role: str, weapon: str) -> bool:
    """Hire a fighter if she can be armed too, and return whether she came."""
    gang, rank, gun = game.get(Gang, id), game.catalogue.roles[role], game.catalogue.items[weapon]
    if gang.credits < rank.cost + gun.cost:
        return False
    try:
        fighter = gangs.hire(game, gang, rank, gang.boss, None)
    except Refusal:
        return False
    with suppress(Refusal):
        trading.buy(game, fighter, gun)
    return True


def _upgrade(game: Game, fighter: Fighter) -> None:
    """Buy a long gun for a fighter with none, and any armour that a trader has on offer."""
    items = game.catalogue.items
    wanted = [item for it in game.under(Offer, fighter.gang) if (item := items[it.item]).kind == "armour"]
    if all(items[key].kind not in LONG_GUNS for key in fighter.kit):
        wanted.insert(0, items[RECRUITS_GUN])
    for item in wanted:
        if can_use(fighter, item, game.catalogue):
            with suppress(Refusal):
                trading.buy(game, game.get(Fighter, fighter.id), item)
