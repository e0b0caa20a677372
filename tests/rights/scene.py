"""A campaign with a seat for each role, in which a row of a table can be tried and then taken back."""

import json
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord
from discord.app_commands import Command
from simcord import ResponseMessage

from bot.app import load_features
from bot.core.requests import Request
from bot.delivery import installs, payloads
from bot.demo.simulator import open_simulated_server, text_of
from bot.store.store import Store
from tests.rights.dice import SameDice
from tests.rights.snapshots import Snapshots
from tests.rights.table import ROLES, rows
from tests.support.map_files import two_rooms

COMMANDS = {
    f"/{each.qualified_name}": each
    for top in load_features()
    for each in ([top] if isinstance(top, Command) else top.walk_commands())
    if isinstance(each, Command)
}
# Requests that only others build on.
BASES = {
    *("Action", "Typed", "Page", "PartyAction", "HeroPurchase", "BeginWithSeason"),
    *(
        "UnseenAction",
        "AskTheGm",
        "StallAction",
        "FighterAction",
        "Shopping",
        "TakeTurn",
        "Attack",
        "TradeAction",
        "GangPage",
    ),
}
FILES = {
    "rooms.dd2vtt": two_rooms(),
    "rules.toml": "".join(
        f'[items.trinket_{at}]\nname = "Trinket {at}"\ncost = 5\n' for at in range(60)
    ).encode(),
    "gang.csv": b"Name,Class\nAda,Leader\nBo,Ganger\n",
    "dot.gif": b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;",
}
TAP, FORM = 3, 5


@dataclass
class Result:
    """What came of one try. The texts take in controls, forms and text files."""

    outcome: str
    request: Request | None
    public: str = ""
    private: str = ""
    controls: list = field(default_factory=list)

    def __str__(self):
        return f"{self.outcome}, {self.public + self.private!a:.200}"


