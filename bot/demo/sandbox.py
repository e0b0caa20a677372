"""The demo's page. It shows one thread, whose buttons swap its campaign for another game's."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.core.systems import SYSTEMS
from bot.demo.story import Demo

_PREFIX = "demo:"
MENU = (
    "**Try another game.** Each button starts a fresh campaign in this thread. "
    "Viewing as switches between Mara, Theo and the GM."
)

# By game: its command, the options that make a character, and whether it has fights.
_SETUPS: dict[str, tuple[str, dict[str, Any], bool]] = {
    "herohammer": ("hero", {"stats": "STR 15, DEX 14, SPD 3"}, True),
    "warphammer": ("warphammer", {"god": "Khor"}, False),
    "hellspace": ("hellspace", {"tags": "Pilot, Thief, Cook"}, False),
    "freeform": ("freeform", {}, False),
    "arkbound": ("arkbound", {"weapon": "shotgun"}, True),
}


class Sandbox:
    def __init__(self, demo: Demo) -> None:
        self._demo = demo
        self._asked: asyncio.Queue[str] = asyncio.Queue()
        self._starts: dict[str, Callable[[], Awaitable[None]]] = {
            "Necromunda": self._story,
            "A map campaign": self._map_campaign,
            **{it.name: partial(self._small_game, key) for key, it in SYSTEMS.items() if key != "underhive"},
        }

    async def open(self) -> None:
        server = self._demo.server
        server.here = server.new_thread("Sandbox", self._demo.gm)
        usual = server.bot.on_interaction

        async def on_interaction(interaction: discord.Interaction[Any]) -> None:
            pressed = str(dict(interaction.data or {}).get("custom_id", ""))
            if pressed.startswith(_PREFIX):
                await interaction.response.defer()
                self._asked.put_nowait(pressed.removeprefix(_PREFIX))
            else:
                await usual(interaction)

        server.bot.event(on_interaction)
        await self._story()
        await self._show_menu()

    async def asked_for(self) -> str:
        """Wait for a button of the menu to be pressed, and return its label."""
        return await self._asked.get()

    async def switch_to(self, label: str) -> None:
        gm = self._demo.gm
        if "End the campaign" in (await gm.run("campaign end")).labels:
            await gm.press("End the campaign")
        await self._starts[label]()
        await self._show_menu()

    async def _show_menu(self) -> None:
        server, menu = self._demo.server, discord.ui.View(timeout=None)
        for label in self._starts:
            menu.add_item(discord.ui.Button(label=label, custom_id=_PREFIX + label))
        menu.stop()
        await server.bot.get_partial_messageable(server.here.id).send(MENU, view=menu)

    async def _story(self) -> None:
        await self._demo.gm.run("quickstart campaign", name="Sandbox")

    async def _map_campaign(self) -> None:
        """Settle two ready gangs, and open the first turn."""
        demo = self._demo
        await self._story()
        for player in (demo.mara, demo.theo):
            await player.run("quickstart gang")
        await demo.gm.run("gm advance")

    async def _small_game(self, key: str) -> None:
        """Make a character for each player and, where there is a turn order, someone to fight."""
        demo = self._demo
        await demo.gm.run("campaign create", name="Sandbox", system=key)
        if key not in _SETUPS:
            return
        command, options, fights = _SETUPS[key]
        for player, name in ((demo.mara, "Vex"), (demo.theo, "Grub")):
            await player.run(f"{command} create", name=name, **options)
        if fights:
            await demo.gm.run(f"{command} create", name="Raider", npc=True)
            await demo.gm.run(f"{command} fight start")
