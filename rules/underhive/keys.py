"""The types of the stored fields that name a catalogue entry or a hex."""

from typing import Annotated

from rules.references import EntryRef, RecordRef

RoleKey = Annotated[str, EntryRef("roles")]
HouseKey = Annotated[str, EntryRef("houses")]
ItemKey = Annotated[str, EntryRef("items")]
SkillKey = Annotated[str, EntryRef("skills")]
MarkKey = Annotated[str, EntryRef("marks")]
InjuryKey = Annotated[str, EntryRef("injuries")]
LandKey = Annotated[str, EntryRef("lands")]
CardKey = Annotated[str, EntryRef("events")]
MapSpot = Annotated[str, RecordRef("Hex")]

# An import doesn't check these. They can outlive what they name, and a gun may be written "key:mode".
LooseItemKey = Annotated[str, EntryRef("items", loose=True)]
LooseSkillKey = Annotated[str, EntryRef("skills", loose=True)]
LooseCardKey = Annotated[str, EntryRef("events", loose=True)]
Spot = Annotated[str, RecordRef()]
