"""A turn's news, in the voice of an Underhive news-sheet."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import TypeVar

from bot.games.underhive.context import View
from bot.games.underhive.sector.orders.views import ABSENCES
from bot.ui.text import count, escape, listing, size, small
from rules.play import Event
from rules.underhive.sector.cards import wording
from rules.underhive.sector.deck import prizes
from rules.underhive.sector.land import control, exile
from rules.underhive.sector.seasons.news import Fate, Fight, News

E = TypeVar("E", bound=Event)

NAME = "The Sump Crier"
MOST_FIGHTS, MOST_SEIZURES, MOST_NAMED = 3, 2, 4
# The stories' share of a post, in characters. What doesn't fit is left to the log.
ROOM = 850
FATES: tuple[Fate, ...] = ("dead", "captive", "hurt")


@cache
def _phrases() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files(__package__) / "phrases.toml").read_text("utf-8"))


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return listing([*names[:MOST_NAMED], f"{more} more"] if more > 1 else names)


class Gazette:
    """Words one turn's news. The same news always reads the same, in the thread and in the log."""

    def __init__(self, view: View, turn: int, news: News) -> None:
        self.view, self.turn, self.news = view, turn, news
        self.bulletins = wording.bulletins(view.ctx, turn)
        self._used = Counter[tuple[str, str]]()

    def _phrase(self, section: str, kind: str, **values: str) -> str:
        """Fill in a phrase of some kind. Which one changes each turn or, for raids, with each raid."""
        phrases = _phrases()[section][kind]
        raids = dict(zip(("raid_won", "raid_lost"), self.news.earlier_wins, strict=True))
        start = min((row.gang for row in self.news.standings), default=0)
        stride = 1 if kind in raids else max(1, len(phrases) // 2)
        place = start + raids.get(kind, self.turn) + stride * self._used[section, kind]
        self._used[section, kind] += 1
        return phrases[place % len(phrases)].format(**values)

    def _events(self, kind: type[E]) -> list[E]:
        return [each for each in self.news.events if isinstance(each, kind)]

    def masthead(self) -> str:
        news = self.news
        length = "" if news.turns_left is None else f" of {news.issue + news.turns_left}"
        return small(f"{NAME} · issue {news.issue}{length}")

    def headline(self) -> str:
        """Return the biggest story. Every third issue passes over it, so that no one kind leads them all."""
        found = list(self._big_stories())
        if not found and self.news.issue > 1 and self.bulletins and self.bulletins[0].new:
            return escape(self.bulletins[0].headline)
        if not found:
            return self._phrase("headlines", "opening" if self.news.issue == 1 else "quiet")
        kind, values = found[1] if len(found) > 1 and self.turn % 3 == 0 else found[0]
        return self._phrase("headlines", kind, **values)

    def _big_stories(self) -> Iterator[tuple[str, dict[str, str]]]:
        news, name = self.news, self.view.name
        for event in news.events:
            if isinstance(event, exile.Fled | exile.Outlawed | exile.Restarted):
                yield "exile", {"gang": name(event.gang)}
        if news.issue > 2 and news.before and news.standings and news.standings[0].gang != news.before[0]:
            yield "lead", {"gang": name(news.standings[0].gang), "rival": name(news.before[0])}
        for dead in [each for each in news.casualties if each.fate == "dead"][:1]:
            spots = [each.spot for each in news.fights if dead.gang in (each.attacker, each.defender)]
            spot = spots[0] if len(spots) == 1 and spots[0] else "last"
            yield "death", {"fighter": name(dead.fighter), "gang": name(dead.gang), "spot": spot}
        for taken in self._seizures()[:1]:
            yield "seizure", self._seizure(taken)
        for fight in [each for each in self._fights() if each.winner][:1]:
            loser = fight.defender if fight.winner == fight.attacker else fight.attacker
            values = {"gang": name(fight.winner or 0), "rival": name(loser)}
            yield "victory", values | {"spot": fight.spot or "the sump"}
        for prize in self._events(prizes.PrizeWon)[:1]:
            yield "prize", {"gang": name(prize.gang)}

    def stories(self) -> list[str]:
        """Return a paragraph for each kind of news that there is, for as long as there is room."""
        paragraphs = {
            "Gunfire": self._fighting(),
            "The fallen": self._fallen(),
            "Turf": self._land(),
            "Word is": self._happenings(),
            "Missing": self._absences(),
        }
        kept, room = [], ROOM
        for column, paragraph in paragraphs.items():
            fitting = []
            for sentence in paragraph:
                if size(sentence) < room:
                    fitting.append(sentence)
                    room -= size(sentence) + 1
            if fitting:
                kept.append(" ".join([f"**{column}** ·", *fitting]))
        return kept

    def advert(self) -> str:
        return small(self._phrase("stories", "advert"))

    def _fights(self) -> list[Fight]:
        """Return the fights, those that had a winner first."""
        return sorted(self.news.fights, key=lambda each: (each.winner is None, not each.fought))

    def _fighting(self) -> Iterator[str]:
        fights, name = self._fights(), self.view.name
        for fight in fights[:MOST_FIGHTS]:
            sides = {"attacker": name(fight.attacker), "defender": name(fight.defender)}
            yield self._phrase("stories", _outcome(fight), spot=fight.spot or "the sump", **sides)
        if others := fights[MOST_FIGHTS:]:
            wins: dict[int, list[str]] = {}
            for each in others:
                if each.winner and each.spot:
                    wins.setdefault(each.winner, []).append(each.spot)
            results = [
                f"{name(gang)} won at {_some([*dict.fromkeys(spots)])}" for gang, spots in wins.items()
            ]
            yield (
                f"Elsewhere, {_some(results)}." if results else f"And {count(len(others), 'more quarrel')}."
            )

    def _fallen(self) -> Iterator[str]:
        name = self.view.name
        for fate in FATES:
            fallen = [each for each in self.news.casualties if each.fate == fate]
            if fallen and fate == "hurt":
                yield self._phrase("stories", fate, names=_some([name(each.fighter) for each in fallen]))
            elif fallen:
                by_gang = groupby(sorted(fallen, key=lambda each: each.gang), lambda each: each.gang)
                names = [
                    f"{_some([name(each.fighter) for each in lost])} ({name(gang)})" for gang, lost in by_gang
                ]
                yield self._phrase("stories", fate, names=_some(names))

    def _seizures(self) -> list[control.Annexed]:
        return [each for each in self._events(control.Annexed) if each.loser]

    def _seizure(self, taken: control.Annexed) -> dict[str, str]:
        name = self.view.name
        return {"gang": name(taken.gang), "rival": name(taken.loser or 0), "spot": taken.spot}

    def _land(self) -> Iterator[str]:
        name, seizures = self.view.name, self._seizures()
        for taken in seizures[:MOST_SEIZURES]:
            yield self._phrase("stories", "seizure", **self._seizure(taken))
        if others := seizures[MOST_SEIZURES:]:
            yield f"Also seized: {_some([f'{each.spot} by {name(each.gang)}' for each in others])}."
        for event in self.news.events:
            match event:
                case control.StationTaken():
                    yield self._phrase("stories", "station", gang=name(event.gang), spot=event.spot)
                case exile.Fled():
                    yield self._phrase("stories", "fled", gang=name(event.gang))
                case exile.Outlawed() | exile.Restarted():
                    kind = "outlawed" if isinstance(event, exile.Outlawed) else "restarted"
                    yield self._phrase("stories", kind, gang=name(event.gang), spot=event.spot)
        gains = Counter(each.gang for each in self._events(control.Annexed) if not each.loser)
        if gains:
            shown = [f"{name(gang)} +{number}" for gang, number in gains.most_common()]
            yield self._phrase("stories", "growth", gains=_some(shown))
        elif claims := sum(len(each.spots) for each in self._events(control.ClaimBegun)):
            yield self._phrase("stories", "claims", number=count(claims, "hex", "hexes"))

    def _happenings(self) -> Iterator[str]:
        for bulletin in self.bulletins[:1]:
            yield escape(bulletin.sentence if bulletin.new else f"Still with us: {bulletin.headline}.")
        for prize in self._events(prizes.PrizeWon):
            card = self.view.ctx.catalogue.events.get(prize.card)
            event = escape(card.name) if card else "an objective"
            yield self._phrase("stories", "prize", gang=self.view.name(prize.gang), event=event)

    def _absences(self) -> Iterator[str]:
        if self.news.absent:
            names = [
                f"{self.view.name(gang)} ({ABSENCES[habit]})" for gang, habit in self.news.absent.items()
            ]
            yield self._phrase("stories", "absent", names=_some(names))


def _outcome(fight: Fight) -> str:
    if fight.winner is None:
        return "draw" if fight.fought else "standoff"
    if not fight.spot:
        return "brawl"
    return "raid_won" if fight.winner == fight.attacker else "raid_lost"
