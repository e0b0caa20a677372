"""One game's topics, and finding one by a loose name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz, process

from bot.features.guides import Topic
from bot.features.registry import GAMES
from bot.features.rulebook import manual
from bot.ui.matching import NOTE
from rules.names import fold

# The pages that hold for every game.
SHARED_PAGES = ("dice.md", "in-character.md", "scenes.md", "own-things.md")

# Likeness of spelling, out of 100. A CLOSE name ranks above a match in a page's text, and a NEAR one below.
CLOSE, NEAR = 88, 72

_ENDING = re.compile(r"(?<=...)(ies|y?ing|ed|es|[sye])$")
_FILLERS = {"a", "an", "the", "of", "and", "to", "how", "what", "does", "do", "is", "i", "work", "rule"}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text).replace("'", "").replace("armor", "armour"))


def _stems(text: str) -> list[str]:
    """Cut words down far enough for "pinned" to find "Pinning", and "injury" "Injuries"."""
    return [_ENDING.sub("", word) for word in _words(text)]


def _keywords(typed: str) -> list[str]:
    return [word for word in _words(typed) if word not in _FILLERS] or _words(typed)


class Book:
    """Topics of one name become one page, with the data before the manual's words."""

    def __init__(self, topics: Iterable[Topic], nicknames: Mapping[str, Iterable[str]]) -> None:
        pages: dict[str, Topic] = {}
        for topic in topics:
            old = pages.setdefault(key := fold(topic.name), topic)
            if old is not topic and not (old.house_rule and topic.kind == "Rule"):
                label = f"**{topic.kind}** " if topic.kind not in ("Rule", old.kind) else ""
                pages[key] = replace(old, text=f"{old.text}\n\n{label}{topic.text}")
        self._pages = pages
        self._names = {key: f" {' '.join(_stems(key))} " for key in pages}
        self._texts = {key: f" {' '.join(_stems(topic.text))} " for key, topic in pages.items()}
        self._unspaced = {key: name.replace(" ", "") for key, name in self._names.items()}
        self._nicknames = {
            tuple(_stems(" ".join(_keywords(each)))): fold(name)
            for name, others in nicknames.items()
            for each in others
        }
        self.topics = list(pages.values())

    def search(self, typed: str) -> list[Topic]:
        """Return the topics that may be meant, the likeliest first: by name, by spelling, then by content."""
        wanted, words = fold(typed[:100]), _keywords(typed[:100])
        stems = _stems(" ".join(words))
        # Discord may send a suggestion's label, which ends in the topic's kind.
        keys = [wanted, wanted.rpartition(NOTE)[0], self._nicknames.get(tuple(stems), "")]
        if stems:
            joined = "".join(stems)
            spelt = process.extract(joined, self._unspaced, scorer=fuzz.ratio, score_cutoff=NEAR, limit=5)
            keys += [
                *self._by_name(words, stems),
                *(key for _, score, key in spelt if score >= CLOSE),
                *self._by_content(stems),
                *(key for _, _, key in spelt),
                *(key for key, name in self._unspaced.items() if joined in name),
            ]
        if len(stems) > 1 and not any(key in self._pages for key in keys):
            for word, stem in zip(words, stems, strict=True):
                keys += self._by_name([word], [stem])
        return [self._pages[key] for key in dict.fromkeys(keys) if key in self._pages]

    def _by_name(self, words: list[str], stems: list[str]) -> list[str]:
        """Match topics by name: whole words first, then other forms of them, then prefixes."""

        def rank(key: str) -> tuple[int, int, int]:
            whole = len(set(words) & set(_words(key)))
            return -whole, -sum(f" {stem} " in self._names[key] for stem in stems), len(key)

        return sorted(
            (key for key, name in self._names.items() if all(f" {stem}" in name for stem in stems)), key=rank
        )

    def _by_content(self, stems: list[str]) -> list[str]:
        """Match topics by content, preferring short pages that use the words often."""

        def weight(key: str) -> float:
            text = self._texts[key]
            return sum(text.count(f" {stem} ") for stem in stems) / (len(text) + 500)

        keys = (key for key, text in self._texts.items() if all(f" {stem} " in text for stem in stems))
        return sorted(keys, key=weight, reverse=True)

    def mentioned(self, topic: Topic) -> list[Topic]:
        """Return the topics whose names, or for a rule its first long word, are in this one's text."""
        text = self._texts[fold(topic.name)]
        return [
            each
            for key, each in self._pages.items()
            if (name := self._names[key]) in text
            or (each.kind == "Rule" and len(word := name.split()[0]) > 6 and f" {word} " in text)
        ]


@lru_cache(maxsize=64)
def book(system: str, catalogue: Any) -> Book:
    guide = GAMES[system].guide
    written = (topic for pattern in (*guide.pages, *SHARED_PAGES) for topic in manual.sections(pattern))
    return Book([*guide.topics(catalogue), *written], guide.nicknames)
