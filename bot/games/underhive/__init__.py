"""The Necromunda game in Discord."""

from bot.core.systems import SYSTEMS
from rules.underhive.houserules.amending import validate_stored
from rules.underhive.houserules.records import catalogue_of

SYSTEMS["underhive"].catalogue = catalogue_of
SYSTEMS["underhive"].vet = validate_stored
