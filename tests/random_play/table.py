"""A simulated server on which every step is checked, and which remembers each control that it has shown."""

import logging
from collections import Counter
from copy import copy

import simcord
from sqlalchemy import text

from bot.store.history import History
from bot.store.models import RECORD_TABLES
from rules.audience import Member
from rules.errors import Refusal
from tests.loopback.payloads import check_sizes

_STORED = " || ".join(
    f"(SELECT coalesce(sum(hashtext(t::text)), 0) FROM {name} t) || ' '"
    for name in ("campaigns", "places", *RECORD_TABLES)
)
_SUMMARY = text(f"SELECT {_STORED}, (SELECT count(*) FROM outbox), (SELECT max(trouble) FROM outbox)")
_SECONDS_A_STEP = 20


class Complaints(logging.Handler):
    """The clock and the sender log their failures, and carry on."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


def controls_of(message):
    every = (control for row in message.components for control in row.get("components", ()))
    return [each for each in every if "custom_id" in each and not each.get("disabled")]


class Table:
    """`shown` has each version of each message with controls, oldest first. `fresh` has the last step's."""

    def __init__(self, stage, complaints):
        self.stage, self.backend, self._complaints = stage, stage.env.backend, complaints
        self.gm = stage.seat("Gwen", moderator=True).actor
        self.mara, self.theo, self.onlooker = (stage.seat(name).actor for name in ("Mara", "Theo", "Olly"))
        self.everyone = [self.gm, self.mara, self.theo, self.onlooker]
        self.campaign = None
        self.steps, self.outcomes, self.outcome = [], Counter(), ""
        self.shown, self.fresh, self.downloads = [], [], []
        self._known, self._stored, self._errors_seen = {}, None, 0
        self._now = stage.bot.store.now()
        stage.bot.store.now = lambda: self._now

    def channel(self, id):
        return simcord.ChannelHandle(self.stage.env, self.stage.guild, self.backend.get_channel(id))

    async def state(self):
        return await self.stage.bot.store.look(self.campaign)

    async def place(self, lane):
        async with self.stage.bot.store.direct.connect() as connection:
            history = History(connection, self.campaign)
            return self.channel(await history.channel(lane) or await history.channel("home"))

    async def present_gm(self):
        users = {each.user for each in (await self.state()).all(Member) if each.gm}
        return next((each for each in self.everyone if each.id in users), None)

    async def run(self, actor, where, command, /, **options):
        typed = "".join(f" {name}:{getattr(it, 'name', it)!r:.60}" for name, it in options.items())
        step = f"{actor.name} in {where.name}: /{command}{typed}"
        return await self.step(step, actor.slash(where, command, **options))

    async def use(self, actor, message, control, values=None):
        """Press or pick on a message as it once was, as a client that has missed an edit would."""
        channel = self.backend.messages[message.channel_id]
        current = channel.setdefault(message.id, copy(message))
        latest, current.components = current.components, message.components
        target, id = simcord.ResponseMessage(self.stage.env, current), control["custom_id"]
        using = (
            actor.click(target, custom_id=id)
            if values is None
            else actor.select(target, values, custom_id=id)
        )

        async def then_restore():
            result = await using
            if current.components is message.components:
                current.components = latest
            return result

        label = control.get("label") or control.get("placeholder")
        return await self.step(f"{actor.name}: [{label}] {id} {values or ''}", then_restore())

    async def wait(self, seconds):
        self._now += seconds
        self.backend.clock.advance(seconds)
        await self.step(f"{seconds} seconds pass", self.stage.bot.clock.fire_due())

    async def restart(self):
        await self.step("The bot restarts", self.stage.restart())
        self.stage.bot.store.now = lambda: self._now

    async def step(self, what, acting):
        """Do one thing, and check what must hold after anything."""
        self.steps.append(what)
        self._now += _SECONDS_A_STEP
        handler = self.stage.bot.handler
        before = handler.outcomes.copy()
        result = await acting
        self.outcome = next(iter(handler.outcomes - before), "other")
        self.outcomes[self.outcome] += 1
        stored, waiting, trouble = await self._summary()
        if waiting or not isinstance(result, simcord.InteractionResult):
            await self.stage.bot.sender.run_once()
            # Simcord gives a forum's opening post an id of its own, so that status post is made again.
            await self.stage.bot.sender.send_posts()
            stored, waiting, trouble = await self._summary()
        self._look()
        if self.fresh:
            self.steps[-1] += f"\n      {self.outcome}: {self.fresh[-1].content[:160]!r}"
        self.check_calls()
        assert self.outcome != "failed", "Something went wrong"
        assert getattr(result, "acknowledged", True), "The interaction was not answered"
        assert not waiting, f"A post is stuck: {trouble}"
        if self.outcome == "refused":
            assert stored == self._stored, "A refusal changed what is stored"
            assert not any(each.visible_to(None) for each in self.fresh), "A refusal was public"
        self._stored = stored
        return result

    def check_calls(self):
        """Nothing was raised or logged as an error, and all that went to Discord was within its limits."""
        # Simcord also collects the refusals that the command tree has answered.
        errors, self._errors_seen = self.stage.env.errors[self._errors_seen :], len(self.stage.env.errors)
        for error in errors:
            if not isinstance(error.__cause__, Refusal):
                raise error.__cause__ or error
        for record in self._complaints.records:
            raise AssertionError(record.getMessage()) from record.exc_info and record.exc_info[1]
        for call in self.backend.http_requests:
            if isinstance(call.json, dict) and "/commands" not in call.path:
                check_sizes(call.json.get("data") or call.json.get("message") or call.json)
        self.backend.http_requests.clear()
        self.backend.transcript.clear()

    async def _summary(self):
        async with self.stage.bot.store.direct.connect() as connection:
            return (await connection.execute(_SUMMARY)).one()

    def _look(self):
        self.fresh = []
        for message in self.stage.messages():
            if self.backend.get_channel(message.channel_id).guild_id is None:
                continue
            if self._known.get(message.id) != (seen := (message.content, message.components)):
                self._known[message.id] = seen
                self.fresh.append(copy(message))
        self.shown += filter(controls_of, self.fresh)
        files = (file for each in self.fresh if not each.visible_to(None) for file in each.attachments)
        self.downloads += [(each["filename"], self.backend.cdn.get(each["url"])) for each in files]
