"""The map's icons, which are the project's own, on a grid that runs from -10 to 10."""

from PIL import Image, ImageFilter

from bot.games.underhive.sector.maps.pen import INK, Box, Pen, Stencil, sprite

# Shapes are parted by ";". Each is a polygon, a disc ("o x,y radius") or a line ("l points width").
# One that starts with "-" and a space is a hole.
ICONS = {
    "flask": "-4,-10 4,-10 4,-8 2.5,-8 2.5,-3 9,8 8,10 -8,10 -9,8 -2.5,-3 -2.5,-8 -4,-8; - o -2,6 1.7;"
    " - o 2,3 1.2",
    "ruins": "-10,9 -10,-8 -6,-10 -4,-5 -1,-6 1,0 4,-2 6,3 10,1 10,9; - -7,-3 -4,-3 -4,1 -7,1;"
    " - -2,10 -2,4 2,4 2,10",
    "heap": "-10,8 -6,-1 -4,1 0,-8 4,-1 6,-3 10,8; - l 0,-3 -1,2 2,5 1.3",
    "crystal": "0,-10 3.5,-5 2,9 -2,9 -3.5,-5; -10,-3 -5.5,-1 -3.3,9 -6,9 -9.5,2;"
    " 10,-4 5.5,-1 3.3,9 6,9 9.5,1",
    "houses": "-10,9 -10,-1 -4,-8 2,-1 2,9; 3.5,9 3.5,-2 6,-2 6,-7 8.5,-7 8.5,0 10,1 10,9;"
    " - -6,10 -6,2 -2,2 -2,10",
    "pick": "l -8,9 4,-4 2.8; -6,-9 1,-9.5 6,-6 9.5,-1 9.5,6 6.5,0 3.5,-3.5 0,-6.5",
    "tunnel": "o 0,0 9.5; -9.5,0 9.5,0 9.5,9.5 -9.5,9.5; - o 0,1 5.5; - -5.5,1 5.5,1 5.5,10 -5.5,10;"
    " -1,2 1,2 3,9.5 -3,9.5",
    "grille": "-9,-8 9,-8 9,8 -9,8; - l -6,-4.4 6,-4.4 2.2; - l -6,0 6,0 2.2; - l -6,4.4 6,4.4 2.2",
    "sprout": "l 0,8 0,-1 2; l -7,9 7,9 2; 0,2 -7,1 -10,-6 -3,-5; 0,-1 2,-8 10,-10 8,-3",
    "drop": "0,-10 6,0 -6,0; o 0,3.2 6.8; - l -3.6,3 -2.8,5.4 -1,6.6 1.3",
    "mug": "o 5,1 5; - o 5,1 2.8; -8,-5 4,-5 4,9 -8,9; o -6,-6 3; o -2,-7 3; o 2,-6 3;"
    " - l -4,-1 -4,6 1.2; - l 0,-1 0,6 1.2",
    "scales": "l 0,-9 0,8 2; l -7,-6 7,-6 2; l -5,9 5,9 2; -7,-6 -10,2 -7,4 -3,2; 7,-6 10,2 7,4 3,2",
    "cross": "-3,-9 3,-9 3,-3 9,-3 9,3 3,3 3,9 -3,9 -3,3 -9,3 -9,-3 -3,-3",
    "spanner": "l -7,7 3,-3 4.2; o 4,-4 6; - l 4.5,-4.5 10,-10 4.4",
    "die": "-8,-8 8,-8 8,8 -8,8; - o -4,-4 1.9; - o 0,0 1.9; - o 4,4 1.9; - o 4,-4 1.9; - o -4,4 1.9",
    "mushroom": "o 0,0 10; - -11,1 11,1 11,11 -11,11; l 0,2 0,7.5 5; - o -4,-3 1.8; - o 3,-5 2",
    "chip": "l -9,-3 9,-3 1.8; l -9,3 9,3 1.8; l -3,-9 -3,9 1.8; l 3,-9 3,9 1.8; -6,-6 6,-6 6,6 -6,6;"
    " - o 0,0 3",
    "people": "o -5,-5 3.5; o 5,-5 3.5; -10,8 -8,0 -2,0 -.6,8; 10,8 8,0 2,0 .6,8",
    "chain": "o -4,3 6; - o -4,3 3.5; o 4,-3 6; - o 4,-3 3.5",
    "junction": "l 0,9 0,1 -6,-5 3.4; l 0,1 6,-5 3.4; -10,-9 -2,-8 -9,-1; 10,-9 2,-8 9,-1",
    "train": "-5,-10 5,-10 8,-7 8,6 -8,6 -8,-7; - -5.5,-6.5 5.5,-6.5 5.5,-1 -5.5,-1; - o -4,2.6 1.5;"
    " - o 4,2.6 1.5;"
    " l -4,6 -7,9 2; l 4,6 7,9 2",
    "shield": "0,-10 8.5,-7 8,3 0,10 -8,3 -8.5,-7;"
    " - 0,-6 1.4,-2 5,-2 2.2,.6 3.2,4.6 0,2.2 -3.2,4.6 -2.2,.6 -5,-2 -1.4,-2",
    "coin": "o 0,0 9.5; - o 0,0 7.4; o 0,0 6; - 0,-4 3.2,0 0,4 -3.2,0",
    "town": "-10,9 -10,-1 -5,-3 -5,1 -3,1 -3,-6 0,-10 3,-6 3,0 5,0 5,-5 10,-3 10,9; - -2,10 -2,4 2,4 2,10",
    "skull": "o 0,-2 8; -4.5,3 4.5,3 4.5,9.5 -4.5,9.5; - o -3.4,-1 2.4; - o 3.4,-1 2.4;"
    " - l -1.6,7 -1.6,10 1; - l 1.6,7 1.6,10 1",
    "waves": "l -9,-2 -5,-5 0,-2 5,-5 9,-2 2.4; l -9,5 -5,2 0,5 5,2 9,5 2.4",
    "swords": "-10,-10 -5,-9 9.5,7.5 7.5,9.5 -9,-5; 10,-10 5,-9 -9.5,7.5 -7.5,9.5 9,-5; l 2,8 8,2 2;"
    " l -2,8 -8,2 2",
    "flag": "l -6,-9 -6,9 2.2; -6,-9 9,-8 5,-4 9,1 -6,1",
    "star": "0,-10 2.8,-3.4 10,-3 4.4,1.8 6.2,9 0,5 -6.2,9 -4.4,1.8 -10,-3 -2.8,-3.4",
    "wagon": "-10,-7 3,-7 3,-3 7,-3 10,1 10,5 -10,5; - o -5,6 4; - o 5,6 4; o -5,6 2.9; o 5,6 2.9",
    "target": "o 0,0 8; - o 0,0 5.8; o 0,0 2; l 0,-9 0,-5 2; l 0,9 0,5 2; l -9,0 -5,0 2; l 9,0 5,0 2",
    "arrow": "-10,-2 2,-2 2,-7 10,0 2,7 2,2 -10,2",
}

