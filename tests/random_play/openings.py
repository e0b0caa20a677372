"""How each kind of run begins, so that the random steps start with something to play with."""

from collections.abc import Callable
from typing import NamedTuple

from rules.party.encounters import Encounter
from rules.underhive.battle.state.records import Battle

_FIGHTING = ("shoot", "melee", "move", "plan", "power", "battle", "field", "gm correct")
_MAP = ("orders", "sector", "confront", "deal", "downtime", "gm advance", "away", "trade", "gang bot")
_STORY = ("say", "scene", "test", "whisper", "narrate", "npc", "notes", "character", "gm npc", "shoot")


async def _gangs(table, random, **options):
    venue = random.choice(({}, {"channel": table.stage.forum}, {"channel": table.stage.channel}))
    await table.run(table.gm, table.stage.channel, "quickstart campaign", **options, **venue)
    home = await _home(table)
    await table.run(table.mara, home, "quickstart gang", name="Iron Roses")
    await table.run(table.theo, home, "quickstart gang", name="Sump Dogs")
    return home


async def _home(table):
    (campaign,) = await table.stage.bot.store.campaigns_in(table.stage.guild.id)
    table.campaign = campaign.id
    return await table.place("home")


async def _season(table, random, opening):
    home = await _gangs(table, random, bots=random.randint(1, 2), turns=random.choice((2, 4, 12)))
    await table.run(table.gm, home, "gm advance", now=True)


async def _battle(table, random, opening):
    home = await _gangs(table, random)
    if random.random() < 0.4:
        await table.run(table.gm, home, "gm advance", now=True)
    await _start_battle(table, random, home)


async def _start_battle(table, random, home):
    options = {}
    if random.random() < 0.6:
        options["field"] = random.choice(await table.gm.autocomplete(home, "battle start", "field", ""))[
            "value"
        ]
    if random.random() < 0.5:
        start = table.stage.bot.tree.get_command("battle").get_command("start")
        options["scenario"] = random.choice(start.get_parameter("scenario").choices).value
    await table.run(table.gm, home, "battle start", gangs="Iron Roses, Sump Dogs", **options)


async def _story(table, random, opening):
    venue = random.choice(({}, {"channel": table.stage.forum}, {"channel": table.stage.channel}))
    await table.run(table.gm, table.stage.channel, "quickstart story", system=opening.system, **venue)
    home, group = await _home(table), opening.group
    for actor, name in ((table.mara, "Vex"), (table.theo, "Grub")):
        if group:
            await table.run(actor, home, f"{group} create", name=name)
        else:
            ranks = await actor.autocomplete(home, "character create", "class", "")
            await table.run(
                actor, home, "character create", name=name, **{"class": random.choice(ranks)["value"]}
            )
    await table.run(table.gm, home, "scene", name="The hatch")
    if group:
        await table.run(table.gm, home, f"{group} create", name="Hale", npc=True)
    if group not in ("", "hellspace"):
        await table.run(table.gm, home, f"{group} fight start")


async def keep_going(table, random, opening):
    """Start another battle or fight once the last is over, and move a season on."""
    state, home = await table.state(), await table.place("home")
    if opening.begin is _season:
        await table.run(table.gm, home, "gm advance", now=True)
    elif opening.begin is _battle and all(each.over for each in state.all(Battle)):
        await _start_battle(table, random, home)
    elif state.all(Encounter) and all(each.over for each in state.all(Encounter)):
        await table.run(table.gm, home, f"{opening.group} create", name=f"Foe {state.next_id}", npc=True)
        await table.run(table.gm, home, f"{opening.group} fight start")


class Opening(NamedTuple):
    begin: Callable
    system: str
    favourites: tuple[str, ...]
    group: str = ""


OPENINGS = {
    "season": Opening(_season, "underhive", _MAP),
    "battle": Opening(_battle, "underhive", _FIGHTING),
    "story": Opening(_story, "underhive", _STORY),
    "herohammer": Opening(_story, "herohammer", ("hero",), "hero"),
    **{key: Opening(_story, key, (key,), key) for key in ("warphammer", "hellspace", "arkbound", "freeform")},
}
