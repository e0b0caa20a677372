"""A game is one definition, and a definition lists every module that has something to install."""

import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from discord.app_commands import Command

import bot
import rules
from bot import app
from bot.core.dispatch import Case
from bot.core.requests import Request
from bot.demo.simulator import open_simulated_server
from bot.features.definition import SHARED
from bot.installing import commands_of, install
from bot.party.definition import PARTY
from rules.state import Record
from rules.tagged import Tagged
from tests.support.tally_game import TALLY


def needs_listing(module, member):
    if isinstance(member, Case):
        return member.function.__module__ == module
    if isinstance(member, Command):
        return member.module == module
    if isinstance(member, type) and issubclass(member, Record | Tagged | Request):
        return member.__module__ == module and (vars(member).get("stored_tag") or vars(member).get("tag"))
    return False


def test_each_module_with_a_tagged_class_a_view_or_a_command_is_listed_once():
    found = (each for top in (bot, rules) for each in pkgutil.walk_packages(top.__path__, f"{top.__name__}."))
    needed = {
        module.name
        for module in found
        if any(needs_listing(module.name, each) for each in vars(import_module(module.name)).values())
    }
    listed = [module for each in (SHARED, PARTY, *app.GAMES) for module in each.modules]
    assert needed - set(listed) == set(), "Add these to `packages` in their definition.py"
    assert len(listed) == len(set(listed))


@pytest.mark.parametrize("game", app.GAMES, ids=lambda game: game.key)
def test_a_game_lists_only_its_own_modules(game):
    own = (f"bot.games.{game.key}.", f"rules.{game.key}.")
    assert [module for module in game.modules if not module.startswith(own)] == []


@pytest.mark.parametrize("game", app.GAMES, ids=lambda game: game.key)
def test_a_game_imports_no_other_games_rules(game):
    others = "|".join(each.key for each in app.GAMES if each is not game)
    paths = Path(bot.__path__[0], "games", game.key).rglob("*.py")
    assert [path for path in paths if re.search(rf"from rules\.({others})\b", path.read_text("utf-8"))] == []


def test_a_game_has_its_own_top_level_commands_and_no_shared_ones():
    names = {game.key: {each.name for each in commands_of(game)} for game in app.GAMES}
    assert names["herohammer"] == {"hero"}
    assert {"battle", "gang", "shoot"} <= names["underhive"]
    assert not {"gm", "odds", "campaign"} & names["underhive"]


def test_importing_installs_nothing():
    script = """
import bot.app, bot.installing as it
for game in bot.app.GAMES:
    it.commands_of(game)
tables = it.Record.known, it.Tagged.known, it.Request.known, it.SYSTEMS, it.STATUS_POSTS, it.REMINDERS
print(sum(map(len, tables)), len(bot.ui.rendering.render_event.registry))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0", "1"]


@pytest.fixture
def six_games(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(app, "load_features", lambda: app.wire([*app.GAMES, TALLY]))
        yield
    app.load_features.cache_clear()
    app.load_features()


def test_two_games_cannot_share_a_key(six_games):
    with pytest.raises(TypeError, match="both installed as tally"):
        install([TALLY, type(TALLY)(**vars(TALLY))])


async def test_a_sixth_game_plays_from_its_definition_alone(six_games, engine):
    async with open_simulated_server(engine) as server:
        gm = server.seat("Gwen", moderator=True)
        assert "Tally" in (await gm.run("campaign create", name="Sheep", system="tally")).public
        assert "The tally is 1." in (await gm.run("tally")).public
        assert "The tally is 2." in (await gm.press("Again")).public
        assert "The tally is 12." in (await gm.run("gm tally", by=10)).public
        assert "Count something." in (await gm.run("help")).private
        assert "This game has no characters." in (await gm.run("notes")).private
        assert "That is nobody." in (await gm.run("scene", name="Fold")).private
        assert "This campaign plays Tally: use /tally." in (await gm.run("gang show")).private
