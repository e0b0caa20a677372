"""The colours of a place, and those that mean the same on every field."""

from typing import NamedTuple

PAPER, INK, WHITE = "#101216", "#e8e8e8", "#ffffff"
RED, GOLD, HAZARD = "#ff3b30", "#ffd23c", "#d9b52b"
DOOR = "#ff8a2a"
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
    """A place's colours. `decks` are levels 1 and 2. `lamps` tint the ground below, and `gloom` the rest."""

    floor: str
    stain: str
    decks: tuple[str, str]
    wall: str
    pipe: str
    crates: tuple[str, ...]
    barrels: tuple[str, ...]
    gloom: str
    lamps: tuple[str, ...]
    # These name furnishings. Left empty, there are steel plates, barrels and crates.
    ground: str = ""
    partial: str = ""
    heavy: str = ""
    # The kind and colour of the floor inside rooms.
    indoors: tuple[str, str] = ("tiles", "#6e6a66")
    rock: bool = False
    track: bool = False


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
# A field that is no kind of place in particular takes one of these.
PLAIN = tuple(THEMES)
THEMES |= {
    "settlement": THEMES["rust"]._replace(
        floor="#8a7458", wall="#c9b79a", gloom="#a09aa0", ground="earth", indoors=("boards", "#5d6660")
    ),
    "tunnels": THEMES["sump"]._replace(
        floor="#77786a",
        wall="#8b8f86",
        crates=("#b4ad9c", "#a2aca6"),
        barrels=("#b9b19c", "#a8b0a4"),
        lamps=("#c8ffd8", "#ffe0a8", "#a8f0ff"),
        ground="earth",
        partial="rubble",
        heavy="rock",
        rock=True,
    ),
    "factory": THEMES["steel"]._replace(
        floor="#605c5c",
        crates=("#3f7f86", "#8a4a30"),
        lamps=("#ffb070", "#ffd9a0", "#ff9a70"),
        partial="conveyor",
        heavy="machine",
    ),
    "bar": THEMES["steel"]._replace(
        floor="#4c4e62",
        wall="#c8b8a8",
        crates=("#8c2f3a", "#8a4a30"),
        barrels=("#c9a26a", "#3f8a5c"),
        lamps=("#ff9ad8", "#9ae8ff", "#ffe2b0"),
        partial="table",
        heavy="counter",
        indoors=("boards", "#6b4830"),
    ),
    "station": THEMES["steel"]._replace(
        floor="#8d949c",
        wall="#c4d2e0",
        barrels=("#3fa0b4", "#9aa78e"),
        ground="tiles",
        partial="bench",
        indoors=("tiles", "#38587c"),
        track=True,
    ),
}
