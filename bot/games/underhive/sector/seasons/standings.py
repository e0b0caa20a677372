"""The table of standings: its top for a post, and the whole of it as a page."""

from collections.abc import Callable, Iterator, Sequence

from bot.games.underhive.context import Context
from bot.games.underhive.words import name_of
from bot.ui.messages import Message, Page, lines, paginate
from bot.ui.text import count, size, small
from rules.errors import Refusal
from rules.underhive.sector import ranking
from rules.underhive.sector.season_records import Standing, last_result

# A post's table stops at this many rows, or this many characters.
MOST_ROWS, ROOM = 8, 600
PAGE = 12
SCORING = (
    f"Points: {ranking.LAND} a territory, {ranking.WIN} a win, {ranking.OBJECTIVE} an objective. "
    "Ties go to wins, then to rating."
)


def top_rows(
    rows: Sequence[Standing], name: Callable[[int], str], before: Sequence[int] = ()
) -> Iterator[str]:
    """Yield rows that each fit the width of a phone. `before` is the order to mark climbs and falls from."""
    room = ROOM
    for place, row in enumerate(rows):
        was = before.index(row.gang) if row.gang in before else place
        move = "" if was == place else " ▲" if was > place else " ▼"
        prizes = f" {row.objectives}★" if row.objectives else ""
        figures = f"{row.territories} turf · {row.wins}W {row.losses}L{prizes}"
        line = f"{place + 1}. {name(row.gang)}{move} **{row.points}** · {figures}"
        room -= size(line)
        if place == MOST_ROWS or room < 0:
            yield small(f"Press Standings for the other {len(rows) - place}.")
            return
        yield line


def countdown(turns_left: int | None) -> str:
    """Return a warning for each of a season's last three turns. `turns_left` includes the one that opens."""
    if turns_left == 1:
        return "**This is the last turn.** A claim begun now will not finish in time."
    return f"**{turns_left} turns are left** in the season." if turns_left in (2, 3) else ""


class ShowStandings(Page, tag="ShowStandings"):
    """Show the standings at the end of the last turn. What a gang has gained since may be its secret."""

    page: int = 0

    def show(self, ctx: Context) -> Message:
        if (result := last_result(ctx)) is None:
            raise Refusal("There are no standings until this season's first turn is over.")
        shown = paginate(list(enumerate(result.standings, 1)), self.page, ShowStandings, PAGE)
        rows = (_in_full(ctx, place, row) for place, row in shown.items)
        text = lines(f"### Standings after turn {result.number}", rows, small(SCORING), shown.footer)
        return Message(text, shown.buttons)


def _in_full(ctx: Context, place: int, row: Standing) -> str:
    figures = (
        count(row.territories, "territory", "territories"),
        f"won {row.wins}, lost {row.losses}",
        count(row.objectives, "objective") if row.objectives else "",
        f"rating {row.rating:,}",
    )
    heading = f"**{place}. {name_of(ctx, row.gang)}** {count(row.points, 'point')}"
    return lines(heading, small(" · ".join(filter(None, figures))))
