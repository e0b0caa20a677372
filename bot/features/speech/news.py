"""How a post in character reads in a recap."""

import re

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, news_of
from bot.features.speech import actions, prose, reading
from bot.ui.headlines import on_one_line
from bot.ui.text import escape

_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
_MARKUP = re.compile(r"(\\.)|[*`]|~~|\b_+|_+\b")


@case_of(news_of)
def news_of_spoke(event: actions.Spoke, view: NewsView) -> list[News]:
    """Quote the start of the post, with each roll's result in its place.

    Spoilers and Markdown are left out, since the cut could leave them open.
    """
    speech = reading.read(view.ctx, event, view.recorded, view.seq)
    plain = _MARKUP.sub(r"\1", _SPOILER.sub("(spoiler)", speech.prose))
    said = on_one_line(prose.to_discord(view.ctx, plain)) or reading.GONE
    return [News(f"{escape(speech.name)}: “{said}”", about=[event.speaker] if event.speaker else [])]
