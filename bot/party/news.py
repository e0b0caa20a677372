"""What a recap says of the small games' fights."""

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from rules.party.encounters import Encounter, EncounterBegan, EncounterEnded, SheetsMoved, TurnCame


@case_of(news_of)
def news_of_encounter_began(event: EncounterBegan, view: NewsView) -> list[News]:
    return view.as_logged(Weight.HARM, *(id for side in event.sides for id in side))


@case_of(news_of)
def news_of_encounter_ended(event: EncounterEnded, view: NewsView) -> list[News]:
    fights = (each for each in view.ctx.all(Encounter) if each.scene == view.recorded.scene)
    return view.as_logged(Weight.MILESTONE, *(id for each in fights for side in each.sides for id in side))


@case_of(news_of)
def news_of_sheets_moved(event: SheetsMoved, view: NewsView) -> list[News]:
    idle = event.how == "passed" and not view.recorded.words
    return view.as_logged(Weight.MINOR if idle else Weight.ORDINARY, *event.sheets)


@case_of(news_of)
def news_of_turn_came(event: TurnCame, view: NewsView) -> list[News]:
    return []
