"""Recheck the dice of an export against the secrets that it opens. This needs no database and no Discord.

Every die takes the next number of a counter, one for public dice and one for hidden. So a changed face
differs from what the secret gives, and a missing or moved roll breaks the count.
"""

from dataclasses import dataclass, field
from typing import Any

from bot.features.exports import files
from bot.features.rolls.replaying import replay
from rules.dice import KeyedDice, Roll, ScriptedDice
from rules.dice.notation.limits import SIDES
from rules.dice.thrown import commitment
from rules.errors import Refusal
from rules.value import Value


class LoggedEvent(Value):
    """One event. A player's log skips others' hidden dice, so there `draw` says where hers begin."""

    rolls: tuple[Roll, ...] = ()
    audience: tuple[int, ...] | None = None
    event: dict[str, Any] = field(default_factory=dict)
    draw: int | None = None


class LoggedEntry(Value):
    number: int | None
    cause: str
    draws: dict[int, int]
    told: tuple[LoggedEvent, ...]


class Totals(Value):
    name: str
    public_entries: int
    draws: int
    hidden_draws: int | None = None


class SealEvent(Value):
    """The fields of the events that seal and open a secret."""

    seal: int
    hidden: bool
    digest: str = ""
    secret: str = ""


@dataclass
class SealSummary:
    seal: int
    hidden: bool
    digest: str
    # The entry whose post shows the digest.
    entry: str
    opened: bool
    dice: int = 0


@dataclass
class Report:
    campaign: str
    entries: int
    seals: list[SealSummary] = field(default_factory=list)
    # Dice that were typed in or carried over, and so drew nothing.
    kept: int = 0
    faults: list[str] = field(default_factory=list)

    def dice(self, *, opened: bool) -> int:
        return sum(seal.dice for seal in self.seals if seal.opened == opened)


def verify(document: files.Document) -> Report:
    unchanged = files.is_unchanged(document)
    document = files.upgraded(document)
    totals = files.parse(Totals, document.get("campaign"), "its heading")
    journal = [
        files.parse(LoggedEntry, each, f"line {at} of its journal")
        for at, each in enumerate(files.listed(document, "journal"), 1)
    ]
    audit = _Audit(totals, journal, whole=document["format"] == files.CAMPAIGN)
    for entry in journal:
        audit.check(entry)
    audit.close(totals)
    if not unchanged:
        audit.verdict.faults.append("The file's checksum is wrong: it was edited after it was exported.")
    return audit.verdict


def _seal_events(entry: LoggedEntry, tag: str) -> list[SealEvent]:
    return [
        files.parse(SealEvent, line.event, "a seal") for line in entry.told if line.event.get("tag") == tag
    ]


class _Audit:
    def __init__(self, totals: Totals, journal: list[LoggedEntry], *, whole: bool) -> None:
        self.verdict = Report(totals.name, totals.public_entries)
        self._secrets = {
            each.seal: each.secret for entry in journal for each in _seal_events(entry, "Unsealed")
        }
        self._live: dict[bool, SealSummary] = {}
        # The next draw of the public dice and, where none of them is left out, of the hidden.
        self._counters = {False: 0, True: 0} if whole else {False: 0}
        self._number = 0
        self._where = ""

    def check(self, entry: LoggedEntry) -> None:
        self._check_number(entry.number)
        for hidden in (False, True):
            lines = [line for line in entry.told if (line.audience is not None) == hidden]
            self._check_dice(entry, lines, hidden)
        for line in entry.told:
            self.verdict.kept += sum(len(each.faces) for each in line.rolls if each.kept)
            if line.event.get("tag") == "DiceRolled" and not _adds_up(line):
                self._fault("its total is not what its dice come to.")
        # An entry rolls under the seals that stood before it.
        for opened in _seal_events(entry, "Unsealed"):
            if (live := self._live.get(opened.hidden)) and live.seal == opened.seal:
                del self._live[opened.hidden]
        for sealed in _seal_events(entry, "Sealed"):
            self._seal(sealed)

    def close(self, totals: Totals) -> None:
        self._where = "At the end"
        if self._number != totals.public_entries:
            self._fault(f"the log stops at entry {self._number}, and should reach {totals.public_entries}.")
        self._count_from(totals.draws, hidden=False)
        self._count_from(totals.hidden_draws or 0, hidden=True)

    def _check_number(self, number: int | None) -> None:
        self._where = f"A secret entry after {self._number}" if number is None else f"Entry {number}"
        if number is not None:
            if number != self._number + 1:
                self._fault(f"it follows entry {self._number}, so an entry is missing or out of order.")
            self._number = number

    def _check_dice(self, entry: LoggedEntry, lines: list[LoggedEvent], hidden: bool) -> None:
        seal = self._live.get(hidden)
        drawn = [(line, each) for line in lines for each in line.rolls if not each.kept]
        if not drawn:
            return
        if seal is None or (hidden in self._counters and seal.seal not in entry.draws):
            self._fault("it has dice that were not drawn under the seal of that time.")
            return
        counter = entry.draws.get(seal.seal, 0)
        self._count_from(counter, hidden=hidden)
        for line in lines:
            counter = counter if line.draw is None or hidden in self._counters else line.draw
            for each in (each for each in line.rolls if not each.kept):
                if seal.opened:
                    self._check_faces(each, KeyedDice(self._secret(seal.seal), entry.cause, counter))
                counter += len(each.faces)
                seal.dice += len(each.faces)
        if hidden in self._counters:
            self._counters[hidden] = counter

    def _check_faces(self, shown: Roll, dice: KeyedDice) -> None:
        true = tuple(dice.draw(len(shown.faces), shown.sides)) if 0 < shown.sides <= SIDES else ()
        if true != shown.faces:
            self._fault(f"{shown.label!r} shows {list(shown.faces)}, but the secret gives {list(true)}.")

    def _count_from(self, counter: int, *, hidden: bool) -> None:
        expected = self._counters.get(hidden, counter)
        if counter != expected:
            self._fault(
                f"{counter} {'hidden ' if hidden else ''}dice had been drawn before it, but the log "
                f"accounts for {expected}. A roll is missing, added or out of order."
            )

    def _seal(self, sealed: SealEvent) -> None:
        opened = sealed.seal in self._secrets
        if opened and commitment(self._secret(sealed.seal)) != sealed.digest:
            self._fault(f"the secret that was opened for seal {sealed.seal} is not the one sealed here.")
        summary = SealSummary(sealed.seal, sealed.hidden, sealed.digest, self._where.lower(), opened)
        self.verdict.seals.append(summary)
        self._live[sealed.hidden] = summary

    def _secret(self, seal: int) -> bytes:
        try:
            return bytes.fromhex(self._secrets[seal])
        except ValueError:
            return b""

    def _fault(self, text: str) -> None:
        self.verdict.faults.append(f"{self._where}: {text}")


def _adds_up(line: LoggedEvent) -> bool:
    """Work a /roll out again from its notation and its faces."""
    dice = ScriptedDice(*(face for each in line.rolls for face in each.faces))
    try:
        rolled, _ = replay(str(line.event["bare"]), "", line.event.get("notation", 1), dice)
        return rolled.total == line.event["total"] and not dice.left
    except (LookupError, ValueError, Refusal):
        return False
