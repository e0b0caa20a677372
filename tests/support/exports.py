"""Files that go to and from the bot."""

import json

from discord import Permissions
from sqlalchemy import select, text

from bot.demo.simulator import SimulatedUser
from bot.features.exports import files
from bot.store import models
from bot.store.packing import unpack


def attachment(stage, seen):
    """Return the name and the bytes of the one file in a step's messages."""
    (file,) = [each for message in seen.messages for each in message.attachments]
    return file["filename"], stage.env.backend.cdn.get(file["url"])


async def exported(seat, **options):
    return attachment(seat.stage, await seat.run("campaign export", **options))[1]


def forged(document):
    """Write an edited export with a checksum to match, as somebody who meant to deceive would."""
    return json.dumps(document | {"checksum": files.checksum(document)}).encode()


def move_to_another_server(stage):
    stage.guild = stage.env.create_guild("Hive Secundus")
    stage.channel = stage.here = stage.guild.create_text_channel("table")
    stage.forum = stage.guild.create_forum_channel("campaigns")


def reseat(seat, *, moderator=False):
    """Seat the same person in the stage's present server."""
    stage = seat.stage
    roles = [stage.guild.create_role("GM", permissions=Permissions(manage_threads=True))] * moderator
    return SimulatedUser(stage, stage.guild.add_member(seat.actor.user, roles=roles))


async def everything(engine):
    """Return the whole database as text, with the journal's events unpacked."""
    async with engine.connect() as connection:
        tables = (text(f"SELECT string_agg(t::text, ' ') FROM {name} t") for name in models.metadata.tables)
        events = [str(unpack(told)) for told in await connection.scalars(select(models.journal.c.told))]
        return " ".join([await connection.scalar(query) or "" for query in tables] + events)
