"""`hivepost odds` for HeroHammer, Warphammer 99,000, Hellspace and Arkbound."""

from typing import Annotated

import typer
from typer import Option

from bot.cli.groups import AsJson, odds, print_odds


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