# Each territory's icon, and a name that is short enough to read in a hex.
LANDS = {
    "Chem Pit": ("flask", "Chem Pit"),
    "Old Ruins": ("ruins", "Ruins"),
    "Slag": ("heap", "Slag"),
    "Mineral Outcrop": ("crystal", "Outcrop"),
    "Settlement": ("houses", "Settlement"),
    "Mine Workings": ("pick", "Mine"),
    "Tunnels": ("tunnel", "Tunnels"),
    "Vents": ("grille", "Vents"),
    "Holestead": ("sprout", "Holestead"),
    "Water Still": ("drop", "Still"),
    "Drinking Hole": ("mug", "Drinking"),
    "Guilder Contact": ("scales", "Contact"),
    "Friendly Doc": ("cross", "Doc"),
    "Workshop": ("spanner", "Workshop"),
    "Gambling Den": ("die", "Gambling"),
    "Spore Cave": ("mushroom", "Spores"),
    "Archeotech Hoard": ("chip", "Hoard"),
    "Green Hivers": ("people", "Hivers"),
    "Sector Tunnels": ("tunnel", "S. Tunnels"),
    "Slave Market": ("chain", "Slavers"),
    "The Junction": ("junction", "Junction"),
}
GROUNDS = {"station": "train", "precinct": "shield", "guilder": "coin", "town": "town"}


def of_land(name: str) -> tuple[str, str]:
    """Return a territory's icon and short name. One from house rules gets a flag."""
    return LANDS.get(name, ("flag", name))


@sprite
def _mask(icon: str, size: int) -> Image.Image:
    stencil, unit = Stencil(size * 1.2 + 4, size * 1.2 + 4), size / 21
    for shape in ICONS[icon].split(";"):
        words = shape.split()
        shade = 0 if words[0] == "-" else 255
        pairs = (word.split(",") for word in words if "," in word)
        points = [(float(x) * unit, float(y) * unit) for x, y in pairs]
        if "o" in words:
            stencil.disc(points[0], float(words[-1]) * unit, shade)
        elif "l" in words:
            stencil.line(points, float(words[-1]) * unit, shade)
        else:
            stencil.polygon(points, shade)
    return stencil.mask()


@sprite
def _shadow(icon: str, size: int) -> Image.Image:
    blurred = _mask(icon, size).filter(ImageFilter.BoxBlur(size / 14 + 1))
    return blurred.point(lambda shade: min(240, shade * 4))


def draw(pen: Pen, box: Box, icon: str, fill: str, disc: str = "") -> None:
    """Draw an icon as large as fits in a box, either shadowed or on a disc of some colour."""
    size = int(min(box.width, box.height))
    if disc:
        pen.pill(Box(box.x, box.y, size, size), disc)
        size = size * 2 // 3
    else:
        pen.stamp(box.at, _shadow(icon, size), INK)
    pen.stamp(box.at, _mask(icon, size), fill)
