"""The Necromunda game in Discord."""

from bot.systems import SYSTEMS
from rules.underhive.houserules.amending import vet
from rules.underhive.houserules.records import catalogue_of

SYSTEMS["underhive"].catalogue = catalogue_of
SYSTEMS["underhive"].vet = vet
