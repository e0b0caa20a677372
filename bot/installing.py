"""Collects what features and games define. Only `install` fills the bot's look-up tables."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from discord.app_commands import Command, ContextMenu, Group

from bot.core.dispatch import Case
from bot.core.requests import Request
from bot.core.systems import OWNERS, SYSTEMS
from bot.features.registry import GAMES, Feature, Game
from bot.ui.deadline_reminders import REMINDERS
from bot.ui.options import SharedGroup
from bot.ui.rendering import STATUS_POSTS
from rules.state import Record
from rules.tagged import Tagged

TopLevel = Command[Any, ..., Any] | Group

_TAGGED_FAMILIES: tuple[Any, ...] = (Record, Tagged, Request)


def load_game(key: str) -> Game:
    """Return the `GAME` in the `definition.py` of a folder of `bot/games/`."""
    game: Game = import_module(f"bot.games.{key}.definition").GAME
    return game


def _members(feature: Feature, kind: Any) -> Iterator[tuple[str, Any]]:
    for name in feature.modules:
        yield from ((name, each) for each in vars(import_module(name)).values() if isinstance(each, kind))


def classes_of(feature: Feature, family: type) -> dict[type, str]:
    """Return the subclasses of `family` that a feature defines, with their tags."""
    return {
        each: getattr(each, "tag" if family is Tagged else "stored_tag", "")
        for module, each in _members(feature, type)
        if each.__module__ == module and issubclass(each, family)
    }


def _all_commands(feature: Feature) -> list[TopLevel]:
    return list(dict.fromkeys(each for _, each in _members(feature, Command | Group)))


def commands_of(feature: Feature) -> list[TopLevel]:
    """Return a feature's or a game's own top-level commands."""
    return [each for each in _all_commands(feature) if not each.parent and SharedGroup not in each.extras]


def shared_commands_of(feature: Feature) -> list[TopLevel]:
    """Return what a feature or a game adds to groups such as /gm and /odds."""
    return [each for each in _all_commands(feature) if SharedGroup in each.extras]


def menus_of(feature: Feature) -> list[ContextMenu]:
    """Return the commands that a feature adds to the menu of a message."""
    return [each for _, each in _members(feature, ContextMenu)]


def install(features: Sequence[Feature]) -> list[TopLevel]:
    """Fill the look-up tables from these features and games, and return their top-level commands."""
    games = [each for each in features if isinstance(each, Game)]
    _fill(GAMES, [(each.key, each) for each in games])
    _fill(SYSTEMS, list(GAMES.items()))
    _fill(STATUS_POSTS, [pair for each in features for pair in each.status_posts.items()])
    _fill(REMINDERS, [pair for each in features for pair in each.reminders.items()])
    for family in _TAGGED_FAMILIES:
        tagged = [(tag, kind) for each in features for kind, tag in classes_of(each, family).items() if tag]
        _fill(family.known, tagged)
    _fill(OWNERS, [(owned, game.key) for game in games for owned in _owned_by(game)])

    shared: dict[SharedGroup, list[TopLevel]] = {}
    for feature in features:
        for _, case in _members(feature, Case):
            case.register(case.function)
        for command in shared_commands_of(feature):
            shared.setdefault(command.extras[SharedGroup], []).append(command)
    groups = [group.build(commands) for group, commands in shared.items()]
    return [*groups, *(command for each in features for command in commands_of(each))]


def _owned_by(game: Game) -> Iterator[object]:
    for family in _TAGGED_FAMILIES:
        yield from classes_of(game, family)
    for command in (*commands_of(game), *shared_commands_of(game)):
        yield from command.walk_commands() if isinstance(command, Group) else [command]


def _fill(table: dict[Any, Any], pairs: Sequence[tuple[Any, Any]]) -> None:
    table.clear()
    for key, value in pairs:
        if table.setdefault(key, value) is not value:
            raise TypeError(f"{value} and {table[key]} are both installed as {key}")
