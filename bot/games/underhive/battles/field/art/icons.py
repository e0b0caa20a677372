"""Silhouettes for tokens, as polygons on a grid that runs from -10 to 10. They are the project's own."""

from math import cos, radians, sin

from bot.games.underhive.battles.field.art.sketch import Point, Sketch

# Each is the degrees that it is tilted by, and its polygons. One that starts with "-" is a hole.
_ICONS: dict[str, tuple[int, *tuple[str, ...]]] = {
    "rifle": (
        -32,
        "-11,-1.5 -5,-1.5 -4,-3 4,-3 4,-2 9,-2 9,-3.4 10,-3.4 10,-2 12,-2 12,-.2 6,-.2 6,1 3,1 4,5.5 1.4,6"
        " .2,1.2 -2,1.2 -3,4.6 -5.4,4.2 -4.8,1.2 -11,3.4",
    ),
    "pistol": (0, "-7,-5.5 7,-5.5 7,-6.5 8.5,-6.5 8.5,-1.2 2,-1.2 1.4,2 -2,2 -3,7 -8,7 -6,-1 -8,-2.5"),
    "heavy": (
        -12,
        "-11,-4 -8,-5 -1,-5 0,-4 8,-4 8,-3 10,-3 10,-4.2 12,-4.2 12,.2 10,.2 10,-1 8,-1 8,.6 -1,.6 -1,7"
        " -6.5,7 -6.5,1.5 -11,2.5",
        "4,0 6,0 9.5,7.5 7.6,7.5 5,2.6 2.8,7.5 .9,7.5",
        "-6,-5 -5,-8 0,-8 0,-6.6 -4,-6.6 -4.4,-5",
    ),
    "special": (
        0,
        "0,-10 4,-5 4.5,-2 6.5,-4.5 7.5,2 6,6 2.5,8.5 -2.5,8.5 -6,6 -7.5,2 -5.5,-4 -3.5,-1.5 -2.5,-6",
        "- 0,0 3,4.5 2,8.6 -2,8.6 -3,4.5",
    ),
    "blade": (-45, "-11,-1.3 -6,-1.3 -6,-5 -4,-5 -4,-2.3 8,-2.3 12,0 8,2.3 -4,2.3 -4,5 -6,5 -6,1.3 -11,1.3"),
    "leader": (0, "-9,-6 -4.2,-1 0,-8.5 4.2,-1 9,-6 7,6 -7,6"),
    "psyker": (0, "3.5,-10.5 -7,2 -1.2,2 -3.5,10.5 7,-2.5 1.2,-2.5"),
    "beast": (25, "-6,-8 -3.5,-1 -6,8 -8,-1", "0,-10 2.4,0 0,10 -2.4,0", "6,-8 8,-1 6,8 3.5,-1"),
    "skull": (
        0,
        "-4,-9 4,-9 8,-5.5 8.5,1 5,4 5,9 -5,9 -5,4 -8.5,1 -8,-5.5",
        "- -6,-3 -1.4,-2 -2,1.5 -5.5,1.2",
        "- 6,-3 1.4,-2 2,1.5 5.5,1.2",
        "- -2.4,5.5 -1.2,5.5 -1.2,9.1 -2.4,9.1",
        "- 2.4,5.5 1.2,5.5 1.2,9.1 2.4,9.1",
    ),
    "drop": (0, "0,-11 6.5,0 7,4 4,8.5 0,9.5 -4,8.5 -7,4 -6.5,0"),
    "gem": (0, "0,-10 9,0 0,10 -9,0"),
}


def draw(sketch: Sketch, icon: str, at: Point, radius: float, colour: str, background: str) -> None:
    tilt, *polygons = _ICONS[icon]
    along, across = cos(radians(tilt)) * radius / 10, sin(radians(tilt)) * radius / 10
    for polygon in polygons:
        pairs = (map(float, pair.split(",")) for pair in polygon.removeprefix("- ").split())
        points = [(at[0] + x * along - y * across, at[1] + x * across + y * along) for x, y in pairs]
        sketch.shape(points, background if polygon.startswith("- ") else colour)
