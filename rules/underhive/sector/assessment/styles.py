"""The numbers behind each stance, temperament and level. They change no die and no price."""

from dataclasses import replace

from rules.underhive.sector.bot_records import Level, Stance, Temperament
from rules.value import Value


class Style(Value):
    # The share of free Gangers who go out for more land, and the most that do in a turn.
    expansion: float = 0.5
    most_claims: int = 10
    # The least strength, as a multiple of the enemy's, at which it attacks. With None it never does.
    odds_wanted: float | None = None
    # Bots leave everyone a turn to look around.
    first_raid: int = 2
    # How many Gangers go with the Leader and Heavies on a raid.
    raiders: int = 2
    # What each point of grudge adds to a target, in credits.
    spite: float = 4
    # Whether a raid goes ahead while there are invaders at home.
    reckless: bool = False
    # How far its judgement of a hex may be off, in credits. A little breaks ties.
    error: float = 2
    # It hires until it has this many fighters.
    full_strength: int = 15
    buys_upgrades: bool = True


STANCES: dict[Stance, Style] = {
    "grow": Style(),
    "hold": Style(expansion=0),
    "raid": Style(expansion=0.35, odds_wanted=0, first_raid=1, raiders=3, reckless=True),
}

TEMPERAMENTS: dict[Temperament, Style] = {
    "settler": Style(expansion=0.65, odds_wanted=2.5, raiders=1),
    "raider": Style(expansion=0.5, odds_wanted=0.9, raiders=2, reckless=True),
    "warden": Style(expansion=0.55, odds_wanted=2, raiders=2, spite=8),
    "avenger": Style(expansion=0.5, odds_wanted=1.6, raiders=2, spite=20),
    "trader": Style(expansion=0.55, odds_wanted=1.6, raiders=2, spite=1, full_strength=18),
}


def style_of(temperament: Temperament, level: Level) -> Style:
    style = TEMPERAMENTS[temperament]
    match level:
        case "easy":
            return replace(style, most_claims=1, error=80, full_strength=10, buys_upgrades=False)
        case "normal":
            return replace(style, most_claims=2, error=20)
        case "hard":
            return replace(style, expansion=style.expansion + 0.15)
