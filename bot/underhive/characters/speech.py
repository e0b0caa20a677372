"""Who speaks, when a player doesn't say."""

from bot.store.visit import Visit
from bot.table.speech.actions import VOICES, Voices
from bot.underhive import lookup
from rules.underhive.battle.records import Battle
from rules.underhive.records import Fighter


def _speaker(visit: Visit, name: str | None) -> Fighter:
    """A fighter whose turn it is comes before her player's own character."""
    in_battle = (each for each in lookup.my_fighters(visit) if each.battle)
    up = (each.id for each in in_battle if each.id in visit.get(Battle, each.battle).up)
    return lookup.own_fighter(visit, name or next(up, None), public=True)


VOICES["underhive"] = Voices(_speaker, lambda visit: [each.name for each in lookup.my_fighters(visit)])
