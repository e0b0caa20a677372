"""What is stored. All of it has secret ids, so that nobody can count what she may not see."""

from typing import Annotated

from pydantic import Field

from rules.audience import Audience
from rules.bounds import Signed
from rules.references import Owner, Prose, SafeText
from rules.state import Attached, Record, State
from rules.value import Stored

MOST_SEGMENTS = 20


class Thing(Record, tag="Thing"):
    """Something that a member made, and is erased with her. `readers` may see it too; None is everyone."""

    author: Owner
    name: SafeText
    readers: Audience

    @property
    def audience(self) -> Audience:
        return None if self.readers is None else (self.author, *self.readers)


class Macro(Thing, tag="Macro"):
    dice: SafeText


class Row(Stored):
    low: Signed
    high: Signed
    text: SafeText


class RandomTable(Thing, tag="RandomTable"):
    dice: SafeText
    rows: tuple[Row, ...]
    # As it was typed, for its form.
    source: SafeText


class Handout(Thing, tag="Handout"):
    text: SafeText


class ProgressClock(Thing, tag="ProgressClock"):
    size: Annotated[int, Field(ge=2, le=MOST_SEGMENTS)]
    filled: Annotated[int, Field(ge=0, le=MOST_SEGMENTS)] = 0


class CharacterNotes(Attached, tag="CharacterNotes"):
    """A character's free text, kept line by line so that erasing someone takes only the lines she wrote."""

    subject: Owner
    items: tuple[Prose, ...] = ()
    conditions: tuple[Prose, ...] = ()
    biography: tuple[Prose, ...] = ()
    notes: tuple[Prose, ...] = ()


def notes_on(state: State, subject: int) -> CharacterNotes | None:
    return state.first_under(CharacterNotes, subject)
