"""How a campaign's own affairs read."""

from bot.core.dispatch import case_of
from bot.core.systems import SYSTEMS
from bot.features.campaigns import actions
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.rendering import RenderContext, mention_of, render_event
from bot.ui.text import count, escape, listing, mention, small
from rules.audience import Member
from rules.names import capital_a


@case_of(render_event)
def show_campaign_began(event: actions.CampaignBegan, view: RenderContext) -> str:
    system = SYSTEMS[event.system]
    return lines(
        f"## {escape(view.ctx.campaign.name)}",
        f"{capital_a(system.name)} campaign, with {view.author} as GM. Type /help to get started.",
    )


@case_of(render_event)
def show_gm_changed(event: actions.GmChanged, view: RenderContext) -> str:
    who = view.author + (", as a manager of this server," if event.by_admin else "")
    member = view.ping(event.member)
    return f"{who} makes {member} a GM." if event.gm else f"{who} stands {member} down as a GM."


@case_of(render_event)
def show_place_linked(event: actions.PlaceLinked, view: RenderContext) -> str:
    return f"This is now {'the home' if event.home else 'part'} of **{escape(view.ctx.campaign.name)}**."


@case_of(render_event)
def show_campaign_renamed(event: actions.CampaignRenamed, view: RenderContext) -> str:
    return f"The campaign is now called **{view.words}**."


@case_of(render_event)
def show_campaign_ended(event: actions.CampaignEnded, view: RenderContext) -> str:
    return f"{view.author} ends **{escape(view.ctx.campaign.name)}**. Its /log can still be read."


class ShowCampaign(Page, tag="ShowCampaign"):
    async def open(self, ctx: CampaignContext, history: History) -> Message:
        campaign = ctx.campaign
        staying = (each for each in ctx.all(Member) if not each.erased)
        players = [mention(each.user) for each in staying if not ctx.viewer_of(each).all_seeing]
        troubles = await history.troubles() if ctx.is_gm else []
        entries = count(campaign.public_entries, "entry", "entries")
        text = lines(
            f"## {escape(campaign.name)}",
            small(f"{SYSTEMS[campaign.system].name} · {entries}"),
            "This campaign has ended." if campaign.ended else "",
            f"**GM** {mention_of(ctx, None)}",
            f"**Players** {listing(players)}",
            f"**Played in** <#{campaign.channel}>" if campaign.channel else None,
            (f"**Posts are held up.** {escape(trouble)}" for trouble in troubles),
        )
        return Message(text)


class ConfirmEnd(Page, tag="ConfirmEnd"):
    def show(self, ctx: CampaignContext) -> Message:
        ctx.require_gm()
        return Message(
            f"End **{escape(ctx.campaign.name)}**? Play stops for good and the dice secrets are opened."
            " Sheets and the log stay readable. This can't be undone.",
            [Button("End the campaign", actions.EndCampaign(), Style.DANGER)],
        )
