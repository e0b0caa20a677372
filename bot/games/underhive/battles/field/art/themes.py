"""The colours of a place, and those that mean the same on every field."""

from typing import NamedTuple

PAPER, INK, WHITE, BLACK = "#101216", "#e8e8e8", "#ffffff", "#000000"
RED, GOLD, HAZARD = "#ff3b30", "#ffd23c", "#d9b52b"
WALK, RUN = "#4dffa6", "#ffe98a"
FUMES = {"smoke": "#d8dade", "gas": "#b6e03a", "plasma": "#c58bff", "fire": "#ff7a1a"}
LIQUIDS = {
    "harmless": "#246a9c",
    "boiling": "#4fa3c2",
    "sewage": "#6b7420",
    "chemical": "#22b558",
    "boiling_chemical": "#35c79c",
    "burning_sewage": "#d2561a",
}


class Theme(NamedTuple):
    """`decks` are the floors of levels 1 and 2. `lamps` tint the ground under them, and `gloom` the rest."""

    floor: str
    stain: str
    decks: tuple[str, str]
    wall: str
    pipe: str
    crates: tuple[str, ...]
    barrels: tuple[str, ...]
    gloom: str
    lamps: tuple[str, ...]


THEMES = {
    "rust": Theme(
        floor="#6a6764",
        stain="#6a4a32",
        decks=("#8d969c", "#c0c8cc"),
        wall="#a89a86",
        pipe="#a85a2c",
        crates=("#8f3f2c", "#4f6e68"),
        barrels=("#b8703f", "#93a4aa"),
        gloom="#8a8c9c",
        lamps=("#ffd9a0", "#ffc898", "#d0ecff"),
    ),
    "sump": Theme(
        floor="#626868",
        stain="#465238",
        decks=("#9a9484", "#ccc5b0"),
        wall="#98a59c",
        pipe="#3f8a72",
        crates=("#7c5a2e", "#84392f"),
        barrels=("#aaa862", "#b0714c"),
        gloom="#7f9094",
        lamps=("#e4ffe0", "#ffe8c0", "#c0fff4"),
    ),
    "steel": Theme(
        floor="#5c6370",
        stain="#4e382e",
        decks=("#9c9488", "#cec6b8"),
        wall="#9aa2b2",
        pipe="#a8443c",
        crates=("#5f7040", "#8a4a30"),
        barrels=("#b26254", "#9aa78e"),
        gloom="#8688a2",
        lamps=("#d0e8ff", "#ffc4d8", "#ffe2b0"),
    ),
}
