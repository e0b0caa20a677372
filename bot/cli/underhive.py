"""`hivepost odds shoot`, `melee` and `power`."""

from typing import Annotated

from typer import Option

from bot.cli.groups import AsJson, odds, print_odds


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
