"""What a person is told about her data."""

from pydantic_core import to_json

from bot.core.dispatch import case_of
from bot.features.exports import files
from bot.features.exports.views import file_message
from bot.features.privacy import erasing
from bot.features.privacy.stored_data import Data
from bot.store.backups import DAYS_KEPT
from bot.ui.messages import Message, lines
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import count, escape, listing
from rules.audience import Member

NOTHING = "Hivepost stores nothing about you."


@case_of(render_event)
def show_player_erased(event: erasing.PlayerErased, view: RenderContext) -> str:
    gms = any(member.gm for member in view.ctx.all(Member))
    return lines(
        "A player has left and had their data erased. What they played stays, for the GM to hand on.",
        "Nothing from before this can be undone.",
        None if gms else "There is no GM now. A manager of this server can appoint one with /campaign gm.",
    )


def stored(user: int, parts: list[Data]) -> Message:
    if not parts:
        return Message(NOTHING)
    text = lines(
        "This file has all that Hivepost stores about you, and /privacy erase takes it away. You are in:",
        (
            f"- **{escape(part['campaign'])}**: {count(len(part['entries']), 'entry', 'entries')}"
            + (", as a GM" if part["gm"] else "")
            for part in parts
        ),
    )
    data = to_json({"discord_id": str(user), "campaigns": parts}, indent=1)
    return file_message(text, "my data", files.gzip_if_large(data))


def before_erasing(parts: list[Data]) -> Message:
    if not parts:
        return Message(NOTHING)
    names = listing(f"**{escape(part['campaign'])}**" for part in parts)
    return Message(
        lines(
            f"This takes you out of {names}, for good.",
            "**Erased:** your Discord id, all that you wrote, your notes and your characters' pictures.",
            "**Kept, with no link to you:** your characters and gangs, their names, and their dice.",
            "Posts that are already in Discord stay there. A moderator can delete them.",
            "To go ahead, run /privacy erase again with **confirm** set to True.",
        )
    )


def erased(campaigns: int) -> Message:
    if not campaigns:
        return Message(NOTHING)
    return Message(
        f"You are erased from {count(campaigns, 'campaign')}. The host's daily backups drop it within "
        f"{DAYS_KEPT} days, and restoring one won't bring it back."
    )
