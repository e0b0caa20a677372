"""The field on which a hex is fought over. It is the same every time."""

from dataclasses import replace

from rules.state import State
from rules.underhive.battle.field import locations
from rules.underhive.battle.setup import saved_fields, staging
from rules.underhive.battle.setup.staging import SAVED, SEEDS, Setup
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import Terms

_BY_GROUND = {"station": "station", "town": "settlement", "guilder": "settlement"}


def setup_for(state: State, here: Hex, terms: Terms) -> Setup:
    """Take the field that is tied to the hex, if it fits the scenario, or else one for its territory."""
    dry = Setup(terms.scenario, autopilot=terms.manner == "autopilot")
    setup = replace(dry, river=here.river, current="rolled") if here.river else dry
    if terms.manner == "freeform":
        return setup
    if (own := saved_fields.tied_to(state, here.spot)) and not staging.lacks(own.field, dry):
        return replace(setup if own.field.wet else dry, field=SAVED, saved=own.id)
    kind = _BY_GROUND.get(here.ground) or locations.suited_to(here.land)
    return replace(setup, field=kind, seed=here.id % SEEDS + 1)
