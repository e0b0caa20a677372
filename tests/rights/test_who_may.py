"""Every row of the tables, tried by every role: as it is offered, as a forged button, and while typing."""

import os
import random
from dataclasses import fields
from itertools import product

from bot.core.requests import Request, SlashOnlyAction
from bot.ui.messages import Page
from rules.state import Record
from tests.rights import forging
from tests.rights.scene import BASES, COMMANDS, Result, open_scene
from tests.rights.table import ROLES, SCENES, rows

# How many odd buttons are made from each row. A few hundred tries them all.
FORGERIES = int(os.environ.get("FORGERIES", 1))
# It follows a refusal, which no row can set up. It shows a user only a form that she has opened herself.
REOPEN = "ReopenForm"


class Audit:
    """Gathers every fault, so that one run shows them all."""

    def __init__(self, scene, roles):
        self.roles = roles
        self.scene, self.faults, self.chance = scene, [], random.Random(7)
        self.requests, self.shown, self.completed = set(), set(), set()

    def check(self, row, role, holds, fault):
        if not holds:
            self.faults.append(f"{row} | {role} {fault}")

    def keeps_secrets(self, row, role, result, *, typed=""):
        """A refusal may echo what was typed, and a GM who plays may look if the table is told."""
        scene, echoed = self.scene, self.scene.secrets_in(typed)
        for secret in scene.secrets_in(result.public):
            self.check(row, role, secret in echoed, f"makes {secret} public")
        for secret in scene.secrets_in(result.private):
            self.shown.add(secret)
            may = role in scene.secrets[secret] or secret in echoed or (role == "playing" and result.public)
            self.check(row, role, may, f"sees {secret}")

    def refuses(self, row, role, result):
        in_private = result.outcome == "refused" and result.private and not result.public
        self.check(row, role, in_private, f"is not refused in private: {result}")
        self.keeps_secrets(row, role, result, typed=str(row))

    async def admits(self, row):
        """Return the request that the row makes."""
        scene, request = self.scene, None
        for role in (each for each in row.roles if each in self.roles):
            result = await scene.send(role, row.step)
            self.check(row, role, result.outcome == "served", f"is stopped: {result}")
            self.keeps_secrets(row, role, result, typed=row.text)
            changed = not isinstance(result.request, Page) and await scene.rewind()
            self.check(row, role, changed or result.private.strip() != "Done.", "achieves nothing")
            if role == row.roles[0]:
                request = result.request
                if not changed:
                    scene.offer(result)
        return request

    async def bars(self, row, request):
        """Each kind of request is also sent once from afar, and as a button if it came from a command."""
        scene = self.scene
        barred = [role for role in self.roles if role not in row.roles]
        for role in barred:
            self.refuses(row, role, await scene.send(role, row.step))
        if request and (name := request.stored_tag) not in self.requests:
            self.requests.add(name)
            forged = forging.button(scene.campaign, name, forging.values_of(request))
            for role, place in scene.places.items():
                self.refuses(row, f"{role}, from afar,", await scene.tap(role, *forged, place=place))
            for role in barred[:1] if row.step.is_command else ():
                self.refuses(row, f"{role}, by button,", await scene.tap(role, *forged))
        self.check(row, "a refusal or a page", not (changed := await scene.rewind()), f"changes {changed}")

    async def survives_forgery(self, row, request, ids):
        """A GM may publish a secret by naming another sheet, so only the rival's tries must keep them."""
        scene, name = self.scene, request.stored_tag
        every = list(forging.variations(forging.values_of(request), ids))
        for values in self.chance.sample(every, min(FORGERIES, len(every))):
            role = self.chance.choice([row.roles[0], row.roles[0], "rival"])
            result = await scene.tap(role, *forging.button(scene.campaign, name, values))
            self.check(row, role, result.outcome in ("served", "refused"), f"sends {values!a}: {result}")
            if role == "rival":
                self.keeps_secrets(row, role, result, typed=row.text)
            if result.outcome != "refused":
                await scene.rewind()

    async def completes(self, row):
        """An option is tried by everyone when its name is first met, and after that by the rival."""
        for option in COMMANDS[row.step.name].parameters if row.step.is_command else ():
            if option.autocomplete:
                for role in ("rival",) if option.name in self.completed else self.roles:
                    offered = await self.scene.complete(role, row.step, option.display_name)
                    self.keeps_secrets(row, role, Result("served", None, private=offered))
                self.completed.add(option.name)


def one_of_each_kind(state):
    return [list(state.all(kind))[-1].id for kind in Record.known.values() if state.all(kind)]


async def audit_of(scene, name):
    audit = Audit(scene, [role for role in ROLES if role != "admin" or name == "story"])
    async for run in scene.play(name):
        ids = one_of_each_kind(await scene.live())
        for row in run:
            request = await audit.admits(row)
            await audit.bars(row, request)
            await audit.completes(row)
            if request and not isinstance(request, SlashOnlyAction):
                await audit.survives_forgery(row, request, ids)
    for base, first in product(sorted(BASES), ("Vex", "Roses")):
        forged = forging.button(scene.campaign, base, [first][: len(fields(Request.known[base]))])
        audit.refuses(base, "owner", await scene.tap("owner", *forged))
    audit.check(name, "nobody", audit.shown == set(scene.secrets), f"sees {set(scene.secrets) - audit.shown}")
    return audit


async def test_each_role_may_do_only_what_the_tables_say(engine, monkeypatch):
    faults, tried = [], {*BASES, REOPEN}
    for name in SCENES:
        async with open_scene(engine, monkeypatch) as scene:
            audit = await audit_of(scene, name)
        faults += audit.faults
        tried |= audit.requests
    assert not faults, "\n".join(faults)
    assert ", ".join(set(Request.known) - tried) == "", "These requests need a row"


def test_every_command_has_a_row():
    tried = {row.step.name for name in SCENES for row in rows(name) if row.verb == "try"}
    assert set(COMMANDS) - tried == set()