class Scene:
    def __init__(self, stage, dice, snapshots):
        self.stage, self.dice, self.snapshots = stage, dice, snapshots
        self.backend = stage.env.backend
        self.seats = self._seats()
        self.places = {"neighbour": stage.guild.create_text_channel("next-door")}
        self.places["foreigner"] = self.seats["foreigner"].guild.create_text_channel("abroad")
        self.empty = stage.guild.create_text_channel("empty")
        self.secrets, self.campaign, self.opening = {}, None, None
        self._controls, self._files, self._request, self._shown = [], dict(FILES), None, {}
        self._spoken = None
        self._watch(stage.bot.handler)

    def _seats(self):
        stage = self.stage
        seats = {
            role: stage.seat(role, moderator=role in ("gm", "playing", "neighbour")).actor for role in ROLES
        }
        managers = stage.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        seats["admin"] = stage.guild.add_member(stage.env.create_user("admin"), roles=[managers])
        abroad = stage.env.create_guild("Elsewhere")
        rulers = abroad.create_role("GM", permissions=discord.Permissions(administrator=True))
        return seats | {"foreigner": abroad.add_member(stage.env.create_user("foreigner"), roles=[rulers])}

    def _watch(self, handler):
        serve = handler.serve

        async def watched(interaction, request, **options):
            async def arriving():
                self._request = request if isinstance(request, Request) else await request
                return self._request

            await serve(interaction, arriving(), **options)

        handler.serve = watched

    async def play(self, name):
        """Follow a table's directions, and give each run of rows that are to be tried."""
        await self.stage.env.settle()
        for role, place in self.places.items():
            await self.seats[role].slash(place, "campaign create", name="Another")
        waiting = []
        for row in (*rows(name), None):
            if row and row.verb == "try":
                waiting.append(row)
                continue
            if waiting:
                self.opening = await self.snapshots.take()
                self.dice.mark()
                yield waiting
                waiting = []
            if row:
                await self._direct(row)

    async def _direct(self, row):
        if row.verb == "secret":
            self.secrets[row.text] = row.roles
        elif row.verb == "dice":
            for label, faces in re.findall(r"(\D+) ([\d ]+)", row.text):
                self.dice.rig(**{label.strip(", "): map(int, faces.split())})
        elif row.verb == "go":
            named = {"home": self.stage.channel, "empty": self.empty}
            self.stage.here = named.get(row.text) or self.stage.thread(row.text)
        else:
            result = await self.send(row.roles[0], row.step, keep=True)
            assert result.outcome == "served", f"{row}: {result.private}"
            self.offer(result)
            self.campaign = (await self.stage.bot.store.campaigns_in(self.stage.guild.id))[1].id

    def offer(self, result):
        """Let later rows use the controls that came with a result."""
        self._controls = result.controls + self._controls

    async def send(self, role, step, *, keep=False):
        if step.name.startswith("("):
            return await self._result(self._menu(role, step), keep)
        if not step.is_command:
            return await self.tap(role, *self.control(step), keep=keep)
        typing = self.seats[role].slash(self.stage.here, step.name[1:], **self._options(step))
        return await self._result(typing, keep)

    async def _menu(self, role, step):
        """Use the menu of the last post in character, or of an ordinary message that the role `by` sends."""
        here, message = self.stage.here, self._spoken
        if "by" in step.values:
            message = self.backend.get_message(
                here.id, (await self.seats[step.values["by"]].send(here, "Hm.")).id
            )
        self.backend.messages[here.id][message.id] = message
        target = ResponseMessage(self.stage.env, message)
        answer = await self.seats[role].context_menu(here, step.name.strip("()"), target)
        del self.backend.messages[here.id][message.id]
        return answer

    async def tap(self, role, kind, data, *, place=None, keep=False):
        """Send a control's data as it stands, whether or not this role was ever shown it."""
        seat = self.seats[role]
        return await self._result(seat._dispatch_interaction(kind, place or self.stage.here, data), keep)

    async def complete(self, role, step, option):
        filled = {name: value for name, value in self._options(step).items() if name not in (option, "file")}
        known = self.stage.env.error_cursor
        found = await self.seats[role].autocomplete(self.stage.here, step.name[1:], option, "", **filled)
        assert len(self.stage.env.errors) == known, f"{step} {option}"
        return "\n".join(each["name"] for each in found)

    def control(self, step):
        """Return the kind of interaction and its data, for the newest control that a step could mean."""
        for control in self._controls:
            custom_id, label = control["custom_id"], control.get("label") or control.get("placeholder", "")
            if json.loads(payloads.request_id(control))[1] != step.name or not label.startswith(step.label):
                continue
            if "title" in control:
                typed = {name: text.replace("\\n", "\n") for name, text in step.values.items()}
                boxes = [{"type": 4, "custom_id": name, "value": text} for name, text in typed.items()]
                return FORM, {
                    "custom_id": custom_id,
                    "components": [{"type": 18, "component": it} for it in boxes],
                }
            if "options" not in control:
                return TAP, {"custom_id": custom_id, "component_type": 2}
            picks = (
                it["value"]
                for it in control["options"]
                if it["label"].startswith(step.values.get("pick", ""))
            )
            return TAP, {"custom_id": custom_id, "component_type": 3, "values": [next(picks)]}
        raise LookupError(f"Nobody has been offered {step}")

    def _options(self, step):
        readers = {
            "integer": int,
            "number": float,
            "boolean": lambda text: text == "yes",
            "user": self.seats.get,
            "channel": lambda name: self.empty,
            "attachment": lambda name: (name, self._files[name]),
        }
        kinds = {each.display_name: each.type.name for each in COMMANDS[step.name].parameters}
        return {name: readers.get(kinds[name], str)(text) for name, text in step.values.items()}

    async def _result(self, interacting, keep):
        counts, self._request = self.stage.bot.handler.outcomes, None
        counts.clear()
        known = self.stage.env.error_cursor
        answer = await interacting
        assert answer.acknowledged
        (outcome,) = counts
        if errors := self.stage.env.errors[known:]:
            outcome = f"broken by {errors[0]!a}"
        result = Result(outcome, self._request, private=str(answer.modal or ""))
        result.controls = [answer.modal] if answer.modal else []
        for message in self._news(keep):
            if keep and message.webhook_id:
                self._spoken = message
            text = "\n".join(
                [text_of(message), str(message.components or ""), *map(self._read, message.attachments)]
            )
            if self.stage.output([]).is_public(message):
                result.public += text
            else:
                result.private += text
            result.controls[:0] = (each for line in message.components for each in line["components"])
        return result

    def _news(self, keep):
        """Return what was sent or edited. Only the scene's own status posts stay in their channels."""
        for channel in self.backend.messages.values():
            for message in list(channel.values()):
                if self._shown.get(message.id) != text_of(message):
                    yield message
                if message.id in self._shown or (keep and "Details" in str(message.components)):
                    self._shown[message.id] = text_of(message)
                else:
                    del channel[message.id]

    def _read(self, attachment):
        data = self.backend.cdn.get(attachment["url"])
        self._files["last" + attachment["filename"][attachment["filename"].rindex(".") :]] = data
        return (
            "" if attachment["filename"].endswith((".png", ".jpg", ".webp")) else data.decode(errors="ignore")
        )

    async def rewind(self):
        """Go back to where this run of rows began, and give the tables that had changed."""
        self.dice.rewind()
        return await self.snapshots.restore(self.opening)

    def secrets_in(self, text):
        return [secret for secret in self.secrets if re.search(secret, text)]

    async def live(self):
        return await self.stage.bot.store.look(self.campaign)

    async def stored(self):
        """Return the campaign as a process that has just started would load it."""
        return await Store(self.stage.bot.store.engine).look(self.campaign)


@asynccontextmanager
async def open_scene(engine, monkeypatch):
    """Leave the database as it was found."""
    async with engine.connect() as connection:
        snapshots = Snapshots((await connection.get_raw_connection()).driver_connection)
        found = await snapshots.take()
        with monkeypatch.context() as patching:
            async with open_simulated_server(engine) as stage:
                # As in a server that plays every game, so that a row can try another game's command.
                await stage.bot.commands.send(installs.global_commands(stage.bot.tree))
                yield Scene(stage, SameDice(patching), snapshots)
        await snapshots.restore(found)
