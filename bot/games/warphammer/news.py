"""What a recap says of Warphammer's fights."""

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from rules.warphammer.damage import Result
from rules.warphammer.fighting import SpecialAttack, Struck
from rules.warphammer.recovery import Drained, HourPassed, Tended

_OUTCOMES = {
    Result.UNHARMED: (", but armour stops it", Weight.MINOR),
    Result.HURT: ("", Weight.ORDINARY),
    Result.WOUNDED: (", and is wounded", Weight.HARM),
    Result.CRITICAL: (", and is out of action with Critical Damage", Weight.FATE),
    Result.DEAD: (", and is dead", Weight.FATE),
}


@case_of(news_of)
def news_of_struck(event: Struck, view: NewsView) -> list[News]:
    result, weight = _OUTCOMES[event.outcome.result]
    if event.vehicle and event.outcome.result is Result.DEAD:
        result = ", and is wrecked"
    by = f" by {view.name(event.attacker)}" if event.attacker else ""
    text = f"{view.name(event.target)} is hit{by} for {event.outcome.damage} damage{result}."
    return [News(text, weight, view.named)]


@case_of(news_of)
def news_of_special_attack(event: SpecialAttack, view: NewsView) -> list[News]:
    return view.as_logged(Weight.FATE if event.what in ("screamed", "banished") else Weight.HARM)


@case_of(news_of)
def news_of_drained(event: Drained, view: NewsView) -> list[News]:
    return view.as_logged(Weight.HARM if event.left else Weight.FATE)


@case_of(news_of)
def news_of_life_or_death(event: HourPassed | Tended, view: NewsView) -> list[News]:
    return view.as_logged(Weight.FATE)
