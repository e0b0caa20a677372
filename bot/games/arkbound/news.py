"""What a recap says of Arkbound's gunfights."""

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from rules.arkbound.gunfight import Attacked, Treated
from rules.arkbound.shots import Result

_HARMS = {
    Result.WOUNDED: ("wounds {}", Weight.HARM),
    Result.INCAPACITATED: ("incapacitates {}, who is dying", Weight.FATE),
    Result.KILLED: ("kills {}", Weight.FATE),
}


@case_of(news_of)
def news_of_attacked(event: Attacked, view: NewsView) -> list[News]:
    did, weight = _HARMS.get(event.outcome.result, ("attacks {}, and does no harm", Weight.MINOR))
    return [News(f"{view.name(event.attacker)} {did.format(view.name(event.target))}.", weight, view.named)]


@case_of(news_of)
def news_of_treated(event: Treated, view: NewsView) -> list[News]:
    return view.as_logged(Weight.FATE if event.passed else Weight.ORDINARY)
