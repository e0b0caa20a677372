"""What a recap says of battles, fighters' fates and campaign turns."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.dispatch import case_of
from bot.features.recap.news import Gain, News, NewsView, Weight, news_of
from bot.games.underhive import words
from bot.games.underhive.battles.turns.corrections import Corrected
from bot.games.underhive.battles.turns.views import stays_down
from bot.store.history import Entry
from bot.ui.text import count
from rules.choices import Asked
from rules.underhive import advancement, injuries, succession, territory
from rules.underhive.battle import out_of_battle_attacks
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.sector import turns
from rules.underhive.sector.action import outcomes
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.consolidation import ending, income
from rules.underhive.sector.deck import dealing, effects, prizes
from rules.underhive.sector.land import control, exile
from rules.underhive.wounds import Result

# What an attacker does, what her victim suffers, and how much that matters.
_HARMS = {
    Result.WOUNDED: ("wounds {}", "is wounded", Weight.HARM),
    Result.FLESH_WOUND: ("gives {} a Flesh Wound", "takes a Flesh Wound", Weight.HARM),
    Result.DOWN: ("puts {} Down", "goes Down", Weight.FALL),
    Result.OUT: ("takes {} Out", "goes Out", Weight.MILESTONE),
}
_HARMLESS = ("attacks {}, and does no harm", "is unhurt", Weight.MINOR)
_STAYS_DOWN = ("hits {}, who stays Down", "stays Down", Weight.MINOR)


@case_of(news_of)
def news_of_attack(event: events.Struck | events.Fought, view: NewsView) -> list[News]:
    if isinstance(event, events.Struck):
        attacker, victim = event.attacker, event.victim
    else:
        attacker, victim = (event.winner, event.loser) if event.hits else (event.attacker, event.defender)
    does, suffers, weight = _STAYS_DOWN if stays_down(event) else _HARMS.get(event.result, _HARMLESS)
    name = view.name(victim)
    text = f"{view.name(attacker)} {does.format(name)}." if attacker else f"{name} {suffers}."
    return [News(text, weight, view.named)]


@case_of(news_of)
def news_of_recovery(event: events.Recovered, view: NewsView) -> list[News]:
    weights = {Result.OUT: Weight.MILESTONE, Result.DOWN: Weight.MINOR}
    return view.as_logged(weights.get(event.result, Weight.FALL))


@case_of(news_of)
def news_of_picked_up(event: aftermath.PickedUp, view: NewsView) -> list[News]:
    return view.as_logged(Weight.MILESTONE if event.out else Weight.ORDINARY)


@case_of(news_of)
def news_of_mishap(
    event: events.Withdrew | events.Fell | events.Soaked | events.PerilsStruck | events.Healed, view: NewsView
) -> list[News]:
    lost = isinstance(event, events.Withdrew) and event.how == "lost"
    return view.as_logged(Weight.FATE if lost else Weight.HARM)


@case_of(news_of)
def news_of_manoeuvre(event: events.Went | events.Moved | events.TurnEnded, view: NewsView) -> list[News]:
    return [] if view.recorded.aside else view.as_logged(Weight.MINOR)


@case_of(news_of)
def no_news(
    event: events.TurnCame | events.RoundBegan | events.Digest | aftermath.AdvancesDue | turns.PhaseClosing,
    view: NewsView,
) -> list[News]:
    return []


@case_of(news_of)
def news_of_battle_began(event: events.BattleBegan, view: NewsView) -> list[News]:
    sides = " against ".join(map(view.name, event.sides))
    return [News(f"A battle begins: {sides}.", Weight.HARM, event.sides)]


@case_of(news_of)
def news_of_battle_ended(event: events.BattleEnded, view: NewsView) -> list[News]:
    battle = view.ctx.find(Battle, event.battle)
    sides = battle.sides if battle else ()
    if event.winner is None:
        return [News(f"The battle is over, and a draw for {view.names(sides)}.", Weight.FATE, sides)]
    losers = [id for id in sides if id != event.winner]
    against = f" against {view.names(losers)}" if losers else ""
    return [News(f"{view.name(event.winner)} wins the battle{against}.", Weight.FATE, sides)]


@case_of(news_of)
def news_of_injured(event: injuries.Injured, view: NewsView) -> list[News]:
    injury = words.injury_name(view.ctx.catalogue, event.injury)
    return [News(f"{view.name(event.fighter)} has a lasting injury: {injury}.", Weight.MILESTONE, view.named)]


@case_of(news_of)
def news_of_fated(event: injuries.FateDecided, view: NewsView) -> list[News]:
    grave = event.fate in (injuries.DEAD, injuries.CAPTURED)
    return view.as_logged(Weight.FATE if grave else Weight.FALL, event.fighter, event.captor)


@case_of(news_of)
def news_of_xp(event: advancement.XpGained, view: NewsView) -> list[News | Gain]:
    logged = [] if view.recorded.aside or view.recorded.rolls else view.as_logged(Weight.MINOR, None)
    return [Gain("XP", event.fighter, event.amount), *logged]


@case_of(news_of)
def news_of_banked(event: income.Banked, view: NewsView) -> list[News]:
    profit = event.report.profit
    banks = f"banks {count(profit, 'credit')}" if profit >= 0 else f"loses {count(-profit, 'credit')}"
    text = f"{view.name(event.gang)} {banks} after upkeep, from an income of {event.report.income}."
    return [News(text, Weight.MILESTONE, [event.gang])]


@case_of(news_of)
def news_of_earning(event: income.Worked | income.Earned, view: NewsView) -> list[News]:
    """Return earnings outside a scene as minor news, since the news of `Banked` has their total."""
    return view.as_logged(Weight.MINOR) if view.recorded.scene is None else []


@case_of(news_of)
def news_of_fortunes(
    event: outcomes.Decided
    | control.Annexed
    | control.StationTaken
    | control.Looted
    | exile.Outlawed
    | exile.Fled
    | absence.Absent
    | income.WentHungry
    | territory.LandChanged
    | succession.TookOver
    | advancement.Promoted
    | events.Rewarded,
    view: NewsView,
) -> list[News]:
    return view.as_logged(Weight.FALL)


@case_of(news_of)
def news_of_card(event: dealing.CardPlayed | prizes.PrizeWon, view: NewsView) -> list[News]:
    return view.as_logged(Weight.MILESTONE)


@case_of(news_of)
def news_of_afflicted(event: effects.FightersAfflicted, view: NewsView) -> list[News]:
    fate = "is held in the cells" if event.jailed else "falls ill"
    return [News(f"{view.name(id)} {fate}.", Weight.HARM, [id]) for id in event.fighters]


@case_of(news_of)
def news_of_hazard(event: effects.HazardSpread, view: NewsView) -> list[News]:
    loss = f", which {view.name(event.owner)} loses until it ends" if event.owner else ""
    return [News(f"The hazard spreads to {event.spot}{loss}.", Weight.HARM, view.named)]


@case_of(news_of)
def news_of_phase_opened(event: turns.PhaseOpened, view: NewsView) -> list[News]:
    return [News(f"Turn {event.number}: {event.phase.title()} opens.", Weight.FALL)]


@case_of(news_of)
def news_of_turn_closed(event: ending.TurnClosed, view: NewsView) -> list[News]:
    teams = view.ctx.member.teams if view.ctx.member else ()
    places = [
        f" {view.name(gang)} stands {place} of {len(event.standings)}."
        for place, (gang, *_) in enumerate(event.standings, 1)
        if gang in teams
    ]
    return [News(f"Turn {event.number} ends.{''.join(places)}", Weight.MILESTONE, view.named)]


def without_replayed(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out what a GM has corrected, and an attack outside a battle until it goes on the sheets."""
    happened = (each.event for entry in entries for each in entry.events)
    corrected = {each.seq for each in happened if isinstance(each, Corrected)}
    return [_if_applied(each) for each in entries if each.seq not in corrected]


def _if_applied(entry: Entry) -> Entry:
    for at, recorded in enumerate(entry.events):
        asked = recorded.event
        if isinstance(asked, Asked) and isinstance(asked.choice.question, out_of_battle_attacks.Apply):
            return replace(entry, events=entry.events[at:])
    return entry
