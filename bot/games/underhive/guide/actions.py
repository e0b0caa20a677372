"""The quick start."""

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.seasons.actions import BeginWithSeason
from rules.errors import Refusal
from rules.underhive import starter


class BeginReadyCampaign(BeginWithSeason, tag="BeginReadyCampaign"):
    def run(self, ctx: Context) -> None:
        super().run(ctx)
        starter.set_up_campaign(ctx)


class TakeReadyGang(Action, tag="TakeReadyGang"):
    """Hire a ready gang, by default of the first house that the fewest gangs have."""

    name: str | None = None
    house: str | None = None

    def run(self, ctx: Context) -> None:
        if mine := lookup.my_gangs(ctx):
            raise Refusal(f"You play {mine[0].name} already. See it with /gang show.")
        house = lookup.house(ctx, self.house) or starter.rarest_house(ctx)
        starter.hire_ready_gang(ctx, ctx.me, house, self.name)


class PickFirstFight(Action, tag="PickFirstFight"):
    gang: int

    def run(self, ctx: Context) -> None:
        starter.first_fight(ctx, lookup.led_gang(ctx, self.gang, public=True))
