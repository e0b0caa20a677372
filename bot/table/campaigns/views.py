"""How a campaign's own affairs read."""

from bot.store.history import History
from bot.store.visit import Visit
from bot.systems import SYSTEMS
from bot.table.campaigns import actions
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.telling import Voice, call, tell
from bot.ui.text import count, escape, listing, mention, small
from rules.audience import Member


@tell.register
def _(event: actions.CampaignBegan, voice: Voice) -> str:
    system = SYSTEMS[event.system]
    return lines(
        f"## {escape(voice.visit.campaign.name)}",
        f"A {system.name} campaign, with {voice.author} as GM. Type /help to get started.",
        small("The codes below let anyone check the dice later."),
    )


@tell.register
def _(event: actions.GmChanged, voice: Voice) -> str:
    who = voice.author + ", as a manager of this server," * event.by_admin
    member = voice.call(event.member)
    return f"{who} makes {member} a GM." if event.gm else f"{who} stands {member} down as a GM."


@tell.register
def _(event: actions.PlaceLinked, voice: Voice) -> str:
    return f"This is now {'the home' if event.home else 'part'} of **{escape(voice.visit.campaign.name)}**."


@tell.register
def _(event: actions.CampaignRenamed, voice: Voice) -> str:
    return f"The campaign is now called **{voice.words}**."


@tell.register
def _(event: actions.CampaignEnded, voice: Voice) -> str:
    return f"{voice.author} ends **{escape(voice.visit.campaign.name)}**. Its /log can still be read."


class ShowCampaign(Page):
    async def open(self, visit: Visit, history: History) -> Message:
        campaign = visit.campaign
        staying = (each for each in visit.all(Member) if not each.erased)
        players = [mention(each.user) for each in staying if each.teams or not each.gm]
        troubles = await history.troubles() if visit.is_gm else []
        return Message(
            lines(
                f"## {escape(campaign.name)}",
                small(
                    f"{SYSTEMS[campaign.system].name} · {count(campaign.public_entries, 'entry', 'entries')}"
                ),
                "This campaign has ended." * campaign.ended,
                f"**GM** {call(visit, None)}",
                f"**Players** {listing(players)}",
                f"**Played in** <#{campaign.channel}>" if campaign.channel else None,
                (f"**Posts are held up.** {escape(trouble)}" for trouble in troubles),
            )
        )


class ConfirmEnd(Page):
    def show(self, visit: Visit) -> Message:
        visit.require_gm()
        return Message(
            f"End **{escape(visit.campaign.name)}**? Play stops for good and the dice secrets are opened."
            " Sheets and the log stay readable. This can't be undone.",
            [Button("End the campaign", actions.EndCampaign(), Style.DANGER)],
        )
