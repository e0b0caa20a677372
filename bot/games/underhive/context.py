"""The contexts of a Necromunda campaign, whose catalogue has a known type."""

from bot.store.context import CampaignContext
from bot.ui.rendering import RenderContext
from rules.underhive.catalogue import Catalogue

Context = CampaignContext[Catalogue]
View = RenderContext[Catalogue]
