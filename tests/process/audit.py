"""Play that goes on whatever happens to the bot, and the check of what it left behind."""

import asyncio
import itertools
import re
from collections import Counter, defaultdict
from contextlib import suppress

from bot.store.packing import unpack
from tests.loopback import text_of
from tests.process.tables import marker, query

# The test's own record of every post that the bot ever committed to sending.
_LEDGER = (
    "CREATE SCHEMA audit",
    "CREATE TABLE audit.owed (id bigint, campaign_id bigint, lane text, post jsonb)",
    """CREATE FUNCTION audit.owe() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN
    INSERT INTO audit.owed VALUES (NEW.id, NEW.campaign_id, NEW.lane, NEW.post);
    RETURN NEW; END $$""",
    "CREATE TRIGGER owe AFTER INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION audit.owe()",
)
_PHASES = ("assessment", "movement", "action", "consolidation")
_reasons = (f"reason{number}x" for number in itertools.count())
_scenes = (f"Scene {number}" for number in itertools.count())


async def open_ledger(engine):
    for statement in _LEDGER:
        await query(engine, statement)


async def play(table, chance):
    """Roll, speak, open scenes, shoot, award XP and advance, with no wait for replies."""
    discord, typed = table.discord, set()

    async def type_in(user, command, **options):
        with suppress(TimeoutError):
            await discord.slash(user, table.here, command, **options)

    moves = [
        lambda: type_in(table.mara, "roll", dice="2d6+100", reason=next(_reasons)),
        lambda: type_in(table.theo, "roll", dice="2d6+100", reason=next(_reasons)),
        lambda: type_in(table.theo, "roll", dice="2d6+100", reason=next(_reasons), secret=True),
        lambda: type_in(table.mara, "shoot", target="Grub"),
        lambda: type_in(table.gm, "gm xp", fighter="Vex, Grub", amount=1),
        lambda: type_in(table.gm, "gm advance", now=True),
        lambda: type_in(table.mara, "say", words="Down! [[2d6]]"),
        lambda: type_in(table.gm, "narrate", words="Dust falls."),
        lambda: type_in(table.gm, "scene", name=next(_scenes), cast="Vex, Grub"),
        lambda: type_in(table.theo, "test", stat="Initiative"),
    ]
    weights = 6, 6, 3, 2, 2, 2, 5, 2, 1, 2
    try:
        while True:
            await asyncio.sleep(chance.uniform(0, 0.25))
            if discord.gateway.listening(discord.gateway.shard_of(table.place["guild_id"])):
                typed.add(task := asyncio.create_task(chance.choices(moves, weights)[0]()))
                task.add_done_callback(typed.discard)
    finally:
        for task in typed:
            task.cancel()


async def check(table):
    """Fail if a promise was broken in this campaign. Give how much was checked."""
    await table.settled(seconds=240)
    personas = sum("webhook_id" in each for at in _channels(table) for each in table.discord.history(at))
    return Counter(
        rolls=await _rolls(table),
        posts=await _posts(table),
        entries=await _wholeness(table),
        personas=personas,
        scenes=len(table.threads("Scene")),
        turns=len(table.threads("Turn")),
        battles=len(await table.events("BattleEnded")),
    )


def _channels(table):
    return [table.place, *table.discord.threads(table.place)]


async def _rolls(table):
    """Every roll that anyone saw is stored, once, with the same total."""
    rows = await table.query(
        """SELECT text, told, position
        FROM words JOIN journal USING (campaign_id, seq) WHERE campaign_id = :id AND text LIKE '%reason%'"""
    )
    stored = {
        re.search(r"reason\d+x", words)[0]: unpack(told)[at]["event"]["total"] for words, told, at in rows
    }
    assert len(stored) == len(rows), "a roll is stored twice"
    shown = [text_of(each) for at in _channels(table) for each in table.discord.messages[at["id"]].values()]
    seen = [(found[0], text) for text in shown if (found := re.search(r"reason\d+x", text))]
    for reason, text in seen:
        assert f"**{stored.get(reason)}**" in text, f"seen but not stored: {text}"
    return len(seen)


async def _posts(table):
    """Every public entry is owed a post, and each thread holds what it is owed: once, in order."""
    places = await table.query("SELECT key, channel, board_message FROM places WHERE campaign_id = :id")
    channel_of = {key: str(channel) for key, channel, _ in places}
    boards = {str(board) for *_, board in places if board}
    owed, told = defaultdict(list), set()
    for lane, post in await table.query(
        "SELECT lane, post FROM audit.owed WHERE campaign_id = :id ORDER BY id"
    ):
        part = marker({"content": post["marker"]})
        assert part, f"an unexpected notice: {post}"
        told.add(part[0])
        owed[channel_of.get(lane) or lane.removeprefix("thread:")].append("status" if post["board"] else part)
    found = {
        at["id"]: ["status" if each["id"] in boards else marker(each) for each in table.discord.history(at)]
        for at in _channels(table)
    }
    for channel in owed | found:
        assert found[channel] == owed[channel], f"{found[channel]} were posted, for {owed[channel]}"
    opened = Counter(each["name"] for each in table.threads("Turn") + table.threads("Scene"))
    assert set(opened.values()) <= {1}, f"a thread was opened twice: {opened}"
    public = await table.query(
        """SELECT number FROM journal
        WHERE campaign_id = :id AND number > :mustered AND cause NOT LIKE 'outage:%'""",
        mustered=table.mustered,
    )
    assert told >= {number for (number,) in public}, "a public entry was never queued"
    return sum(map(len, found.values()))


async def _wholeness(table):
    """No action is half applied: the state is what the journal adds up to."""
    ((entries, last, counted),) = await table.query(
        """SELECT count(*), max(seq), (SELECT entries FROM campaigns WHERE id = :id)
        FROM journal WHERE campaign_id = :id"""
    )
    assert entries == last == counted
    gained = await table.events("XpGained")
    for id, xp in await table.query("SELECT id, state -> 'xp' FROM fighters WHERE campaign_id = :id"):
        if id in table.starting_xp:
            assert xp == table.starting_xp[id] + sum(
                each["amount"] for each in gained if each["fighter"] == id
            )
    opened = [(each["number"], each["phase"]) for each in await table.events("PhaseOpened")]
    assert opened == [(1 + at // 4, _PHASES[at % 4]) for at in range(len(opened))]
    now = await table.query(
        "SELECT number, state ->> 'phase' FROM turns WHERE campaign_id = :id ORDER BY number"
    )
    assert now[-1:] == opened[-1:]
    return entries
