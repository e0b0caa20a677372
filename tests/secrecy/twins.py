"""Playing one public game twice, with different secrets for one player and all else the same."""

import time
from contextlib import contextmanager
from random import Random

from sqlalchemy import delete

from bot.delivery import installs
from bot.demo.simulator import open_simulated_server
from bot.store import models
from bot.store.context import CampaignContext
from rules.audience import Member, Viewer
from rules.dice import KeyedDice, ThrownDice
from rules.play import HOUR, Play

START = int(time.time())


class Game:
    """One of the two games. Mara keeps the secrets. Theo is her rival, and so is Ines, who is also a GM."""

    def __init__(self, stage, first):
        self.stage, self.first = stage, first
        self.gm, self.ines = (stage.seat(name, moderator=True) for name in ("Gwen", "Ines"))
        self.mara, self.theo = stage.seat("Mara"), stage.seat("Theo")
        self.now = START
        self.shown = []
        stage.bot.store.now = lambda: self.now

    def either(self, one, other):
        return one if self.first else other

    def later(self):
        self.now += HOUR


def load_dice(game, patch):
    """Make every die fall alike in both games, but for those that are rolled in secret for Mara."""
    live_draw = KeyedDice.draw

    def draw(dice, count, sides):
        chance = getattr(dice, "chance", None) or Random(dice.counter)
        return [chance.randint(1, sides) for _ in live_draw(dice, count, sides)]

    @contextmanager
    def privately(ctx, *audience):
        hers = any(Viewer.of(each).sees(audience) for each in ctx.under(Member, game.mara.actor.id))
        seed = f"{audience} {ctx.campaign.public_entries} {hers and game.first}"
        ctx.hidden_dice.chance = vars(ctx).setdefault("chances", {}).setdefault(seed, Random(seed))
        with Play.privately(ctx, *audience):
            yield

    def at_least(dice, target, label):
        """No recruit comes from a Settlement, since everyone would see her on the roster."""
        return ThrownDice.at_least(dice, target, label) and label != "Settlement"

    patch.setattr(KeyedDice, "draw", draw)
    patch.setattr(KeyedDice, "at_least", at_least)
    patch.setattr(CampaignContext, "privately", privately)


async def play_twice(engine, monkeypatch, script):
    """Return what `script` returns from each game."""
    results = []
    for first in (True, False):
        async with engine.begin() as connection:
            await connection.execute(delete(models.campaigns))
            await connection.execute(delete(models.memos))
        async with open_simulated_server(engine) as stage:
            # As in a server that plays every game, so that a rival can try every command.
            await stage.bot.commands.send(installs.global_commands(stage.bot.tree))
            with monkeypatch.context() as patch:
                game = Game(stage, first)
                load_dice(game, patch)
                patch.setattr(stage.bot.handler.allowance, "spend", lambda *given, **more: None)
                results.append(await script(game))
    return results
