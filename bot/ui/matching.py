"""Finding the thing that a player means by a name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import methodcaller
from typing import NamedTuple, Protocol, TypeVar

from rapidfuzz import fuzz, process

from bot.ui.text import clip, listing
from rules.errors import Refusal
from rules.names import fold

# In a refusal that asks which was meant.
MOST_LISTED = 8
MOST_OFFERED = 6
# Of what was typed, no more than this is compared or shown.
LONGEST_TYPED = 100
MOST_COMMAS_IN_A_NAME = 4
# In a suggestion's label, between its value and a note.
NOTE = " · "


class NoSuchName(Refusal):
    """Nothing has that name, or a name that starts like it."""

    def __init__(self, message: str, wanted: str) -> None:
        super().__init__(message)
        self.wanted = wanted


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


class Ambiguous(Refusal):
    """The caller has several of `what`, such as gangs, and named none. `among` has their ids and names."""

    def __init__(self, what: str, among: Sequence[tuple[int, str]]) -> None:
        names = [name for _, name in among]
        if len(names) > MOST_OFFERED:
            names[MOST_OFFERED:] = ["another"]
        super().__init__(f"Which {what}: {listing(names, 'or')}?")
        self.what = what
        self.among = among


def match(typed: str, candidates: Iterable[N], what: str) -> N:
    """Match a whole name, or the start of a word that only one name has. Refuse anything less sure."""
    wanted = fold(typed)
    names = [(fold(each.name), each) for each in candidates]
    for name, each in names:
        if name == wanted:
            return each
    close = [each for name, each in names if wanted and f" {wanted}" in f" {name}"]
    # "Juve 1" is not short for "Juve 12".
    if len(close) == 1 and not wanted[-1].isdigit():
        return close[0]
    if len(close) > 1:
        raise Refusal(
            f"Which {what} do you mean: {listing((each.name for each in close[:MOST_LISTED]), 'or')}?"
        )
    likely = process.extract(
        wanted[:LONGEST_TYPED], [name for name, _ in names], scorer=fuzz.ratio, score_cutoff=60, limit=3
    )
    guesses = [each.name for each in close or [names[index][1] for _, _, index in likely]]
    unknown = f'There is no {what} called "{clip(typed, LONGEST_TYPED)}".'
    raise NoSuchName(f"{unknown} Did you mean {listing(guesses, 'or')}?" if guesses else unknown, wanted)


class _Text(NamedTuple):
    name: str


def match_text(typed: str, names: Iterable[str], what: str) -> str:
    """Return the one of these bare names that is meant, by the rules of `match`."""
    return match(typed, map(_Text, names), what).name


def match_all(typed: str, candidates: Iterable[N], what: str) -> list[N]:
    """Read a list of names with commas between them. A name may have commas of its own."""
    candidates = list(candidates)
    whole = {fold(each.name): each for each in candidates}
    parts = typed.replace("\n", ",").split(",")
    found: list[N] = []
    while parts:
        spans = range(min(len(parts), MOST_COMMAS_IN_A_NAME + 1), 1, -1)
        span = next((span for span in spans if fold(",".join(parts[:span])) in whole), 1)
        name, parts = ",".join(parts[:span]), parts[span:]
        if name.strip() and (each := match(name, candidates, what)) not in found:
            found.append(each)
    return found


def best(typed: str, names: Sequence[str], limit: int) -> list[str]:
    """Rank names for autocomplete: by how early they contain the text, or else by likeness to it."""
    wanted = fold(typed[:LONGEST_TYPED])
    if not wanted:
        return list(names[:limit])
    positions = _positions(tuple(names))
    found = sorted([name for name in positions if wanted in name], key=methodcaller("find", wanted))
    if not found:
        alike = process.extract(wanted, list(positions), scorer=fuzz.QRatio, score_cutoff=50, limit=limit)
        found = [name for name, _, _ in alike]
    return [names[positions[name]] for name in found[:limit]]


@lru_cache(maxsize=128)
def _positions(names: tuple[str, ...]) -> dict[str, int]:
    """Return each folded name's first position in the list, shortest name first."""
    positions: dict[str, int] = {}
    for at, name in enumerate(map(fold, names)):
        positions.setdefault(name, at)
    return {name: positions[name] for name in sorted(positions, key=len)}
