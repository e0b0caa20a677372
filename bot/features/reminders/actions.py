"""Choosing between mentions, DMs and silence."""

from bot.core.requests import Action
from bot.store.context import CampaignContext
from bot.ui.notifications import NotificationPreference, Way, preference_of
from rules.play import Event


class NotificationsChosen(Event, tag="ReachChosen"):
    way: Way


class ChooseNotifications(Action, tag="ChooseReach"):
    way: Way

    def run(self, ctx: CampaignContext) -> None:
        me = ctx.me
        if preference_of(ctx, me) != self.way:
            old = ctx.under(NotificationPreference, me.id)
            ctx.put(NotificationPreference(old[0].id if old else ctx.new_secret_id(), me.id, self.way))
            ctx.make_irreversible()
            with ctx.privately(me.id):
                ctx.emit(NotificationsChosen(self.way))
