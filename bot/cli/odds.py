"""`hivepost odds`, for each game's own rolls."""

from typing import Annotated

import typer
from typer import Option

from bot.cli.groups import LIQUIDS, AsJson, odds, print_odds
from rules.errors import Refusal


@odds.command()
def shoot(
    bs: Annotated[int, Option(help="Ballistic Skill, after modifiers.")],
    strength: Annotated[int, Option(min=1, help="The weapon's Strength.")],
    toughness: Annotated[int, Option(min=1, help="The target's Toughness.")],
    wounds: Annotated[int, Option(min=0, help="The Wounds that the target has left.")] = 1,
    damage: Annotated[str, Option(help="A number, or dice such as D3.")] = "1",
    save: Annotated[int | None, Option(min=1, help="The armour save: 5 for 5+.")] = None,
    save_mod: Annotated[int, Option(help="-1 worsens the armour save by one.")] = 0,
    cover: Annotated[int | None, Option(min=1, help="The cover save: 5 for partial, 4 for heavy.")] = None,
    high_impact: Annotated[bool, Option("--high-impact", help="Out on a 5 too, as from Strength 7.")] = False,
    as_json: AsJson = False,
) -> None:
    """What one shot does."""
    from rules.underhive.odds import of_shot
    from rules.underhive.wounds import NO_SAVE, Blow, Guard

    guard = Guard(toughness, wounds, cover=cover or NO_SAVE, armour=save or NO_SAVE)
    print_odds(of_shot(bs, Blow(strength, damage, save_mod, high_impact), guard), as_json)


@odds.command()
def melee(
    dice: Annotated[int, Option(min=1, max=20, help="Attack dice.")],
    ws: Annotated[int, Option(help="Weapon Skill.")],
    initiative: Annotated[int, Option(help="Initiative, which breaks a tie.")],
    foe_dice: Annotated[int, Option(min=1, max=20, help="The foe's attack dice.")],
    foe_ws: Annotated[int, Option(help="The foe's Weapon Skill.")],
    foe_initiative: Annotated[int, Option(help="The foe's Initiative.")],
    bonus: Annotated[int, Option(help="Added to the score, as for a charge.")] = 0,
    as_json: AsJson = False,
) -> None:
    """The hits won in a round of hand-to-hand combat. Below zero, the foe wins."""
    from rules.underhive.melee import Duellist
    from rules.underhive.odds import of_melee

    foe = Duellist(foe_dice, foe_ws, foe_initiative)
    print_odds(of_melee(Duellist(dice, ws, initiative, bonus), foe), as_json)


@odds.command()
def power(
    leadership: Annotated[int, Option(help="The psyker's Leadership.")],
    shadow: Annotated[bool, Option("--shadow", help="Under the Shadow in the Warp.")] = False,
    as_json: AsJson = False,
) -> None:
    """Whether a psychic power works, and whether it brings Perils."""
    from rules.underhive.odds import of_power

    print_odds(of_power(leadership, shadow=shadow), as_json)


@odds.command()
def river(
    kind: Annotated[str, Option(help=f"One of {LIQUIDS}.")],
    toughness: Annotated[int, Option(min=1, max=10)],
    as_json: AsJson = False,
) -> None:
    """One recovery phase in a river."""
    from rules.underhive.battle.field import liquids
    from rules.underhive.odds import of_river

    if kind not in liquids.LIQUIDS:
        raise Refusal(f"A river is {LIQUIDS}.")
    print_odds(of_river(kind, toughness), as_json)


@odds.command()
def hero(
    ocv: Annotated[int, Option(help="The attacker's OCV, with its modifiers.")],
    dcv: Annotated[int, Option(help="The target's DCV.")],
    as_json: AsJson = False,
) -> None:
    """One attack roll in HeroHammer."""
    from rules.herohammer import rolls

    print_odds(rolls.odds_of(ocv, dcv), as_json)


def _sides(text: str) -> int:
    sides = text.lower().removeprefix("1d").removeprefix("d")
    if not (sides.isdecimal() and len(sides) <= 3 and int(sides)):
        raise typer.BadParameter("Write one die, such as 8 or d8.")
    return int(sides)


@odds.command()
def warphammer(
    die: Annotated[int, Option(parser=_sides, metavar="DIE", help="The damage die, such as 8 or d8.")],
    hp: Annotated[int, Option(min=0, help="The target's HP.")],
    war: Annotated[int, Option(min=1, help="The target's WAR.")],
    armour: Annotated[int, Option(min=0, help="The target's Armour.")] = 0,
    as_json: AsJson = False,
) -> None:
    """One attack in Warphammer 99,000."""
    from rules.warphammer import damage

    print_odds(damage.odds_of(damage.Blow(die, armour, hp, war)), as_json)


@odds.command()
def hellspace(
    dice: Annotated[int, Option(min=1, max=1000, help="The Tag's score, and any bonus from a Move.")],
    as_json: AsJson = False,
) -> None:
    """One Challenge in Hellspace."""
    from rules.hellspace import challenges

    print_odds(challenges.odds_of(dice), as_json)


@odds.command()
def arkbound(
    precision: Annotated[int, Option(help="The shooter's Precision, after Complications.")],
    toughness: Annotated[float, Option(help="The target's Toughness. The average is 2.5.")],
    damage_bonus: Annotated[int, Option(help="What the weapon adds to its D6.")] = 0,
    armour: Annotated[int, Option(min=0, help="1 for light, 2 for heavy.")] = 0,
    cover_guile: Annotated[int | None, Option(help="The target's Guile, if she is in cover.")] = None,
    as_json: AsJson = False,
) -> None:
    """One shot in Arkbound."""
    from rules.arkbound import shots

    if not toughness > 0:
        raise typer.BadParameter("Toughness must be above 0.", param_hint="--toughness")
    print_odds(shots.odds_of(shots.Shot(precision, toughness, damage_bonus, armour, cover_guile)), as_json)
