"""What one cell of a roster can hold: a number, a name from the catalogue, or a list of them."""

import re
from collections.abc import Iterator, Mapping

from rapidfuzz import fuzz, process

from bot.ui.matching import Named
from bot.underhive.words import OTHER_WORDS
from rules.errors import Refusal
from rules.names import fold, tidy
from rules.underhive.records import Side

# A cell can be very long, and only this much of it is looked up as a name.
LONGEST_NAME = 100

# Wherever a spreadsheet might start a cell, since in some countries it splits a CSV at semicolons.
_STARTS_FORMULA = r"""(?=[\s"']*[=+\-@＝＋－＠])"""
_GUARD = re.compile(rf"(^|[;,\t]){_STARTS_FORMULA}")
_UNGUARD = re.compile(rf"(^|[;,\t])'{_STARTS_FORMULA}")

_NUMBER = re.compile(
    r"""\+?([0-9]{1,7}|[0-9]{1,3}(?:[, '][0-9]{3}){1,2})(?:[.,]0{1,2})? ?(?:"|''|m|xp|cr|credits)?"""
)
_EXPONENT = re.compile(r"[0-9](\.[0-9]+)?e\+?0?[0-9]")
_BETWEEN = re.compile(r"[,;|\n](?![^()]{0,40}\))")
_WITHIN = re.compile(r" (?:and|with|w/) |[/+&(),]")
_TIMES = re.compile(r"([0-9]{1,3}) ?[x×]? (.+)|([0-9]{1,3})[x×](.+)|(.+?) ?\(?[x×] ?([0-9]{1,3})\)?")
_INJURY_DETAIL = re.compile(r"\b(left|right)\b|\b([1-9]) fingers?\b")


def guard(text: str) -> str:
    """Keep text from becoming a formula, with the apostrophe that spreadsheets know."""
    return _GUARD.sub(r"\1'", text)


def unguard(text: str) -> str:
    return _UNGUARD.sub(r"\1", text)


def squash(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def is_blank(cell: str) -> bool:
    return not cell or fold(cell[:LONGEST_NAME]) in ("", "-", "--", "none", "n/a", "na", "nil", "null")


def quoted(text: str) -> str:
    return f'"{tidy(text[:40])}"'


def number(cell: str, most: int) -> int:
    typed = fold(cell[:40])
    found = _NUMBER.fullmatch(f"{float(typed):.10g}" if _EXPONENT.fullmatch(typed) else typed)
    if not found or (value := int(re.sub(r"\D", "", found[1]))) > most:
        raise Refusal(f"{quoted(cell)} has to be a whole number from 0 to {most:,}, in plain digits.")
    return value


class Glossary:
    """Finds a catalogue's entries by name, whatever the case, spacing or plural. It never guesses."""

    def __init__(self, entries: Mapping[str, Named], what: str) -> None:
        self._what = what
        self._names = [entry.name for entry in entries.values()]
        exact = {squash(key): key for key in entries} | {
            squash(each.name): key for key, each in entries.items()
        }
        loose = {word: key for word, key in OTHER_WORDS.items() if key in entries} | exact
        self._keys = (
            {word.removesuffix("s"): key for word, key in loose.items()}
            | {f"{word}s": key for word, key in loose.items()}
            | loose
        )
        self._as_written = {fold(each.name): key for key, each in entries.items()}

    def find(self, text: str) -> str | None:
        name = text[:LONGEST_NAME]
        return self._as_written.get(fold(name)) or self._keys.get(squash(name).replace("armor", "armour"))

    def one(self, text: str) -> str:
        if key := self.find(text):
            return key
        close = process.extractOne(
            text[:LONGEST_NAME], self._names, scorer=fuzz.WRatio, processor=fold, score_cutoff=75
        )
        raise Refusal(
            f"There is no {self._what} called {quoted(text)}."
            + (f" Did you mean {close[0]}?" if close else "")
        )

    def several(self, text: str) -> list[str] | None:
        """Read one piece of a list: "Knife", "2 swords", "Sword x2" or "Shotgun (bolt shells)"."""
        if found := self._counted(text):
            return found
        parts = [
            self._counted(part) for part in _WITHIN.split(fold(text[: 2 * LONGEST_NAME])) if part.strip()
        ]
        return [key for part in parts for key in part] if parts and all(parts) else None

    def _counted(self, text: str) -> list[str]:
        if key := self.find(text):
            return [key]
        found = _TIMES.fullmatch(fold(text[:LONGEST_NAME]))
        key = found and self.find(found[2] or found[4] or found[5])
        return [key] * int(found[1] or found[3] or found[6]) if found and key else []


def injury_details(text: str) -> tuple[Side | None, int]:
    """Read the side, if there is one, and the fingers from "Hand Injury (left, 2 fingers)"."""
    details = _INJURY_DETAIL.findall(fold(text[:LONGEST_NAME]))
    sides: list[Side] = ["left", "right"]
    side = next((side for side in sides if any(side == said for said, _ in details)), None)
    return side, max((int(fingers) for _, fingers in details if fingers), default=1)


def without_details(injury: str) -> str:
    return _INJURY_DETAIL.sub("", fold(injury[:LONGEST_NAME]))


def pieces(cell: str) -> Iterator[str]:
    """Split a list at commas, semicolons and line breaks, but not inside brackets."""
    return (piece.strip() for piece in _BETWEEN.split(cell) if not is_blank(piece))
