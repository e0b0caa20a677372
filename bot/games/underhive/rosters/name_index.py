"""Finding the catalogue's entries in lists as players write them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.games.underhive.rosters import vocabulary
from bot.games.underhive.rosters.cells import LONGEST_NAME, MONEY, pieces, squash
from bot.games.underhive.words import OTHER_WORDS
from bot.ui.matching import Named
from rules.names import fold, tidy
from rules.underhive.catalogue import Catalogue

_JOINER = re.compile(
    r"(\bw/|\s(?:and|with|or|plus)\s|\s-\s|\+(?! ?[0-9]\b(?! ?\w{4}))|[/&()\[\],:])", re.IGNORECASE
)
_PRICE = re.compile(
    rf"\s*(?:[(\[] ?¢?([0-9]{{1,4}})(?:\+[0-9]?d6)? ?({MONEY})? ?[)\]]"
    rf"|(?<![x×])[-–=@: ] ?¢?([0-9]{{1,4}}) ?({MONEY})?$)",
    re.IGNORECASE,
)
_BRACKETED_COUNT = re.compile(r"\( ?(?:[x×] ?([0-9]{1,3})|([0-9]{1,3}) ?[x×]) ?\)", re.IGNORECASE)
_TIMES = re.compile(r"([0-9]{1,3})(?: ?[x×*] ?| )(.+)|(.+?) ?[x×*] ?([0-9]{1,3})")
_TWO = re.compile(r"^(?:two|twin|dual|(?:a )?(?:pair|brace) of) ")
_ROUNDS = re.compile(r"(?:shell|round|ammo|bullet)?s?$")
_LOST = ("lost", "destroyed", "broken", "stolen")
# Nothing costs less, so a smaller number beside a name is a count.
_CHEAPEST = 5


class NameIndex:
    """Finds a catalogue's entries by name, whatever the case, spacing or plural. It never guesses."""

    def __init__(self, entries: Mapping[str, Named], what: str) -> None:
        self.what = what
        self.names = {key: entry.name for key, entry in entries.items()}
        exact = {squash(key): key for key in entries}
        exact |= {squash(name): key for key, name in self.names.items()}
        others = (vocabulary.OTHER_NAMES | OTHER_WORDS).items()
        loose = {word: key for word, key in others if key in entries} | exact
        self._keys = (
            {word.removesuffix("s"): key for word, key in loose.items()}
            | {f"{word}s": key for word, key in loose.items()}
            | loose
        )
        self._as_written = {fold(name): key for key, name in self.names.items()}

    def find(self, text: str) -> str | None:
        """Return the key of one name. "Chain/Sword" is two, and so never a chainsword."""
        if len(text) > LONGEST_NAME:
            return None
        if (key := self._as_written.get(fold(text))) or _JOINER.search(text):
            return key
        word = squash(text)
        return self._keys.get(word) or self._keys.get(word.replace("armor", "armour").replace("hvy", "heavy"))

    def closest(self, text: str) -> str | None:
        """Return the key of a name that the text may be a misspelling of."""
        close = process.extractOne(
            text[:LONGEST_NAME], self.names, scorer=fuzz.ratio, processor=squash, score_cutoff=80
        )
        return close[2] if close else None

    def counted(self, text: str) -> list[str]:
        """Read "Knife", "2 swords", "Sword x2" or "Pair of swords"."""
        if key := self.find(text):
            return [key]
        found = _TIMES.fullmatch(_TWO.sub("2 ", fold(text[:LONGEST_NAME])))
        key = found and self.find(found[2] or found[3])
        return [key] * int(found[1] or found[4]) if found and key else []


@dataclass
class ParsedPiece:
    """What one piece of a list holds. `renamed` pairs the sheet's words with what was made of them."""

    keys: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)
    priced: bool = False


def without_price(text: str) -> str:
    return _PRICE.sub("", text).strip() if len(text) <= LONGEST_NAME else text


def split_list(text: str) -> list[str]:
    for name, listed in vocabulary.LISTED_TOGETHER.items():
        text = listed.sub(name, text)
    return pieces(text)


