"""A gang as plain values, holding only what its reader may see, and as a CSV file that imports again."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping

from bot.games.underhive import knowledge, words
from bot.games.underhive.context import Context
from bot.games.underhive.rosters import cells
from bot.store.posts import Upload
from bot.ui.matching import Named
from bot.ui.pages import file_name
from rules.underhive import advancement, territory
from rules.underhive.catalogue import Catalogue, Game
from rules.underhive.profiles import profile, rating, visible_gear, weapons, worth_as_seen
from rules.underhive.records import Fighter, Gang, Injury, roster

COLUMNS = (
    *("Name", "Class", *words.HEADINGS, "XP", "Weapons", "Gear", "Skills", "Injuries"),
    *("Advances due", "Started as", "Worth", "House", "Credits", "Territories", "Notes"),
)
# All that a row has for an NPC whose statistics are hidden.
ON_SHOW = ("Name", "Class", "Weapons", "Gear", "Injuries")


def listed(entries: Mapping[str, Named], keys: Iterable[str]) -> str:
    """List entries with their counts, as `words.tally` does, but as plain text and not as markdown."""
    return ", ".join(words.times(entries[key].name, copies) for key, copies in Counter(keys).items())


def injury_name(catalogue: Catalogue, injury: Injury) -> str:
    return catalogue.injuries[injury.kind].name + words.injury_detail(injury)


def holdings(game: Game, gang: Gang) -> dict[str, str]:
    lands = (land.key for land in territory.lands_of(game, gang.id))
    stash, territories = listed(game.catalogue.items, gang.stash), listed(game.catalogue.lands, lands)
    return {"Credits": str(gang.credits), "Stash": stash, "Territories": territories, "Notes": gang.notes}


def _row(ctx: Context, fighter: Fighter, *, secrets: bool) -> dict[str, object]:
    row = _whole_row(ctx.catalogue, knowledge.as_known(ctx, fighter), secrets=secrets)
    return {key: row[key] for key in ON_SHOW} if knowledge.is_withheld(ctx, fighter) else row


def _whole_row(catalogue: Catalogue, fighter: Fighter, *, secrets: bool) -> dict[str, object]:
    now = profile(fighter, catalogue)
    # One that a bionic cancels would give the bionic away.
    injuries = fighter.injuries if secrets else now.injuries
    return {
        "Name": fighter.name,
        "Class": catalogue.roles[fighter.role].name,
        **dict(zip(words.HEADINGS, now.stats, strict=True)),
        "XP": fighter.xp,
        "Weapons": listed(catalogue.items, weapons(fighter, catalogue)),
        "Gear": listed(catalogue.items, visible_gear(fighter, catalogue, secrets=secrets)),
        "Skills": listed(catalogue.skills, fighter.skills),
        "Injuries": ", ".join(injury_name(catalogue, each) for each in injuries),
        "Advances due": advancement.advances_due(fighter, catalogue) or "",
        "Started as": catalogue.roles[fighter.origin].name if fighter.origin != fighter.role else "",
        "Worth": worth_as_seen(fighter, catalogue, secrets=secrets),
        "Credits": fighter.credits if secrets and fighter.character else "",
        "Notes": fighter.notes if secrets else "",
    }


class RosterCsv(Upload, tag="RosterCsv"):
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


def as_csv(game: Context, gang: Gang, *, secrets: bool) -> RosterCsv:
    held = holdings(game, gang) if secrets else {}
    house = game.catalogue.houses[gang.house].name
    about = {"Name": gang.name, "Class": "Gang", "House": house, "Worth": rating(game, gang)}
    rows = [about | held | {"Gear": held.get("Stash", "")}]
    rows += [_row(game, each, secrets=secrets) for each in roster(game, gang.id)]
    return RosterCsv(gang.name, tuple(tuple(str(row.get(column, "")) for column in COLUMNS) for row in rows))
