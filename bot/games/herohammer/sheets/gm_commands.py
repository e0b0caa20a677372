"""/hero session and /hero gm"""

from typing import Literal

from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.herohammer.options import Points, hero
from bot.games.herohammer.sheets import actions
from bot.party.options import Anyone, Several, Words, describe
from bot.ui.options import Interaction

session = app_commands.Group(name="session", description="Sessions of play", parent=hero)
gm = app_commands.Group(name="gm", description="The GM's tools", parent=hero)

Amount = app_commands.Range[int, -999, 999]


@session.command(name="open", description="GM: roll everyone's Heroic Action Points")
async def open_session(interaction: Interaction) -> None:
    await respond(interaction, actions.OpenSession())


@session.command(description="GM: turn what is left into Days to Live")
@describe(xp="Experience for everyone")
async def close(interaction: Interaction, xp: Points = 0) -> None:
    await respond(interaction, actions.CloseSession(xp))


@gm.command(description="Give or take experience, Days to Live or Sanity")
@describe(what="What to give", amount="Below zero takes", characters="Who (all the players)")
async def give(
    interaction: Interaction,
    what: Literal["XP", "DTL", "SAN"],
    amount: Amount,
    characters: Several | None = None,
) -> None:
    await respond(interaction, actions.Grant(what, amount, characters))


@gm.command(description="Deal damage from a fall or a blast")
@describe(targets="Names, with commas", damage="Such as: 4d6 energy")
async def damage(interaction: Interaction, targets: Several, damage: Words) -> None:
    await respond(interaction, actions.Hazard(targets, damage))


@gm.command(name="set", description="Set what someone has left")
@describe(character="Whose sheet to change", stun="STUN left now", body="BODY left now", end="END left now")
async def overrule(
    interaction: Interaction,
    character: Anyone,
    stun: Amount | None = None,
    body: Amount | None = None,
    end: Points | None = None,
) -> None:
    given = {"STUN": stun, "BODY": body, "END": end}
    now = {name: value for name, value in given.items() if value is not None}
    await respond(interaction, actions.Overrule(character, now))


@gm.command(description="Choose the rules")
@describe(old_reload_rules="Use the old blackpowder and crossbow rules")
async def settings(interaction: Interaction, old_reload_rules: bool) -> None:
    await respond(interaction, actions.SetRules(old_reload_rules))
