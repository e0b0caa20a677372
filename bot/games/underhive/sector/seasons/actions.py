"""Starting a campaign's first season, and its next."""

from bot.core.requests import Action
from bot.features.campaigns.actions import BeginCampaign
from bot.games.underhive.context import Context
from rules.errors import require_fresh
from rules.underhive.sector import turns
from rules.underhive.sector.season_records import season_of
from rules.underhive.sector.seasons import renewal


class BeginWithSeason(BeginCampaign, tag="BeginWithSeason"):
    """Begin a campaign whose seasons have `turns` turns, or else the usual number."""

    turns: int | None = None

    def run(self, ctx: Context) -> None:
        super().run(ctx)
        if self.turns is not None:
            renewal.set_length(ctx, self.turns)


class BeginNextSeason(Action, tag="BeginNextSeason"):
    """Begin the next season. `after` is the one whose finale holds the button."""

    heavy = True

    after: int

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        season = season_of(ctx)
        require_fresh((self.after, True), (season.number, season.over), "from an earlier season")
        turns.advance(ctx, ctx.me.id)