class CatalogueNames:
    """A catalogue's names, section by section."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.roles = NameIndex(catalogue.roles, "class")
        self.houses = NameIndex(catalogue.houses, "house")
        self.lists = {
            "kit": NameIndex(catalogue.items, "item"),
            "skills": NameIndex(catalogue.skills, "skill"),
            "injuries": NameIndex(catalogue.injuries, "injury"),
            "lands": NameIndex(catalogue.lands, "territory"),
        }

    def role(self, text: str) -> str | None:
        return self.roles.find(text) or self.roles.find(without_price(text))

    def house(self, text: str) -> str | None:
        return self.houses.find(text) or self.houses.find(re.sub(r"(?i)^house\s|\sgang$", "", text))

    def knows(self, section: str, text: str) -> bool:
        """Return whether a list starts with anything from that section."""
        return any(self.read(section, piece).keys for piece in split_list(text[: 3 * LONGEST_NAME])[:3])

    def read(self, section: str, piece: str, held: Iterable[str] = ()) -> ParsedPiece:
        """Read one piece of a list. `held` are the items before it, which say what "frag" is short for."""
        index, found = self.lists[section], ParsedPiece()
        if len(piece) > 3 * LONGEST_NAME:
            return ParsedPiece(unknown=[piece])
        piece = piece.replace("(s)", "s")
        text = piece if index.counted(piece) else _without_numbers(piece, found)
        parts = [("", text)] if index.counted(text) else _parts(text, index)
        for at, (joiner, part) in enumerate(parts):
            shared = self._with_shared_noun(index, part, parts[at + 1 :])
            loaded = None if shared else self._ammunition(part, [*held, *found.keys])
            keys = shared or (index.counted(part) if loaded is None else loaded)
            if loaded == []:
                found.renamed.append((part, "part of its weapon"))
            elif not keys:
                found.unknown.append(part)
            elif joiner in ("/", "or", "(") and found.keys[-1:] == keys and part != parts[at - 1][1]:
                found.renamed = [(piece, f"one {index.names[keys[0]]}")]
            else:
                found.keys += keys
                if _is_renamed(part, index.names[keys[0]]):
                    found.renamed.append((part, index.names[keys[0]]))
        is_gone = any(squash(part) in _LOST or vocabulary.means_gone(part) for part in found.unknown)
        return found if (found.keys or found.renamed) and not is_gone else ParsedPiece(unknown=[piece])

    def _with_shared_noun(self, index: NameIndex, part: str, later: list[tuple[str, str]]) -> list[str]:
        """Read a name that borrows a later one's noun, such as the "Frag" of "Frag & Krak missiles"."""
        if not later or later[0][0] not in ("&", "and", "/", "+") or " " not in later[-1][1]:
            return []
        key = index.find(part)
        if key and squash(index.names[key]) == squash(part):
            return []
        return index.counted(f"{part} {later[-1][1].split()[-1]}")

    def _ammunition(self, part: str, held: list[str]) -> list[str] | None:
        """Return what a held weapon needs to fire `part`, or None if it is no ammunition of theirs."""
        word = _ROUNDS.sub("", squash(part), count=1)
        for key in reversed(held):
            item = self.catalogue.items.get(key)
            needs = {squash(mode.name): mode.needs for mode in item.modes if mode.name} if item else {}
            needs |= dict.fromkeys(vocabulary.INCLUDED.get(key, ()), "") | vocabulary.AMMUNITION.get(key, {})
            if word in needs:
                return [needs[word]] if needs[word] in self.catalogue.items else []
        return None


@lru_cache(maxsize=8)
def names_in(catalogue: Catalogue) -> CatalogueNames:
    return CatalogueNames(catalogue)


def _is_renamed(part: str, name: str) -> bool:
    return squash(name).removesuffix("s") not in squash(part) and squash(part) != "knives"


def _without_numbers(piece: str, found: ParsedPiece) -> str:
    """Take out prices, and write counts as "x2"."""

    def replace(match: re.Match[str]) -> str:
        number = int(match[1] or match[3])
        if 0 < number < _CHEAPEST and not (match[2] or match[4]):
            found.renamed.append((piece, f"a count of {number}"))
            return f" x{number}"
        found.priced = True
        return " "

    return _PRICE.sub(replace, _BRACKETED_COUNT.sub(r" x\1\2", tidy(piece))).strip()


def _parts(text: str, index: NameIndex) -> list[tuple[str, str]]:
    """Split "Shotgun w/ solid & scatter" into its names, each with the sign that joins it to the last."""
    split = ["", *_JOINER.split(text)]
    pairs = zip(split[::2], split[1::2], strict=True)
    parts = [(joiner.strip().lower(), part.strip()) for joiner, part in pairs if squash(part)]
    if len(parts) > 1 and parts[1][0] in ("(", ":") and index.find(f"{parts[1][1]} {parts[0][1]}"):
        # The noun comes first, as in "Sword (power)" or "Grenades: frag".
        turned = ((part, f"{part} {parts[0][1]}") for _, part in parts[1:])
        return [(",", whole if index.find(whole) else part) for part, whole in turned]
    return parts
