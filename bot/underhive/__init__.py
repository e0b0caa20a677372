"""The Necromunda game in Discord."""

from bot.systems import SYSTEMS
from rules.underhive.catalogue import standard

SYSTEMS["underhive"].catalogue = lambda state: standard()
