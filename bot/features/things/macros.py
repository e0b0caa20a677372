"""/macro"""

import re

from discord import app_commands

from bot.core.requests import SlashOnlyAction
from bot.delivery.interactions import respond
from bot.features.rolls.names import NamedRoll, macros_of
from bot.features.things import common
from bot.store.context import CampaignContext
from bot.ui.messages import Message, Page, Select, lines, paginate
from bot.ui.options import Interaction
from bot.ui.text import clip, escape, small
from rules import names
from rules.dice import roll
from rules.dice.notation import limits
from rules.dice.notation.substitution import Substitution
from rules.errors import Refusal, keeping
from rules.things.records import Macro

_NAME = re.compile(r"(?!d ?\d|(?:d|df|adv|dis|floor|ceil|round)\b)[^\W\d_](?:[\w' -]*\w)?", re.IGNORECASE)
_WORDS = re.compile(r"(?<!\w)[^\W\d_]+(?:[' ][^\W\d_]+)*(?!\w)")
_TYPICAL = 10
ROWS = 15


class SaveMacro(SlashOnlyAction, tag="SaveMacro"):
    name: str
    dice: str
    everyone: bool

    def run(self, ctx: CampaignContext) -> None:
        if self.everyone:
            ctx.require_gm()
        with keeping(self.dice):
            name, dice = names.new_name(self.name), names.tidy(self.dice)
            if not _NAME.fullmatch(name):
                raise Refusal("Name it with words that don't read as dice, such as attack or fire bolt.")
            _require_rollable(ctx, names.at_most(limits.LENGTH, dice, "A roll"))
            old = common.named((each for each in ctx.all(Macro) if common.is_mine(ctx, each)), name)
            id = common.id_for(ctx, Macro, old)
        macro = ctx.put(Macro(id, ctx.me.id, name, None if self.everyone else (), dice))
        common.announce(ctx, macro, "changes the saved roll" if old else "saves the roll")


def _require_rollable(ctx: CampaignContext, dice: str) -> None:
    """Try a roll out. A GM's may be for any sheet, so in hers any words may stand for a number."""
    if ctx.is_gm and re.search(r"d[\d%@]|df\b", dice, re.IGNORECASE):
        anything = dict.fromkeys(_WORDS.findall(dice), _TYPICAL)
        roll(Substitution(lambda: anything, {}).apply(dice))
    else:
        roll(NamedRoll(ctx, dice, None).text)


class ShowMacros(Page, tag="ShowMacros"):
    page: int = 0

    def show(self, ctx: CampaignContext) -> Message:
        if not (macros := macros_of(ctx)):
            return Message("You have no saved rolls. Try `/macro save name:attack dice:d20+5`.")
        page = paginate(macros, self.page, ShowMacros, ROWS)
        rows = (f"**{escape(each.name)}** {escape(clip(each.dice, 100))}" for each in page.items)
        deletable = common.options(each for each in page.items if common.may_delete(ctx, each))
        hint = small("Type a name in `/roll`, or as `[[name]]` in `/say`.")
        delete = Select("Delete", common.DeleteThing(), deletable)
        return Message(lines(rows, hint, page.footer), [delete, *page.buttons])


macro = app_commands.Group(name="macro", description="Saved rolls", guild_only=True)


@macro.command(description="Save a roll under a name, for /roll and for [[name]] in /say")
@app_commands.describe(
    name="Such as attack", dice="Such as d20+STR", everyone="GM: let every player use it, with her own sheet"
)
async def save(interaction: Interaction, name: str, dice: str, everyone: bool = False) -> None:
    await respond(interaction, SaveMacro(name, dice, everyone))


@macro.command(name="list", description="See or delete your saved rolls")
async def list_macros(interaction: Interaction) -> None:
    await respond(interaction, ShowMacros())
