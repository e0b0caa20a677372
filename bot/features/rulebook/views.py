"""A topic with its neighbours, and the book's contents."""

from collections import Counter

from bot.core.systems import SYSTEMS
from bot.features.guides import Topic
from bot.features.rulebook.book import Book, book
from bot.store.context import CampaignContext
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Select, SelectOption, lines, paginate
from bot.ui.text import clip, escape, small
from rules.errors import Refusal


def book_for(ctx: CampaignContext, system: str | None) -> Book:
    """Return a game's rulebook, with house rules only if it is this campaign's game."""
    played = ctx.campaign.system
    return book(played, ctx.catalogue) if system in (None, played) else book(system, None)


def _picks(topics: list[Topic]) -> list[SelectOption]:
    return [SelectOption(clip(each.name, 100), each.name, each.kind) for each in topics[:SELECT_LIMIT]]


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
    kind = topic.kind + (" · house rule" if topic.house_rule else "")
    stock = topic.kind == "Rule" and any(each.house_rule for each in rules.topics)
    caveat = small("This is the standard rule. Where /houserules show differs, that holds.") if stock else ""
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
    return Message(
        text, [Select("Browse", ShowTopicList(system), [SelectOption(kind, kind) for kind in kinds])]
    )


class ShowRule(Page, tag="ShowRule"):
    system: str | None = None
    picked: tuple[str] = ("",)

    def show(self, ctx: CampaignContext) -> Message:
        system = self.system if self.system in SYSTEMS else ctx.campaign.system
        return look_up(book_for(ctx, system), self.picked[0].strip(), system)


class ShowTopicList(Page, tag="ShowShelf"):
    system: str
    page: int = 0
    picked: tuple[str] = ("Rule",)

    def show(self, ctx: CampaignContext) -> Message:
        system, (kind,) = self.system if self.system in SYSTEMS else ctx.campaign.system, self.picked
        topics = book_for(ctx, system).topics
        topics = [each for each in topics if each.kind == kind or (each.house_rule and kind == "House rule")]
        topics.sort(key=lambda each: each.name.casefold())
        page = paginate(topics, self.page, lambda to: ShowTopicList(system, to, self.picked))
        text = lines(f"### {escape(kind)}", ", ".join(escape(each.name) for each in page.items), page.footer)
        read = Select("Read", ShowRule(system), _picks(list(page.items)))
        return Message(text, [read, *page.buttons, Button("Contents", ShowRule(system))])
