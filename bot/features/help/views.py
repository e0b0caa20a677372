"""Help for this game, this phase and this person."""

from bot.core.systems import SYSTEMS
from bot.features.journal.views import ShowLog
from bot.features.recap.views import ShowRecap
from bot.features.registry import game_of
from bot.features.reminders import ShowNotifications
from bot.features.rulebook.views import ShowRule
from bot.features.todo.views import todo_button
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.text import escape, listing, small


def outside(*, may_start: bool, own: dict[str, int]) -> Message:
    """Return the help where nothing is played. `own` has the home of each of the caller's campaigns."""
    start = "**To run a game**" + (", with the Manage Threads permission" if not may_start else "")
    return Message(
        lines(
            "### Hivepost",
            "No campaign is played here.",
            (f"You play **{escape(name)}** in <#{channel}>." for name, channel in own.items()),
            start,
            f"`/quickstart story` for a story in {listing((each.name for each in SYSTEMS.values()), 'or')}",
            "`/quickstart campaign` for a Necromunda season on a map",
            "`/quickstart campaign bots:4` for a season by yourself",
            "**To play**, go to a campaign's channel and type `/help` there.",
            small("/roll, /odds, /rules and /todo work anywhere."),
        )
    )


class ShowHelp(Page, tag="ShowHelp"):
    def show(self, ctx: CampaignContext) -> Message:
        campaign = ctx.campaign
        heading = f"### {escape(campaign.name)}"
        if campaign.ended:
            text = "This campaign has ended. Start another here with `/campaign create`."
            return Message(lines(heading, text), [Button("Log", ShowLog())])
        guide = game_of(ctx).guide
        advice, plays = guide.advice(ctx), any(True for _ in guide.own_characters(ctx))
        has_played = plays or (ctx.member is not None and bool(ctx.member.teams))
        role = "the GM" if ctx.is_gm else "a player" if has_played else "new here"
        text = lines(
            heading,
            small(f"{SYSTEMS[campaign.system].name} · {advice.moment} · you are {role}"),
            f"**{advice.next_step}**",
            advice.commands,
            small("Give /help the name of any command to have it explained."),
        )
        usual = [
            Button("Recap", ShowRecap()),
            Button("Rules", ShowRule()),
            Button("Reminders", ShowNotifications()),
        ]
        return Message(text, [*advice.buttons, *todo_button(ctx), *usual])
