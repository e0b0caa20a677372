"""Chooses each step at random: a command, a control, a form, an undo, a wait or a restart."""

import json
from collections import Counter

import simcord
from discord import AppCommandOptionType as Kind
from discord import AppCommandType, app_commands

from bot.core.systems import OWNERS
from rules.play import DAY, HOUR
from tests.random_play import typing_in
from tests.random_play.table import controls_of

# These end a run, or take the table apart.
_RARE = ("campaign delete", "campaign end", "campaign gm", "campaign create", "privacy erase", "gang disband")
_ENDINGS = (" end", " settle", " bottle", " autopilot", " retire", " leave", "sector create")
_FOR_GMS = ("gm ", "sector ", "campaign ", "battle start", "gang bot", "handout", "table ", "clock", "scene")
_WHO = ("fighter", "character", "range")
_TEXT_BOX, _TRIES = 4, 3


class RandomPlayer:
    """Commands that start with any of `favourites` are typed more often."""

    def __init__(self, table, random, system, favourites):
        self.table, self.random = table, random
        tree = table.stage.bot.tree
        self._menus = [each.name for each in tree.get_commands(type=AppCommandType.message)]
        synced = set(table.gm.available_commands(table.stage.channel))
        commands = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
        self._commands = [each for each in commands if each.qualified_name in synced]
        self._weights = [_weight(each, system, favourites) for each in self._commands]
        self._here, self._called = table.stage.channel, table.mara
        self._wear = Counter()

    async def step(self):
        moves = {
            self._type: 45,
            self._press: 35,
            self._ask_what_to_do: 8,
            self._undo: 2,
            self._wait: 4,
            self._menu: 1,
            self._chat: 1,
            self._restart: 0.4,
        }
        if self._panels():
            moves[self._press_on_panel] = 150 if self.table.outcome == "served" else 30
        self._follow_the_talk()
        await self.random.choices(list(moves), list(moves.values()))[0]()

    def _chance(self, odds):
        return self.random.random() < odds

    def _follow_the_talk(self):
        for message in self.table.fresh:
            if message.visible_to(None):
                self._here = self.table.channel(message.channel_id)
                self._called = self._pinged(message) or self._called

    def _pinged(self, message):
        pinged = [each for each in self.table.everyone if each.mention in (message.content or "")]
        players = [each for each in pinged if each is not self.table.gm]
        return self.random.choice(players) if players else None

    def _anyone(self):
        return self.random.choices(self.table.everyone, (3, 4, 4, 1))[0]

    def _recent(self, things):
        """Choose one of the last few, or now and then any."""
        back = self.random.randrange(len(things)) if self._chance(0.2) else int(self.random.expovariate(0.4))
        return things[-1 - back % len(things)]

    def _somewhere(self):
        stage = self.table.stage
        if self._chance(0.6):
            return self._here
        return self._recent([stage.channel, *stage.channel.threads, *stage.forum.threads])

    async def _type(self):
        """Type a command, and try it again another way if it is refused."""
        command = self.random.choices(self._commands, self._weights)[0]
        for _ in range(_TRIES):
            await self._type_once(command)
            if self.table.outcome != "refused" or self._chance(0.4):
                return

    async def _type_once(self, command):
        name, where = command.qualified_name, self._somewhere()
        if (command.description.startswith("GM") or name.startswith(_FOR_GMS)) and self._chance(0.9):
            actor = self.table.gm
        else:
            actor = self._called if self._chance(0.6) else self._anyone()
        options, optional = {}, self.random.choice((0, 0.2, 0.5))
        for option in command.parameters:
            if option.required or self._chance(0.5 if option.display_name in _WHO else optional):
                options[option.display_name] = await self._value(actor, where, name, option, options)
        await self._fill(actor, await self.table.run(actor, where, name, **options))

    async def _ask_what_to_do(self):
        await self.table.run(self._anyone(), self._somewhere(), "todo")

    async def _value(self, actor, where, command, option, filled):
        name, stage = option.display_name, self.table.stage
        if option.choices:
            return self.random.choice(option.choices).value
        if option.autocomplete and self._chance(0.95):
            offered = await actor.autocomplete(where, command, name, "", **filled)
            self.table.check_calls()
            if offered:
                return self.random.choice(offered[: self.random.choice((2, None))])["value"]
        match option.type:
            case Kind.boolean:
                return self._chance(0.5)
            case Kind.integer | Kind.number:
                return typing_in.number(self.random, option.min_value, option.max_value)
            case Kind.user:
                return self._anyone()
            case Kind.channel:
                return self.random.choice((stage.channel, stage.forum))
            case Kind.attachment:
                return typing_in.file(self.random, command, self.table.downloads)
        return typing_in.text(self.random, name, command)[: option.max_value]

    async def _press(self):
        shown = self.table.shown
        if not shown:
            return await self._type()
        return await self._use_one_of([self.random.choice(shown)] if self._chance(0.15) else shown[-12:])

    async def _press_on_panel(self):
        await self._use_one_of(self._panels())

    def _panels(self):
        return [each for each in self.table.fresh if controls_of(each) and not each.visible_to(None)]

    async def _use_one_of(self, messages):
        """Prefer the newer messages, and the kinds of control that have been used or refused least."""
        every = [(age, each, it) for age, each in enumerate(reversed(messages)) for it in controls_of(each)]
        weights = [0.7**age / (1 + self._wear[_kind(control)]) for age, _, control in every]
        _, message, control = self.random.choices(every, weights)[0]
        actor = (self._chance(0.8) and (self._pinged(message) or self._called)) or self._anyone()
        if not message.visible_to(None):
            actor = next(each for each in self.table.everyone if message.visible_to(each.id))
        values = self._picks(control) if "options" in control else None
        await self._fill(actor, await self.table.use(actor, message, control, values))
        self._wear[_kind(control)] += 3 if self.table.outcome == "refused" else 1

    def _picks(self, control):
        many = self.random.randint(control.get("min_values", 1), control.get("max_values", 1))
        return [each["value"] for each in self.random.sample(control["options"], many)]

    async def _fill(self, actor, result):
        """Send any form that has opened. Now and then the game moves on while it is open."""
        if not result.modal:
            return
        if self._chance(0.15):
            await self.random.choice((self._type, self._undo, self._wait))()
        boxes = (each["component"] for each in result.modal["components"])
        answers = {box["custom_id"]: self._answer(box) for box in boxes}
        await self.table.step(f"{actor.name} sends {answers!r:.300}", actor.submit_modal(result, answers))

    def _answer(self, box):
        if box["type"] != _TEXT_BOX:
            return self._picks(box)
        if (box.get("value") or not box.get("required")) and self._chance(0.6):
            return box.get("value") or ""
        return typing_in.text(self.random, box["custom_id"].strip())[: box.get("max_length")]

    async def _menu(self):
        posts = [
            each for each in self.table.backend.messages[self._here.id].values() if each.visible_to(None)
        ]
        if posts:
            post = self._recent([each for each in posts if each.author_name] or posts)
            actor, menu = self._anyone(), self.random.choice(self._menus)
            choosing = actor.context_menu(
                self._here, menu, simcord.ResponseMessage(self.table.stage.env, post)
            )
            await self._fill(actor, await self.table.step(f"{actor.name}: ({menu})", choosing))

    async def _chat(self):
        actor, where = self._anyone(), self._somewhere()
        await self.table.step(f"{actor.name} chats in {where.name}", actor.send(where, "On my way."))

    async def _undo(self):
        for _ in range(self.random.choice((1, 1, 1, 3))):
            await self.table.run(self.table.gm, self._here, "gm undo")
            if self.table.outcome != "served":
                return
            await self._press_on_panel()

    async def _wait(self):
        await self.table.wait(self.random.choice((600, 5 * HOUR, DAY, 2 * DAY, 4 * DAY)))

    async def _restart(self):
        await self.table.restart()


def _kind(control):
    return json.loads(control["custom_id"])[1]


def _weight(command, system, favourites):
    name, owner = command.qualified_name, OWNERS.get(command)
    if name.startswith(_RARE) or owner not in (None, system):
        return 0.05
    if name.startswith(("odds", "quickstart", "campaign")) or name.endswith(_ENDINGS):
        return 0.3
    if name in ("shoot", "melee", "move", "plan") and name in favourites:
        return 12
    return 4 if name.startswith(favourites) else 1
