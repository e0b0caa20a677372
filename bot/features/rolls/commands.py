"""/roll, /odds dice and /gm dice"""

from discord import app_commands

from bot.delivery.answer import Answer
from bot.delivery.interactions import calculate, respond
from bot.features.cast_options import Playable
from bot.features.rolls import actions, views
from bot.features.rolls.names import NamedRoll
from bot.runtime.threads import give_way, in_thread
from bot.store.context import CampaignContext
from bot.ui import odds as tables
from bot.ui.messages import Message, Page, lines
from bot.ui.options import Interaction, gm, odds
from bot.ui.text import clip, escape, mention, small
from rules import dice as notation
from rules import names
from rules.dice.notation.substitution import may_hold_names

NOTATION = "Such as 2d6+1, d66, 4d6kh3 or 8d6cs>=5"


@app_commands.command(description="Roll dice")
@app_commands.describe(
    dice=NOTATION,
    reason="What the roll is for",
    secret="Show it only to you and the GM",
    character="Whose numbers to use in a roll such as d20+STR, if not your own",
)
async def roll(
    interaction: Interaction,
    dice: str,
    reason: app_commands.Range[str, None, 500] = "",
    secret: bool = False,
    character: Playable | None = None,
) -> None:
    async def off_the_record(answer: Answer) -> None:
        rolled = notation.roll(names.tidy(dice))
        text = views.roll_text(mention(interaction.user.id), rolled, names.tidy(reason), secret=secret)
        await (answer.private(0, Message(text)) if secret else answer.aloud(text))

    bot = interaction.client
    # A user's own install also reaches a server that the bot has left, where its campaigns can't post.
    if interaction.guild_id and bot.is_in(interaction.guild_id) is False:
        await bot.handler.answer(interaction, off_the_record)
    else:
        await respond(interaction, actions.RollDice(dice, reason, secret, character), outside=off_the_record)


def _odds_text(dice: str) -> str:
    found = notation.chances(dice, give_way)
    mean = sum(total * float(chance) for total, chance in found.outcomes.items())
    rows = tables.banded(found.outcomes)
    if found.is_test:
        rows = {"passes" if total else "fails": chance for total, chance in found.outcomes.items()}
    summary = f"passes {tables.percent(mean)} of the time" if found.is_test else f"averages {mean:,.2f}"
    return lines(
        f"**{escape(clip(names.tidy(dice), 200))}** {summary}",
        tables.table(rows, exact=found.exact),
        (small(escape(note)) for note in found.notes),
        None if found.exact else small(f"Too many cases to count, so this is from {found.trials:,} trials."),
    )


class ShowNamedOdds(Page, tag="ShowNamedOdds"):
    """The odds of a roll that may name the caller's numbers or saved rolls."""

    heavy = long = True

    dice: str

    def show(self, ctx: CampaignContext) -> Message:
        named = NamedRoll(ctx, names.tidy(self.dice), None)
        return Message(lines(_odds_text(named.text), named.note and small(escape(named.note))))


@odds.command(name="dice", description="The chance of each total")
@app_commands.describe(dice=NOTATION)
async def odds_dice(interaction: Interaction, dice: str) -> None:
    async def with_no_sheet(answer: Answer) -> None:
        async with interaction.client.handler.long_jobs.turn(interaction.user.id):
            text = await in_thread(_odds_text, dice)
        await answer.private(0, Message(text))

    if may_hold_names(dice):
        await respond(interaction, ShowNamedOdds(dice), outside=with_no_sheet)
    else:
        await calculate(interaction, lambda: _odds_text(dice))


@gm.command(name="dice", description="Open the secret behind the dice so far, and seal a new one")
async def gm_dice(interaction: Interaction) -> None:
    await respond(interaction, actions.RenewDice())
