"""The last step of every request that changes a campaign."""

from collections.abc import Callable

from bot.core.dispatch import Case
from bot.store.context import CampaignContext
from bot.store.store import Draft
from bot.ui import deadline_reminders, drafting
from rules import former_names

_AFTER_ACTION: dict[Callable[[CampaignContext], None], None] = {}


def after_action(step: Callable[[CampaignContext], None]) -> Case:
    """Mark a function as one to call after each person's action, before its posts are drawn."""
    return Case(_AFTER_ACTION.setdefault, step)


def finish(ctx: CampaignContext, *, quiet: bool = False) -> Draft:
    """Set reminders and keep former names, then draw the posts."""
    for step in _AFTER_ACTION if ctx.caller.user is not None else ():
        step(ctx)
    deadline_reminders.schedule_reminders(ctx)
    former_names.keep(ctx, ctx.campaign.entries + 1)
    return drafting.draft(ctx, quiet=quiet)
