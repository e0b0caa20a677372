"""Running the planner, and making hexes and fighters of an exact worth for it."""

from collections import Counter
from dataclasses import replace

from rules.underhive.catalogue import Land
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import planning
from rules.underhive.sector.assessment.styles import Style
from rules.underhive.sector.assessment.travel import TravelOptions
from tests.rules.underhive.builders import fighter, gang
from tests.rules.underhive.sector.builders import (
    set_hex,
)


def decide(game, fighters=None, **style):
    """Return the Wildcats' plan by fighters' names. By default there is no error or expansion."""
    cats = gang(game).id
    planner = planning.Planner(
        game,
        TravelOptions(game, cats),
        fighters or hexes.at_large(game, cats),
        Style(**{"error": 0, "expansion": 0, **style}),
    )
    return {game.named(id): f"{each.task} {each.to}".strip() for id, each in planner.plan().items()}


def pays(game, spot, income, owner=None):
    """Make a hex known to the Wildcats, with this average income, which may end in a half."""
    land = Land(f"pays_{spot}", spot, 0, f"{income - 3.5:.0f}+D6" if income % 1 else str(income))
    game.catalogue = replace(game.catalogue, lands={**game.catalogue.lands, land.key: land})
    set_hex(game, spot, land=land.key, scouted_by=(gang(game).id,), owner=owner and owner.id)


def strong(game, strength, name="Korr", role="heavy", **facts):
    """A fighter who looks exactly this strong."""
    return fighter(game, name, role, xp=strength - 100 - game.catalogue.roles[role].cost, **facts)


def gangers(game, count):
    return [fighter(game, str(number)) for number in range(count)]


def counted(plan):
    return Counter(each.split()[0] for each in plan.values())
