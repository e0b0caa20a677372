"""Adding bots to a campaign, and handing a gang to one."""

from bot.core.requests import SlashOnlyAction
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.seasons.actions import BeginWithSeason
from rules.underhive import starter
from rules.underhive.sector import turns
from rules.underhive.sector.bot_records import Level, Temperament
from rules.underhive.sector.bots import joining
from rules.underhive.sector.maps import layouts, setup


class AddBots(SlashOnlyAction, tag="AddBots"):
    heavy = True

    count: int
    level: Level
    temperament: Temperament | None
    house: str | None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        for _ in range(self.count):
            joining.arrive(ctx, self.level, self.temperament, lookup.house(ctx, self.house))


class HandToBot(SlashOnlyAction, tag="HandToBot"):
    heavy = True

    gang: str
    level: Level
    temperament: Temperament | None

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang, public=True)
        joining.take_over(ctx, gang, self.level, self.temperament)


class BeginSoloCampaign(BeginWithSeason, tag="BeginSoloCampaign"):
    """Begin a campaign with a ready gang for the founder and one for each bot, and open turn 1."""

    heavy = True

    bots: int = 1
    level: Level = "normal"

    def run(self, ctx: Context) -> None:
        super().run(ctx)
        with starter.summed_up(ctx):
            setup.lay(ctx, layouts.generate(self.bots + 1, ctx.dice.die("Sector", sides=layouts.SEEDS)))
        starter.hire_ready_gang(ctx, ctx.me, starter.rarest_house(ctx), None)
        for _ in range(self.bots):
            joining.arrive(ctx, self.level)
        with starter.summed_up(ctx):
            setup.begin_play(ctx)
        turns.advance(ctx, ctx.me.id)
