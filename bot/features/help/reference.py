"""The command tree in words, for /help and for docs/commands.md."""

from collections.abc import Iterable
from typing import Any

from discord.app_commands import Command, Group, Parameter
from rapidfuzz import fuzz, process

from bot.ui.messages import lines
from bot.ui.text import clip
from rules.errors import Refusal
from rules.names import fold

Leaf = Command[Any, ..., Any]
Commands = dict[str, Leaf | Group]

# Out of 100: how alike a misspelt name has to be.
_CLOSE = 80
_MOST_LISTED = 8

INTRODUCTION = """# Commands

Options in brackets may be left out. Names complete as you type, and the start of one is enough.
`/help command:` shows any of this in Discord. A small game's commands appear in a server once it has a
campaign of that game.

This page is made from the command tree by `uv run python scripts/write_commands.py`."""


def all_commands(tree: Iterable[Leaf | Group]) -> list[Leaf]:
    every = (each for top in tree for each in (top.walk_commands() if isinstance(top, Group) else [top]))
    return sorted((each for each in every if isinstance(each, Command)), key=lambda each: each.qualified_name)


def usage(command: Leaf) -> str:
    options = (
        each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters
    )
    return " ".join([f"/{command.qualified_name}", *options])


def _option(option: Parameter) -> str:
    choices = ", ".join(each.name for each in option.choices)
    return f"- `{option.display_name}`: {option.description}" + (f". One of: {choices}" if choices else "")


def explain(command: Leaf) -> str:
    return lines(f"**`{usage(command)}`** {command.description}.", map(_option, command.parameters))


def _row(command: Leaf | Group) -> str:
    return f"- `/{command.qualified_name}` {command.description}"


def look_up(known: Commands, typed: str) -> str:
    """Explain the command with this name, or list those whose descriptions use these words."""
    wanted = fold(typed[:100]).removeprefix("/")
    named = sorted((name for name in known if f" {wanted}" in f" {name}"), key=len)
    named += [
        name for name, _, _ in process.extract(wanted, list(known), scorer=fuzz.ratio, score_cutoff=_CLOSE)
    ]
    if named:
        found = known[named[0]]
        if isinstance(found, Group):
            return lines(f"**{found.description}**", map(_row, all_commands([found])))
        return explain(found)
    about = [each for _, each in sorted(known.items()) if f" {wanted}" in f" {fold(each.description)}"]
    if not about:
        raise Refusal(f'There is no command like "{clip(typed, 100)}" here. For a rule, try /rules.')
    return lines("No command has that name. These mention it:", map(_row, about[:_MOST_LISTED]))


def page(tree: Iterable[Leaf | Group]) -> str:
    tops = sorted(tree, key=lambda each: each.name)
    parts = [INTRODUCTION, " · ".join(f"[/{each.name}](#{each.name})" for each in tops)]
    for top in tops:
        parts += [f"## /{top.name}", *([f"{top.description}."] if isinstance(top, Group) else [])]
        parts += map(explain, all_commands([top]))
    return "\n\n".join(parts) + "\n"
