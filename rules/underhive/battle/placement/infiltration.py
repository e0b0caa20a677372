"""Those who start hidden and well forward: infiltrators, and three of a gang with Tunnels or Vents."""

from typing import Literal

from rules.underhive import territory
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.state import hiding, places
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battle, Stance
from rules.underhive.catalogue import Game

Height = Literal["at ground level", "above ground level"]

CLEARANCE = 8
PARTY = 3
# Marks, in `spent`, a fighter who came in by Tunnels or Vents.
WAY_IN = "way in"
# They like to be about this far from the foe: in short range, and out of a charge's.
STALKING = 12
# How much each fault counts against a square, in metres from that.
IN_SIGHT, WRONG_HEIGHT, UNFIT = 30, 100, 1000


def height(actor: Actor, square: Square) -> Height:
    return "above ground level" if actor.terrain.tiles[square].level else "at ground level"


def ways_in(game: Game, battle: Battle, side: int) -> set[Height]:
    """Return where a side's tunnels and vents come out. A Ratskin map counts as tunnels."""
    lands = (land for land in territory.lands_of(game, side) if land.entrance)
    ways: set[Height] = {"above ground level" if land.overhead else "at ground level" for land in lands}
    if any(each.has.knows_tunnels for each in _alert(game, battle, side)):
        ways.add("at ground level")
    return ways


def _alert(game: Game, battle: Battle, side: int) -> list[Actor]:
    return [each for each in deployment.side_of(game, battle, side) if each.can_act]


def infiltrate(game: Game, battle: Battle) -> None:
    """Hide each side's infiltrators, and the three best hand to hand if it has tunnels or vents."""
    for side in battle.sides:
        own, ways = _alert(game, battle, side), ways_in(game, battle, side)
        # Infiltrating would give a cover away before her player had done anything.
        if scouts := [each for each in own if each.has.infiltrates and not each.fighter.cover]:
            _place_hidden(scouts)
        rest = [each for each in own if each not in scouts and not each.has.leads]
        if ways and rest:
            party = sorted(rest, key=lambda each: each.stats.bs - each.stats.ws)[:PARTY]
            _place_hidden(party, "above ground level" if "above ground level" in ways else "at ground level")
            for each in party:
                each.once(WAY_IN)


def _place_hidden(actors: list[Actor], way: Height | None = None) -> None:
    """Set fighters down hidden: at the height of their `way` in, or with none out of the foe's sight."""
    if not actors[0].mapped:
        for each in actors:
            each.change(stance=Stance("partial", high=way == "above ground level"))
            hiding.hide(each)
        return
    first, ground = actors[0], actors[0].terrain
    # To steer by hidden foes would give them away. With none in view, they lie in wait round the middle.
    foes = list(places.known_foes(first)) or [ground.field.middle]

    def penalty(at: Square) -> float:
        nearest = min(squares.apart(at, foe) for foe in foes)
        if nearest <= CLEARANCE or not ground.shelter(at):
            return UNFIT - nearest
        if way:
            return abs(nearest - STALKING) + (WRONG_HEIGHT if height(first, at) != way else 0)
        return abs(nearest - STALKING) + (IN_SIGHT if any(ground.sees(foe, at) for foe in foes) else 0)

    deployment.place(actors, penalty, hidden=True)
