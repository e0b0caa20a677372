"""When a gang that autopilot plays gives up a battle to save its fighters."""

from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game

# It leaves when one rival has this many standing for each of its own.
HOPELESS = 2


def is_wise(game: Game, battle: Battle, side: int) -> bool:
    """Return whether a side that only autopilot plays is hopelessly outnumbered, with no other way to win."""
    standing = [each for each in game.under(Combatant, battle.id) if each.standing and not each.wild]
    own = [each for each in standing if each.side == side]
    if not own or any(not each.autopilot or each.plan for each in own):
        return False
    holders = {each.holder for each in battle.objectives}
    if any(each.id in holders for each in own) or 0 <= SCENARIOS[battle.scenario].rounds - battle.round <= 1:
        return False
    strongest = max(sum(each.side == rival for each in standing) for rival in battle.sides)
    return strongest >= HOPELESS * len(own) + 1
