"""Thousands of campaigns on one bot, and their players."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select, text

from benchmarks.harness.campaigns import USUAL, generate
from benchmarks.scenarios.battles import next_up, start_battle
from bot.delivery import status_posts
from bot.store import models

MIX = ("roll", "roll", "attack", "attack", "sheet", "roster", "orders")
AT_ONCE = 20
MOST_SERVERS = 1000
# Copy n has its channels and users n steps below the original's, and its server as `add_guild` makes them.
_CHANNEL_STEP, _SERVER_STEP = 1 << 40, 1 << 22
_SHIFTED = {
    "campaign_id": "campaign_id + n",
    "channel": f"channel - n * {_CHANNEL_STEP}",
    "board_channel": f"board_channel - n * {_CHANNEL_STEP}",
    "guild": f"guild + n % {MOST_SERVERS} * {_SERVER_STEP}",
}
_SET_CHECKSUM = text("UPDATE places SET board_checksum = :checksum WHERE campaign_id = :id AND key = :key")


class Group:
    """The players of one campaign, who are in a battle and owe orders for a turn."""

    def __init__(self, model, copy, up, home, turn, battle):
        self._copy = copy
        self.model, self.home, self.turn, self.battle = model, home, turn, battle
        self.up, self.waiting = up, model.theo if up is model.mara else model.mara

    async def play(self, mix=MIX):
        """Use one of the everyday commands, and give the reply."""
        table, chance = self.model, self.model.lab.chance
        seat, slash = chance.choice(table.seats[2:]), table.discord.slash
        match chance.choice(mix):
            case "roll":
                return await slash(self._user(seat), self.home, "roll", dice=f"{chance.randint(1, 6)}d6+1")
            case "sheet":
                return await slash(self._user(seat), self.home, "character show", fighter=self._anyone(seat))
            case "roster":
                return await slash(self._user(seat), self.home, "gang show")
            case "orders":
                return await slash(
                    self._user(seat), self.turn, "orders", task="stay", fighters=self._anyone(seat)
                )
        reply = await slash(
            self._user(self.up), self.battle, "shoot", target=self._anyone(self.waiting), range=4
        )
        called = re.findall(r"Next:.*<@(\d+)>", reply.text)
        if called == [self._user(self.waiting)["id"]] or "isn't your turn" in reply.text:
            self.up, self.waiting = self.waiting, self.up
        return reply

    def _user(self, seat):
        """Each copy has its own users, since the bot serves a user one command at a time."""
        members, id = self.model.discord.members, str(int(seat.user["id"]) - self._copy * _CHANNEL_STEP)
        members[id] = members[seat.user["id"]]
        return seat.user | {"id": id}

    def _anyone(self, seat):
        return self.model.lab.chance.choice(self.model.fighters(seat))


async def gather(lab, count):
    """Store copies of a usual campaign with a short journal, and start the bot afresh."""
    model = await generate(lab, "underhive", replace(USUAL, entries=0))
    with model.untimed():
        await start_battle(model)
        model.here, battle = model.home, model.here
        await model.gm.run("gm advance")
        model.enter_thread()
    up, *_ = await next_up(model)
    await lab.bot.stop()
    state = await lab.store.look(model.campaign)
    async with lab.store.engine.begin() as connection:
        await connection.execute(text("SET LOCAL session_replication_role = replica"))  # No keys are checked.
        for table in models.metadata.sorted_tables:
            if table is models.campaigns or "campaign_id" in table.c:
                await connection.execute(_copies(table), {"copies": count - 1})
        await _mend_checksums(connection, state)
        await connection.execute(text("ANALYZE"))
    for _ in range(min(count, MOST_SERVERS) - 1):
        lab.discord.add_guild()
    places = model.home, model.here, battle
    groups = [Group(model, n, up, *(_copy(lab.discord, each, n) for each in places)) for n in range(count)]
    await lab.start_bot()
    return groups


def _copies(table):
    shifted = _SHIFTED | ({"id": "id + n"} if table is models.campaigns else {})
    if table is models.members:
        user = f'"user" - n * {_CHANNEL_STEP}'
        shifted |= {"user": user, "state": f"state || jsonb_build_object('user', {user})"}
    columns = ", ".join(shifted.get(each, f'"{each}"') for each in models.written_columns(table))
    names = ", ".join(f'"{each}"' for each in models.written_columns(table))
    return text(
        f"INSERT INTO {table.name} ({names}) SELECT {columns} "
        f"FROM generate_series(1, CAST(:copies AS bigint)) n, {table.name} ORDER BY n"
    )


async def _mend_checksums(connection, ctx):
    """A status post's buttons hold its campaign's id, so each copy would seem to need an edit."""
    place, rows = models.places.c, []
    for id, key in await connection.execute(
        select(place.campaign_id, place.key).where(place.board_message.is_not(None))
    ):
        ctx.campaign = replace(ctx.campaign, id=id)
        rows.append({"id": id, "key": key, "checksum": status_posts.draw(ctx, key).checksum()})
    await connection.execute(_SET_CHECKSUM, rows)


def _copy(discord, channel, n):
    ids = {key: str(int(channel[key]) - n * _CHANNEL_STEP) for key in ("id", "parent_id") if key in channel}
    copy = discord.channels[ids["id"]] = channel | ids | {"guild_id": discord.guilds[n % MOST_SERVERS]}
    messages = discord.messages[channel["id"]].items()
    discord.messages[copy["id"]] = {id: message | {"channel_id": copy["id"]} for id, message in messages}
    return copy


async def keep_busy(interact, times):
    """Have several users each send the next interaction as the last is answered. Give the seconds taken."""
    left, began = iter(range(times)), time.monotonic()

    async def user():
        for _ in left:
            with suppress(TimeoutError):
                await interact()

    await asyncio.gather(*(user() for _ in range(AT_ONCE)))
    return time.monotonic() - began


async def at_a_rate(interact, per_second, until):
    """Send interactions whether or not the last are answered. Give each reply, or None for one too late."""

    async def attempt():
        try:
            return await interact()
        except TimeoutError:
            return None

    began, sent = time.monotonic(), []
    while not until():
        due = int((time.monotonic() - began) * per_second) + 1
        sent += [asyncio.create_task(attempt()) for _ in range(due - len(sent))]
        await asyncio.sleep(0.005)
    return await asyncio.gather(*sent)
