"""One game's topics, and finding one by a loose name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz, process

from bot.table.guides import Guide, Topic
from bot.table.rulebook import manual
from rules.names import fold

# The pages that hold for every game.
SHARED_PAGES = ("dice.md",)

_FILLERS = {"a", "an", "the", "of", "and", "to", "how", "what", "does", "do", "is", "i", "work", "rule"}


def _stems(text: str) -> list[str]:
    """Cut words down far enough for "pinned" to find "Pinning", and "injury" "Injuries"."""
    words = re.findall(r"\w+", fold(text).replace("'", ""))
    return [re.sub(r"(?<=...)(ies|y?ing|ed|es|[sye])$", "", word) for word in words]


class Book:
    """Topics of one name become one page, with the data before the manual's words."""

    def __init__(self, topics: Iterable[Topic]) -> None:
        pages: dict[str, Topic] = {}
        for topic in topics:
            old = pages.setdefault(key := fold(topic.name), topic)
            if old is not topic and not (old.house_rule and topic.kind == "Rule"):
                label = f"**{topic.kind}** " * (topic.kind not in ("Rule", old.kind))
                pages[key] = replace(old, text=f"{old.text}\n\n{label}{topic.text}")
        self._pages = pages
        self._names = {key: f" {' '.join(_stems(key))} " for key in pages}
        self._texts = {key: f" {' '.join(_stems(topic.text))} " for key, topic in pages.items()}
        self.topics = list(pages.values())

    def search(self, typed: str) -> list[Topic]:
        """Give the topics that may be meant, the likeliest first: by name, by spelling, then by content."""
        wanted = fold(typed[:100])
        stems = _stems(
            " ".join(word for word in re.findall(r"\w+", wanted.replace("'", "")) if word not in _FILLERS)
        ) or _stems(wanted)
        if not stems:
            return [self._pages[wanted]] if wanted in self._pages else []
        named = [key for key, name in self._names.items() if all(f" {stem}" in name for stem in stems)]
        named.sort(key=lambda key: (-sum(f" {stem} " in self._names[key] for stem in stems), len(key)))
        spelt = process.extract(" ".join(stems), self._names, scorer=_likeness, score_cutoff=72, limit=5)
        holding = [key for key, text in self._texts.items() if all(f" {stem} " in text for stem in stems)]
        holding.sort(key=lambda key: -sum(self._texts[key].count(f" {stem} ") for stem in stems))
        keys = [
            *[wanted] * (wanted in self._pages),
            *named,
            *(key for _, score, key in spelt if score >= 88),
            *holding,
            *(key for _, _, key in spelt),
            *(key for key, name in self._names.items() if "".join(stems) in name.replace(" ", "")),
        ]
        return [self._pages[key] for key in dict.fromkeys(keys)]

    def mentioned(self, topic: Topic) -> list[Topic]:
        """Give the topics whose names, or for a rule its first long word, are in this one's text."""
        text = self._texts[fold(topic.name)]
        return [
            each
            for key, each in self._pages.items()
            if (name := self._names[key]) in text
            or (each.kind == "Rule" and len(word := name.split()[0]) > 6 and f" {word} " in text)
        ]


def _likeness(typed: str, name: str, **options: Any) -> float:
    return fuzz.ratio(typed.replace(" ", ""), name.replace(" ", ""))


@lru_cache(maxsize=64)
def book(system: str, catalogue: Any) -> Book:
    guide = Guide.known[system]
    written = (topic for pattern in (*guide.pages, *SHARED_PAGES) for topic in manual.sections(pattern))
    return Book([*guide.topics(catalogue), *written])
