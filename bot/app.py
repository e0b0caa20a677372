"""Puts the bot together from its features and games."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy.ext.asyncio import AsyncEngine

from bot.delivery.shards import UNSHARDED, Shards
from bot.features.campaigns.commands import create
from bot.features.definition import SHARED
from bot.features.registry import Game
from bot.features.rulebook.commands import rules
from bot.features.story.commands import story
from bot.host.client import Hivepost, client_for
from bot.installing import TopLevel, install, load_game, menus_of
from bot.party.definition import PARTY
from bot.store.store import Store
from bot.ui.options import choices

# Folders of `bot/games/`, in the order that commands offer them.
GAMES = tuple(map(load_game, ("underhive", "herohammer", "warphammer", "hellspace", "arkbound", "freeform")))


def wire(games: Sequence[Game]) -> list[TopLevel]:
    """Install the shared features and these games, and return all top-level commands."""
    names = {each.key: each.name for each in games}
    choices(system=names)(create)
    choices(system=names)(story)
    choices(game=names)(rules)
    return install([SHARED, PARTY, *games])


@cache
def load_features() -> list[TopLevel]:
    """Wire the bot, once. Nothing stored can be read before this."""
    return wire(GAMES)


def create_bot(engine: AsyncEngine, layout: Shards = UNSHARDED) -> Hivepost:
    client = client_for(Store(engine), layout)
    for command in load_features():
        client.tree.add_command(command)
    for menu in menus_of(SHARED):
        client.tree.add_command(menu)
    return client
