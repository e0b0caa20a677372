"""A topic with its neighbours, and the book's contents."""

from collections import Counter

from bot.store.visit import Visit
from bot.systems import SYSTEMS
from bot.table.guides import Topic
from bot.table.rulebook.book import Book, book
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Pick, Select, leaf, lines
from bot.ui.text import clip, escape, small
from rules.errors import Refusal


def book_for(visit: Visit, system: str | None) -> Book:
    """Only the campaign's own game has its house rules."""
    played = visit.campaign.system
    return book(played, visit.catalogue) if system in (None, played) else book(system, None)


def _picks(topics: list[Topic]) -> list[Pick]:
    return [Pick(clip(each.name, 100), each.name, each.kind) for each in topics[:SELECT_LIMIT]]


def look_up(rules: Book, typed: str, system: str) -> Message:
    if not typed:
        return _contents(rules, system)
    if not (found := rules.search(typed)):
        raise Refusal(
            f'The {SYSTEMS[system].name} rules have nothing like "{clip(typed, 100)}".'
            " Try one word of it, or /rules by itself for the contents."
        )
    topic = found[0]
    near = [each for each in dict.fromkeys([*found[:12], *rules.mentioned(topic)]) if each is not topic]
    kind = topic.kind + " · house rule" * topic.house_rule
    stock = topic.kind == "Rule" and any(each.house_rule for each in rules.topics)
    caveat = small("This is the standard rule. Where /houserules show differs, that holds.") * stock
    return Message(
        lines(f"### {escape(topic.name)}", small(f"{kind} · {SYSTEMS[system].name}"), topic.text, caveat),
        [Select("See also", ShowRule(system), _picks(near)), Button("Contents", ShowRule(system))],
    )


def _contents(rules: Book, system: str) -> Message:
    kinds = Counter(each.kind for each in rules.topics)
    kinds.update("House rule" for each in rules.topics if each.house_rule)
    text = lines(
        f"### The {SYSTEMS[system].name} rules",
        "Type `/rules topic:` and any name. It need not be exact.",
        small(" · ".join(f"{kind} {number}" for kind, number in kinds.items())),
    )
    return Message(text, [Select("Browse", ShowShelf(system), [Pick(kind, kind) for kind in kinds])])


class ShowRule(Page):
    system: str | None = None
    picked: tuple[str] = ("",)

    def show(self, visit: Visit) -> Message:
        system = self.system if self.system in SYSTEMS else visit.campaign.system
        return look_up(book_for(visit, system), self.picked[0].strip(), system)


class ShowShelf(Page):
    system: str
    page: int = 0
    picked: tuple[str] = ("Rule",)

    def show(self, visit: Visit) -> Message:
        system, (kind,) = self.system if self.system in SYSTEMS else visit.campaign.system, self.picked
        topics = book_for(visit, system).topics
        topics = [each for each in topics if each.kind == kind or (each.house_rule and kind == "House rule")]
        topics.sort(key=lambda each: each.name.casefold())
        shelf = leaf(topics, self.page, lambda to: ShowShelf(system, to, self.picked))
        return Message(
            lines(f"### {escape(kind)}", ", ".join(escape(each.name) for each in shelf.items), shelf.footer),
            [
                Select("Read", ShowRule(system), _picks(list(shelf.items))),
                *shelf.buttons,
                Button("Contents", ShowRule(system)),
            ],
        )
