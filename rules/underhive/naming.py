"""Names for fighters whose players give none. Each house has its own, and all share the street names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from rules import names
from rules.errors import Unchanged
from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter

_BY_HOUSE = {
    "esher": """Vesna Korr Ilka Brask Juno Tark Mox Sable Dray Runa Tilde Yara Ione Lotte Nadja Petra Anka
        Cass Corva Etta Halka Nyssa Senna Ulla Ysolde Zora Belladonna Foxglove""",
    "cawdor": """Nix Orla Fenn Rook Zara Hob Quill Tansy Garr Tallow Wick Ember Cinder Vesper Penance Psalm
        Taper Sexton Litany Shrive Censer Tithe Vigil Pyre""",
    "delaque": """Lux Pike Edda Snell Wren Bolo Hush Jax Murk Umber Lisk Isk Pry Mote Cipher Gloam Sibil Wisp
        Rumour Sill Veil Tacit Lull Dusk""",
    "goliath": """Krell Hask Volk Dagg Torv Ingot Kiln Grist Dross Anvil Slab Brunt Girder Maul Gristle Ox
        Crag Bellows Tusk Stoker Haunch Mangle Ram Clinker""",
    "orlock": """Flint Greer Sully Ulric Burr Fitch Gale Jory Kade Marl Roan Dace Mags Auger Shale Colley
        Winch Tam Seam Hauler Dolly Spade Lode Bess""",
    "van_saar": """Ivo Osk Arn Esk Orrin Pell Wyll Zinc Weld Fuse Jolt Vane Ratchet Anders Maartje Joost
        Tesk Saskia Ohm Dirk Lieke Vernier Wouter Femke""",
    "outlanders": """Scab Urchin Nettle Thorn Rasp Shiv Brine Gaunt Bracken Maggot Mange Stump Gnaw Leech
        Crooked Sludge Tatter Wart Mildew Scrag Offal Twitch Blister Gob""",
    "ash_wastes": """Ochre Kesh Lorn Oke Yarrow Varga Frayne Dune Sirocco Drift Kite Mirage Salt Harrow
        Tor Scour Caliche Wadi Parch Haar Sastra Gust Cairn""",
}
_STREET = """Rivet Una Xan Yorick Zed Hex Jinx Quarrel Sprocket Yew Clink Hatch Latch Nock Pitch Quench Tack
    Vice Whet Zeke Bodkin Cog Dregs Eel Fret Gasket Husk Jib Knurl Lug Mica Nub Pawl Shim Toggle"""


class Renamed(Event, tag="FighterRenamed"):
    fighter: int


def unused(wanted: list[str], taken: Iterable[str]) -> Iterator[str]:
    """Yield those of these names that are free, and then the same with numbers."""
    used = set(map(names.fold, taken))
    numbered = (f"{name} {number}" for number in count(2) for name in wanted)
    return (name for name in chain(wanted, numbered) if names.fold(name) not in used)


def spare_names(game: Game, house: str) -> Iterator[str]:
    """Yield names that nobody in the campaign has had, living or dead: the house's own first."""
    wanted = " ".join([_BY_HOUSE.get(house, ""), _STREET, *_BY_HOUSE.values()]).split()
    return unused(list(dict.fromkeys(wanted)), (each.name for each in game.all(Fighter)))


def rename(game: Game, fighter: Fighter, typed: str) -> None:
    others = (each.name for each in game.all(Fighter) if each.on_roster and each.id != fighter.id)
    if (name := names.new_name(typed, others)) == fighter.name:
        raise Unchanged
    game.put(replace(fighter, name=name))
    game.emit(Renamed(fighter.id))
