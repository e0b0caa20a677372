"""What a recap says of Hellspace's hurts."""

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from rules.hellspace.characters import Hurt


@case_of(news_of)
def news_of_hurt(event: Hurt, view: NewsView) -> list[News]:
    text = f"{view.name(event.sheet)} is hurt{' again' if event.again else ''}: {view.words}"
    return [News(text.removesuffix(": "), Weight.FATE if event.again else Weight.FALL, [event.sheet])]
