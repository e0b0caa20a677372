"""How a bot answers the questions that the rules put to a player, and takes its advances."""

from dataclasses import replace

from rules import choices
from rules.choices import Choice
from rules.underhive import advancement, starter
from rules.underhive.battle.setup.challenges import Consent
from rules.underhive.catalogue import Game
from rules.underhive.profiles import worth_as_seen
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector.assessment import judgement
from rules.underhive.sector.bot_records import bot_gangs
from rules.underhive.sector.consolidation.deals import CaptiveDeal
from rules.underhive.sector.records import current_turn

BEST_ADVANCES = ("wounds", "toughness", "bs", "shooting", "ferocity", "ws", "combat")
# The ransom that it asks, as a share of a captive's worth, and how much each point of grudge adds.
RANSOM, RANSOM_PER_GRUDGE = 0.4, 0.1
# The share of one of its own fighters' worth that it will pay.
MOST_PAID = 0.8


def catch_up(game: Game) -> None:
    """Have every bot do whatever is waiting for it, so that nobody waits for a bot."""
    while waiting := [gang for gang, _ in bot_gangs(game) if answer_for(game, gang)]:
        for gang in waiting:
            while answer_for(game, gang):
                pass


def answer_for(game: Game, gang: Gang) -> bool:
    """Answer one of the boss's questions, or else roll one advance. Return whether there was either."""
    if choice := next((each for each in game.all(Choice) if each.owner == gang.boss), None):
        _answer(game, choice)
        return True
    own = (each for each in roster(game, gang.id) if each.player == gang.boss and not each.unfinished)
    ready = (it for it in own if advancement.can_roll_advance(game, it))
    if fighter := next(ready, None):
        with starter.summed_up(game):
            advancement.advance(game, fighter)
    return fighter is not None


def _answer(game: Game, choice: Choice) -> None:
    """Answer a question for a bot. The question, and any advance that it picks, are left to the log."""
    for at, each in enumerate(game.events):
        if isinstance(each.event, choices.Asked) and each.event.choice.id == choice.id:
            game.replace_event(at, replace(each, aside=True))
    match question := choice.question:
        case CaptiveDeal():
            choices.answer(game, choice, "yes" if _is_fair(game, question) else "no")
        case Consent():
            choices.answer(game, choice, "no" if current_turn(game) else "yes")
        case advancement.PickStat() | advancement.PickCategory():
            offered = {each.key for each in choice.options}
            best = next((each for each in BEST_ADVANCES if each in offered), choice.default)
            with starter.summed_up(game):
                choices.answer(game, choice, best)
        case _:
            choices.answer(game, choice, choice.default)


def _is_fair(game: Game, deal: CaptiveDeal) -> bool:
    """Return whether a bot accepts a deal. With a grudge it asks more, and it refuses what can't be paid."""
    captive, swap = game.get(Fighter, deal.captive), game.find(Fighter, deal.swap)
    still_held = captive.captor == deal.captor and (swap is None or swap.captor == captive.gang)
    if not still_held or game.get(Gang, captive.gang).credits < deal.credits:
        return False
    worth = worth_as_seen(captive, game.catalogue, secrets=False)
    in_kind = worth_as_seen(swap, game.catalogue, secrets=False) if swap else 0
    if deal.gang != deal.captor:
        return deal.credits + in_kind * RANSOM <= worth * MOST_PAID
    grudge = judgement.grudges(game, deal.gang)[captive.gang] if current_turn(game) else 0
    return deal.credits + in_kind >= worth * (RANSOM + RANSOM_PER_GRUDGE * grudge)
