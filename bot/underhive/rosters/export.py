"""A gang as plain values, holding only what its reader may see, and as a CSV file that imports again."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping

from bot.store.posts import Upload
from bot.ui.matching import Named
from bot.ui.pages import file_name
from bot.underhive import words
from bot.underhive.rosters import cells
from rules.underhive import advancement, territory
from rules.underhive.catalogue import WEAPONS, Catalogue, Game
from rules.underhive.profiles import profile, rating, worth
from rules.underhive.records import Fighter, Gang, Injury, roster

COLUMNS = (
    *("Name", "Class", *words.HEADINGS, "XP", "Weapons", "Gear", "Skills", "Injuries"),
    *("Advances due", "Started as", "Worth", "House", "Credits", "Territories"),
)


def listed(entries: Mapping[str, Named], keys: Iterable[str]) -> str:
    return ", ".join(entries[key].name + f" ×{times}" * (times > 1) for key, times in Counter(keys).items())


def injury_name(catalogue: Catalogue, injury: Injury) -> str:
    fingers = f"{injury.fingers} finger{'s' * (injury.fingers > 1)}" * bool(injury.fingers)
    detail = ", ".join(filter(None, [injury.side, fingers]))
    return catalogue.injuries[injury.kind].name + f" ({detail})" * bool(detail)


def weapons(catalogue: Catalogue, fighter: Fighter) -> list[str]:
    return [key for key in fighter.kit if catalogue.items[key].kind in WEAPONS]


def gear(catalogue: Catalogue, fighter: Fighter, *, secrets: bool) -> list[str]:
    """Rivals see the armour on a model, and not what is in her pack."""
    kinds = ((key, catalogue.items[key].kind) for key in fighter.kit)
    return [key for key, kind in kinds if kind not in WEAPONS and (secrets or kind == "armour")]


def holdings(game: Game, gang: Gang) -> dict[str, str]:
    lands = (land.key for land in territory.lands_of(game, gang.id))
    stash, territories = listed(game.catalogue.items, gang.stash), listed(game.catalogue.lands, lands)
    return {"Credits": str(gang.credits), "Stash": stash, "Territories": territories}


def _row(catalogue: Catalogue, fighter: Fighter, *, secrets: bool) -> dict[str, object]:
    now = profile(fighter, catalogue)
    return {
        "Name": fighter.name,
        "Class": catalogue.roles[fighter.role].name,
        **dict(zip(words.HEADINGS, now.stats, strict=True)),
        "XP": fighter.xp,
        "Weapons": listed(catalogue.items, weapons(catalogue, fighter)),
        "Gear": listed(catalogue.items, gear(catalogue, fighter, secrets=secrets)),
        "Skills": listed(catalogue.skills, fighter.skills),
        # One that a bionic cancels would give the bionic away.
        "Injuries": ", ".join(
            injury_name(catalogue, each) for each in (fighter if secrets else now).injuries
        ),
        "Advances due": advancement.advances_due(fighter, catalogue) or "",
        "Started as": catalogue.roles[fighter.origin].name * (fighter.origin != fighter.role),
        "Worth": worth(fighter, catalogue),
        "Credits": fighter.credits if secrets and fighter.character else "",
    }


class RosterCsv(Upload):
    gang: str
    rows: tuple[tuple[str, ...], ...]

    @property
    def filename(self) -> str:
        return file_name(self.gang, "csv")

    def render(self) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerows([COLUMNS, *(map(cells.guard, row) for row in self.rows)])
        # Excel reads a file as UTF-8 only if it starts with the mark.
        return text.getvalue().encode("utf-8-sig")


def as_csv(game: Game, gang: Gang, *, secrets: bool) -> RosterCsv:
    held = holdings(game, gang) if secrets else {}
    house = game.catalogue.houses[gang.house].name
    about = {"Name": gang.name, "Class": "Gang", "House": house, "Worth": rating(game, gang)}
    rows = [about | held | {"Gear": held.get("Stash", "")}]
    rows += [_row(game.catalogue, each, secrets=secrets) for each in roster(game, gang.id)]
    return RosterCsv(gang.name, tuple(tuple(str(row.get(column, "")) for column in COLUMNS) for row in rows))
