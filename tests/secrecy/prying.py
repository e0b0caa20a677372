"""All that a rival can get without the table being told that she looked."""

import hashlib
import json
import re
from collections import deque

from discord import app_commands

from bot.core.requests import Request
from bot.demo.simulator import Output
from bot.ui.messages import Page

# What differs between any two runs: Discord's ids, the campaign's id, and hashes.
_INCIDENTAL = re.compile(r'[0-9a-f]{16,}|(?<=["\']\[)\d+(?=,)')
# What the other options hold while a list of suggestions is asked for.
FILLED = {"fighter": "Vex", "target": "Vex", "who": "Vex", "gang": "Roses", "fact": "Remove item"}


def plain(text):
    return _INCIDENTAL.sub("#", text)


def contents(stage, message):
    """Return a message's text, its controls with their custom ids, and its files, as lines."""
    found = [*message.content.splitlines(), *map(str, message.embeds), *map(json.dumps, _controls(message))]
    # Discord shows everyone a command, with its options, above a public reply.
    found.append(f"is a reply: {bool(message.interaction_metadata)}")
    for file in message.attachments:
        data = stage.env.backend.cdn.get(file["url"])
        is_picture = file["filename"].endswith((".png", ".jpg", ".webp"))
        text = hashlib.sha256(data).hexdigest()[:12] if is_picture else data.decode()
        found += [file["filename"], str(file.get("description")), *text.splitlines()]
    return list(map(plain, found))


def posts(stage):
    """Return every public post as it now stands, thread by thread."""
    public = sorted(stage.public_messages(), key=lambda it: it.channel_id)
    return [line for each in public for line in contents(stage, each)]


def _controls(message):
    return [control for row in message.components for control in row.get("components", ())]


def _page_of(control):
    """Return the name of the page that a control opens, or None if it would do something."""
    name = json.loads(control["custom_id"])[1] if "custom_id" in control else None
    return name if name and issubclass(Request.known[name], Page) else None


class Spy:
    def __init__(self, seat):
        self.seat, self.stage = seat, seat.stage
        self.found = {}
        self._opened = set()

    async def look(self, commands):
        """Type these commands. Then open each kind of page that any control in sight leads to."""
        waiting = deque(self.stage.public_messages())
        for command, options in commands:
            waiting += self._note(f"/{command} {options}", await self.seat.run(command, **options))
        while waiting:
            message = waiting.pop()
            for control in _controls(message):
                if (page := _page_of(control)) and page not in self._opened and not control.get("disabled"):
                    self._opened.add(page)
                    waiting += self._note(page, await self._use(message, control))

    async def ask_for_suggestions(self):
        """Ask each list of suggestions once, about the gang and the fighter with the secrets."""
        asked, here = set(), {each.split()[0] for each in self.seat.actor.available_commands(self.stage.here)}
        for command in self.stage.bot.tree.walk_commands():
            if command.qualified_name.split()[0] not in here:
                continue
            options = command._params.values() if isinstance(command, app_commands.Command) else ()
            for option in (each for each in options if each.autocomplete and each.autocomplete not in asked):
                asked.add(option.autocomplete)
                name = option.display_name
                others = {each.display_name for each in options} - {name}
                filled = {key: value for key, value in FILLED.items() if key in others}
                where = self.stage.here, command.qualified_name, name
                offered = await self.seat.actor.autocomplete(*where, "", **filled)
                self.found[f"suggestions for /{command.qualified_name} {name}"] = list(map(str, offered))

    async def _use(self, message, control):
        on = Output([message])
        if "options" in control:
            return await self.seat.pick(control["placeholder"], control["options"][0]["label"], on=on)
        return await self.seat.press(control["label"], on=on)

    def _note(self, what, seen):
        assert not seen.public, what
        form = getattr(self.seat.result, "modal", None)
        lines = [line for each in seen.messages for line in contents(self.stage, each)]
        self.found[what] = [*lines, plain(json.dumps(form))]
        return seen.messages
