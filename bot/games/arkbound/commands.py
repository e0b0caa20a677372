"""/arkbound and /odds arkbound"""

from discord import app_commands

from bot.delivery.interactions import calculate, respond
from bot.features.speech.actions import with_speech
from bot.features.speech.commands import Speech
from bot.features.unseen.actions import prepared
from bot.games.arkbound import actions, views
from bot.party.commands import add_fights, game_group
from bot.party.options import Anyone, Played, Words, describe, from_list, from_sheet
from bot.ui.odds import table
from bot.ui.options import Interaction, odds
from rules.arkbound import shots
from rules.arkbound.characters import STATS, Character, Health, Stat
from rules.arkbound.equipment import KIT, Cover

arkbound = game_group("arkbound", "arkbound", "Play Arkbound")
add_fights(arkbound, "arkbound")

Score = app_commands.Range[int, 1, 12]
Count = app_commands.Range[int, 0, actions.MOST_COMPLICATIONS]
AnyKit = app_commands.Transform[str, from_list(list(KIT))]
OwnKit = app_commands.Transform[str, from_sheet(Character, lambda ctx, sheet: sheet.kit)]
OwnWeapon = app_commands.Transform[str, from_sheet(Character, lambda ctx, sheet: sheet.weapons)]

_STATS = {
    "precision": "Shooting and fine work",
    "toughness": "The damage that it takes to stop you",
    "guile": "Cover, stealth and lies",
    "brawn": "Melee and heavy work",
}
_SHOT = {"complications": "Each is -1", "cover": "The target's cover, if not as on the sheet"}


def _given(*scores: int | None) -> dict[Stat, int]:
    return {stat: score for stat, score in zip(STATS, scores, strict=True) if score is not None}


@arkbound.command(description="Make a character: 10 points among four stats, 1 to 4 in each")
@describe(**_STATS, weapon="A first weapon (Slug Pistol)", armour="Wear light armour (yes)")
async def create(
    interaction: Interaction,
    name: str,
    precision: Score | None = None,
    toughness: Score | None = None,
    guile: Score | None = None,
    brawn: Score | None = None,
    weapon: AnyKit = "Slug Pistol",
    armour: bool = True,
    npc: bool = False,
    unseen: bool = False,
) -> None:
    kit = (weapon, "Light Armour") if armour else (weapon,)
    action = actions.CreateCharacter(name, _given(precision, toughness, guile, brawn), kit, npc or unseen)
    await respond(interaction, prepared(action, unseen))


@arkbound.command(description="Take a weapon, armour or a mod. The better ones come from the GM")
@describe(item="The weapon, armour or mod to take")
async def equip(interaction: Interaction, item: AnyKit, character: Played | None = None) -> None:
    await respond(interaction, actions.Equip(character, item))


@arkbound.command(description="Drop a weapon, armour or a mod")
@describe(item="What to leave behind")
async def drop(interaction: Interaction, item: OwnKit, character: Played | None = None) -> None:
    await respond(interaction, actions.Drop(character, item))


@arkbound.command(description="Roll 2D6 and a stat, against 10")
@describe(stat="The stat to roll", complications=_SHOT["complications"])
async def roll(
    interaction: Interaction,
    stat: Stat,
    complications: Count = 0,
    reason: Words = "",
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.RollStat(character, stat, complications, reason)
    await respond(interaction, with_speech(action, say, character))


@arkbound.command(description="Shoot or strike someone")
@describe(**_SHOT)
async def attack(
    interaction: Interaction,
    target: Anyone,
    weapon: OwnWeapon | None = None,
    complications: Count = 0,
    cover: Cover | None = None,
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.Attack(character, weapon, target=target, complications=complications, cover=cover)
    await respond(interaction, with_speech(action, say, character))


@arkbound.command(name="odds", description="See an attack's chances first")
@describe(**_SHOT)
async def chances(
    interaction: Interaction,
    target: Anyone,
    weapon: OwnWeapon | None = None,
    complications: Count = 0,
    cover: Cover | None = None,
    character: Played | None = None,
) -> None:
    planned = actions.Attack(character, weapon, target=target, complications=complications, cover=cover)
    await respond(interaction, views.ShowOdds(planned))


@arkbound.command(description="Take cover or leave it. This costs no turn")
@describe(kind="An Incinerator burns through flammable cover, the usual kind")
async def cover(interaction: Interaction, kind: Cover = "flammable", character: Played | None = None) -> None:
    await respond(interaction, actions.TakeCover(character, kind))


@arkbound.command(description="Give first aid to someone who is dying")
@describe(patient="The one who is dying")
async def treat(interaction: Interaction, patient: Anyone, character: Played | None = None) -> None:
    await respond(interaction, actions.Treat(character, patient))


@arkbound.command(description="Rest after a fight, and heal a wound")
@describe()
async def rest(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.Rest(character))


@arkbound.command(name="set", description="GM: change a sheet")
@describe(**_STATS, character="Whose sheet to change", health="How badly hurt")
async def overrule(
    interaction: Interaction,
    character: Anyone,
    health: Health | None = None,
    precision: Score | None = None,
    toughness: Score | None = None,
    guile: Score | None = None,
    brawn: Score | None = None,
) -> None:
    stats = _given(precision, toughness, guile, brawn)
    await respond(interaction, actions.Overrule(character, stats, health))


@odds.command(name="arkbound", description="One shot in Arkbound")
@describe(
    precision="After Complications",
    toughness="The target's",
    damage_bonus="Added to the D6",
    armour="1 for light, 2 for heavy",
    cover_guile="The target's Guile, if in cover",
)
async def odds_arkbound(
    interaction: Interaction,
    precision: app_commands.Range[int, -10, 20],
    toughness: app_commands.Range[float, 0.5, 20.0],
    damage_bonus: app_commands.Range[int, -10, 20] = 0,
    armour: Count = 0,
    cover_guile: Count | None = None,
) -> None:
    shot = shots.Shot(precision, toughness, damage_bonus, armour, cover_guile)
    await calculate(interaction, lambda: table(shots.odds_of(shot)))
