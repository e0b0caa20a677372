"""The last step of every request that changes a campaign."""

from bot.store.context import CampaignContext
from bot.store.store import Draft
from bot.ui import deadline_reminders, drafting
from rules import former_names


def finish(ctx: CampaignContext, *, quiet: bool = False) -> Draft:
    """Set reminders and keep former names, then draw the posts."""
    deadline_reminders.schedule_reminders(ctx)
    former_names.keep(ctx, ctx.campaign.entries + 1)
    return drafting.draft(ctx, quiet=quiet)
