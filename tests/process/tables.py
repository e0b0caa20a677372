"""A campaign played through the loopback server, and a look at what the database holds of it."""

import asyncio
import re
import time

from sqlalchemy import text

from bot.store.packing import unpack
from tests.loopback import FORUM, GUILD, text_of
from tests.loopback.guild import MEDIA


async def query(engine, statement, **values):
    async with engine.begin() as connection:
        result = await connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None


async def eventually(look, seconds=60):
    """Wait for a coroutine function to give something true, and give that."""
    async with asyncio.timeout(seconds):
        while True:
            if found := await look():
                return found
            await asyncio.sleep(0.05)


def marker(message):
    """Return the entry and the part that a post names in its last line, if it does."""
    found = re.search(r"(?:^|-# | · )entry (\d+)(?:\.(\d+))?$", text_of(message).rpartition("\n")[2])
    return found and (int(found[1]), int(found[2] or 1))


class Table:
    """Gwen runs it, for Mara and Theo. `place` is a text channel or a forum, and commands go to `here`."""

    def __init__(self, discord, engine, guild=GUILD, type=0, **extra):
        self.discord, self.engine, self.id = discord, engine, None
        self.gm, self.mara, self.theo = map(discord.add_user, ("Gwen", "Mara", "Theo"))
        self.place = discord.add_channel("table", type, guild_id=guild, **extra)
        self.here = self.home = (
            discord.add_thread(self.place, "Chat") if type in (FORUM, MEDIA) else self.place
        )

    async def begin(self):
        await self.discord.gateway.dispatch("CHANNEL_CREATE", self.place)
        name = f"Falls {self.place['id']}"
        await self.run(self.gm, "campaign create", name=name, channel=self.place)
        ((self.id,),) = await self.query("SELECT id FROM campaigns WHERE name = :name", name=name)
        await self.settled()
        return self

    async def muster(self):
        """Mara's Vex of the Iron Roses, and Theo's Grub of the Sump Dogs."""
        for player, gang, name in ((self.mara, "Iron Roses", "Vex"), (self.theo, "Sump Dogs", "Grub")):
            await self.run(player, "gang create", name=gang)
            await self.run(player, "character create", **{"name": name, "class": "Ganger"})
            await self.run(player, "character buy", item="Lasgun")
            await self.press(player, (await self.run(player, "character setup")).message, "Finish")
        ((self.mustered,),) = await self.query("SELECT public_entries FROM campaigns WHERE id = :id")
        self.starting_xp = dict(
            await self.query("SELECT id, state -> 'xp' FROM fighters WHERE campaign_id = :id")
        )
        await self.settled()
        return self

    async def first_turn(self):
        """Make the gangs, start campaign turns, and give the first one's thread."""
        await self.muster()
        await self.run(self.gm, "gm settings", pace="stepped")
        await self.run(self.gm, "gm advance")
        await self.settled()
        (thread,) = self.threads("Turn 1")
        return thread

    async def run(self, user, command, /, **options):
        """Type a command, and wait past any deferral."""
        return await self._finished(await self.discord.slash(user, self.here, command, **options))

    async def press(self, user, message, label):
        return await self._finished(await self.discord.click(user, message, label))

    async def _finished(self, reply):
        await self.discord.until(lambda: reply.text or reply.followups or reply.message.get("deleted"))
        return reply

    async def roll(self, reason):
        return await self.run(self.mara, "roll", dice="2d6", reason=reason)

    async def query(self, statement, **values):
        return await query(self.engine, statement, id=self.id, **values)

    async def settled(self, seconds=60):
        """Wait until nothing is owed to Discord."""

        async def empty():
            return not await self.query("SELECT id FROM outbox WHERE campaign_id = :id")

        await eventually(empty, seconds)

    async def events(self, *kinds):
        """Return the stored events of some kinds, oldest first."""
        rows = await self.query("SELECT told FROM journal WHERE campaign_id = :id ORDER BY seq")
        return [each["event"] for (told,) in rows for each in unpack(told) if each["event"]["tag"] in kinds]

    async def bring_deadlines_on(self, at=None):
        """Stand in for the days passing: move every deadline by as much as makes the last one due."""
        async with self.engine.begin() as connection:
            # The campaign's row is locked first, as the bot locks it, or the two could deadlock.
            values = {"id": self.id, "at": int(at or time.time())}
            await connection.execute(
                text("UPDATE campaigns SET entries = entries + 1 WHERE id = :id"), values
            )
            await connection.execute(
                text("""WITH due AS (SELECT max(at) - :at AS early FROM deadlines WHERE campaign_id = :id),
                aged AS (UPDATE turns SET state = state || '{"opened_at": 0}' WHERE campaign_id = :id)
                UPDATE deadlines SET at = at - early, state = state || jsonb_build_object('at', at - early)
                FROM due WHERE campaign_id = :id"""),
                values,
            )

    def threads(self, title):
        return [each for each in self.discord.threads(self.place) if title in each["name"]]

    def posts(self, words, channel=None):
        return [each for each in self.discord.history(channel or self.here) if words in text_of(each)]
