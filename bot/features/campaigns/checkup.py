"""/campaign check: what would keep a campaign from posting, and how to fix it."""

from bot.delivery import diagnostics
from bot.delivery.answer import Answer
from bot.features.campaigns.commands import campaign
from bot.ui.messages import Message, lines
from bot.ui.options import Interaction, caller_of
from bot.ui.text import escape, small

FAILED_DEADLINE = "A deadline has passed without being settled. Ask the host to look in Hivepost's log."


@campaign.command(description="GM: look for missing permissions, and retry any posts that are stuck")
async def check(interaction: Interaction) -> None:
    bot = interaction.client

    async def reply(answer: Answer) -> None:
        async with bot.store.read(caller_of(interaction)) as (ctx, _):
            if not ctx.caller.manages_server:
                ctx.require_gm()
        played = ctx.campaign
        async with bot.handler.long_jobs.turn(interaction.user.id):
            await bot.sender.retry_stuck(played.id)
            unoffered = await bot.server_commands.offer(played.guild, afresh=True)
            faults = await diagnostics.faults_of(bot, bot.store.direct, played)
        faults += [f"{fault} Tell the host." for fault in await bot.health.faults_everywhere()]
        faults += map(escape, filter(None, [await bot.commands.trouble(), unoffered]))
        if await diagnostics.has_failed_deadline(bot.store.direct, played.id, ctx.now):
            faults.append(FAILED_DEADLINE)
        name = f"**{escape(played.name)}**"
        report = lines(
            f"{name} needs attention." if faults else f"All is well with {name}.",
            (f"- {fault}" for fault in faults),
            small("Nothing is lost. Mend these, then run /campaign check again.")
            if faults
            else small("The database answers, Hivepost has the permissions it needs, and no post is stuck."),
        )
        await answer.private(played.id, Message(report))

    await bot.handler.answer(interaction, reply)
