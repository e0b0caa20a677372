"""Choosing where autopilot's big guns start, as a player may with `/field place`."""

from rules.underhive.battle.combat import weapons
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.planning.survey import Survey
from rules.underhive.battle.state import places
from rules.underhive.battle.state.actors import Actor, friends

MOST_SQUARES = 50


def site_big_guns(actor: Actor) -> None:
    """Before her side's first act, give each gun that can't move and fire the best cover in its zone."""
    for gunner in filter(_is_free_to_move, (actor, *friends(actor))):
        taken = places.known(gunner)
        free = [at for at in deployment.zone(gunner) if gunner.terrain.shelter(at) and at not in taken]
        best = Survey(gunner).best_start([gunner.at, *free[:: 1 + len(free) // MOST_SQUARES]])
        gunner.once(deployment.PLACED)
        if best != gunner.at:
            deployment.move_start(gunner, best)


def _is_free_to_move(gunner: Actor) -> bool:
    """Return whether autopilot may re-site a gunner. A square that a person or the scenario chose stands."""
    state = gunner.state
    if (
        not (state.autopilot and gunner.mapped)
        or state.plan
        or state.hidden
        or deployment.PLACED in state.spent
    ):
        return False
    braced = any(weapons.needs_bracing(gunner, gun) for gun in weapons.ready(gunner)[:1])
    return braced and deployment.is_in_time(gunner) and deployment.in_zone(gunner, gunner.at)
