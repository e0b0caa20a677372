"""Puts the bot together from its feature folders."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from discord.app_commands import Command, Group
from sqlalchemy.ext.asyncio import AsyncEngine

import bot
from bot.delivery.shards import UNSHARDED, Shards
from bot.host.client import Hivepost, client_for
from bot.store.store import Store

NOT_FEATURES = ("cli", "core", "delivery", "demo", "host", "runtime", "store", "ui")

TopLevel = Command[Any, ..., Any] | Group


@cache
def load_features() -> list[TopLevel]:
    """Import every feature, so that its records, requests and views are known, and give its commands."""
    found: dict[str, TopLevel] = {}
    for folder in pkgutil.iter_modules(bot.__path__):
        if folder.ispkg and folder.name not in NOT_FEATURES:
            package = import_module(f"bot.{folder.name}")
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                for each in vars(import_module(module.name)).values():
                    if isinstance(each, Command | Group) and each.parent is None:
                        assert found.setdefault(each.name, each) is each, each.name
    return list(found.values())


def create_bot(engine: AsyncEngine, layout: Shards = UNSHARDED) -> Hivepost:
    client = client_for(Store(engine), layout)
    for command in load_features():
        client.tree.add_command(command)
    return client
