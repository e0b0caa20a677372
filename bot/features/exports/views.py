"""How exports and imports read."""

import re

from bot.core.dispatch import case_of
from bot.features.exports import actions, files
from bot.store.context import CampaignContext
from bot.store.posts import Upload
from bot.ui.messages import Message
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape, when
from rules.errors import Refusal
from rules.names import fold


class DataFile(Upload, tag="DataFile"):
    """A file that is ready made. It goes only into private replies, and is never stored."""

    name: str
    data: bytes

    @property
    def filename(self) -> str:
        return self.name

    def render(self) -> bytes:
        return self.data


@case_of(render_event)
def show_campaign_exported(event: actions.CampaignExported, view: RenderContext) -> str:
    return f"{view.author} exports the campaign. The file holds every player's secrets."


@case_of(render_event)
def show_campaign_imported(event: actions.CampaignImported, view: RenderContext) -> str:
    return (
        f"## {escape(view.ctx.campaign.name)}\n{view.author} imports this campaign from a file made on "
        f"{when(event.exported)}, and is a GM of it. Sheets, deadlines and the /log go on from there."
    )


def file_message(text: str, stem: str, data: bytes) -> Message:
    if len(data) > files.MOST_SENT:
        raise Refusal(
            f"Even packed, that file is over Discord's {files.MOST_SENT // 2**20} MB. "
            "The bot's host can save everything with hivepost backup."
        )
    name = "-".join(re.findall("[a-z0-9]+", fold(stem))) or "campaign"
    return Message(text, upload=DataFile(name + files.ending(data), data))


def campaign_file(ctx: CampaignContext, data: bytes) -> Message:
    return file_message(
        "Here is the whole campaign, with its secrets, so keep it from the players. "
        "/campaign import carries it on in any server.",
        ctx.campaign.name,
        data,
    )


def log_file(ctx: CampaignContext, data: bytes) -> Message:
    return file_message(
        "Here is the log, with any secrets that are yours to see. `hivepost verify` rechecks its dice.",
        f"{ctx.campaign.name} log",
        data,
    )
