"""How a campaign keeps its house rules."""

import json
import zlib
from functools import lru_cache

from rules.errors import Refusal
from rules.references import Id, Owner, SafeText
from rules.state import Record, State
from rules.underhive.catalogue import Catalogue, Game, standard
from rules.underhive.houserules import shapes

# The characters that a campaign's house rules may take up, as stored.
MOST_STORED = 100_000


class HouseRules(Record, tag="HouseRules"):
    """The departures from the standard, as JSON text, so that finding their catalogue is one look-up."""

    departures: SafeText

    @property
    def scope(self) -> int:
        """Every history, since anything may build on the rules. All later entries must be undone first."""
        return 0


class Pending(Record, tag="Pending"):
    """An upload that waits for a yes. It is checked again then, so it holds nothing in the catalogue."""

    parent_field = "member"
    member: Id
    # The `edition` of the rules that it was read by.
    edition: int


class Proposal(Pending, tag="Proposal"):
    """The house rules as they would stand. It is stored, so that its button works after a restart."""

    undoable = False

    member: Owner
    departures: SafeText


def written(state: State) -> str:
    return next((each.departures for each in state.all(HouseRules)), "{}")


def edition(state: State) -> int:
    return zlib.crc32(written(state).encode())


def catalogue_of(state: State) -> Catalogue:
    return catalogue_from(written(state))


@lru_cache(maxsize=512)
def catalogue_from(departures: str) -> Catalogue:
    return standard() if departures == "{}" else shapes.restored(json.loads(departures))


def write_down(catalogue: Catalogue) -> str:
    text = json.dumps(shapes.departures(catalogue), ensure_ascii=False, separators=(",", ":"))
    if len(text) > MOST_STORED:
        raise Refusal(
            f"The house rules would come to {len(text):,} characters, and the most is {MOST_STORED:,}."
            " Shorten some texts, or remove some entries."
        )
    return text


def adopt(game: Game, departures: str) -> None:
    id = next((each.id for each in game.all(HouseRules)), None) or game.new_id()
    game.put(HouseRules(id, departures))
    game.catalogue = catalogue_from(departures)
