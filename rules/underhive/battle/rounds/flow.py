"""The order of a battle: whose turn it is, and playing out every turn that needs no player."""

from collections.abc import Iterable
from itertools import dropwhile, takewhile

from rules import choices, deadlines
from rules.tagged import Tagged
from rules.underhive import covers
from rules.underhive.battle.combat import declarations
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.consequences.areas import Caught
from rules.underhive.battle.planning import plans, siting
from rules.underhive.battle.rounds import aftermath, bottling, clock, prompting
from rules.underhive.battle.scenarios import SCENARIOS, objectives
from rules.underhive.battle.scenarios.scenario import Verdict
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, everyone, update
from rules.underhive.battle.state.orders import Plan
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.battle.turn import fighter_actions, legal_actions, turns
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, settings

# When nobody on the field can act, the game still stops for its players now and then.
MOST_ROUNDS_UNATTENDED = 3
# Autopilot calls it a draw after this many rounds on its own.
MOST_ROUNDS_ON_AUTOPILOT = 30
# More events than this in a run of automatic turns are posted as a digest.
MOST_EVENTS_POSTED = 10
# Cautious fighters may never meet, so a battle that only the clock plays is given up.
MOST_ROUNDS_WITHOUT_ORDERS = 3


def sides_left(game: Game, battle: Battle, *, standing: bool = False) -> list[int]:
    left = (it for it in game.under(Combatant, battle.id) if (it.standing if standing else it.present))
    return list(dict.fromkeys(each.side for each in left))


def next_up(game: Game, battle: Battle) -> list[Combatant]:
    """Neighbours in the order who are on one side may act in any order, unless the GM has it strict."""
    present = (each for id in battle.order if (each := game.get(Combatant, id)).present)
    rest = dropwhile(lambda each: each.acted == battle.round, present)
    if (first := next(rest, None)) is None:
        return []
    block = () if settings(game).initiative == "strict" else takewhile(lambda it: it.side == first.side, rest)
    return [first, *(each for each in block if each.acted != battle.round)]


def submit(game: Game, action: FighterAction) -> None:
    """Play an action in its fighter's battle, and then everything that follows by itself."""
    actor = Actor(game, action.fighter)
    battle = actor.battle
    legal_actions.require_turn(actor)
    fighter_actions.require_named(actor, action)
    if not actor.state.standing:
        legal_actions.require_legal(actor, action)
    prompting.note_activity(game, battle)
    first_event = len(game.events)
    with game.within(battle.scene):
        if actor.state.began != battle.round:
            turns.begin(actor)
        if actor.state.acted != battle.round:
            legal_actions.require_legal(actor, action)
            if declarations.declare(actor, action).carry_out(actor):
                turns.end(actor, fought=isinstance(action, fighter_actions.Fight))
        play_until_prompt(game, battle.id)
        declarations.note_cause(game, action, since=first_event)


def play_until_prompt(game: Game, battle_id: int) -> None:
    """Play until a person is needed, or the battle is over."""
    first_event, first_round = len(game.events), game.get(Battle, battle_id).round
    while (stop := _next(game, game.get(Battle, battle_id), first_round)) is None:
        pass
    _digest_long_run(game, first_event)
    battle = game.get(Battle, battle_id)
    if isinstance(stop, Verdict):
        aftermath.finish(game, battle, stop.winner)
    elif stop:
        _wait_for(game, battle, tuple(stop))
    else:
        deadlines.cancel(game, battle)


def resume(game: Game, answered: Tagged) -> None:
    """Play on in the battle, if any, that was waiting for this question. This is `Play.after_answer`."""
    if isinstance(answered, Caught):
        play_until_prompt(game, answered.battle)


def _next(game: Game, battle: Battle, first_round: int) -> Verdict | list[int] | None:
    """Play one thing that needs nobody, or else say how the battle ended or whom it waits for."""
    if choices.pending(game, battle):
        return []
    if verdict := _verdict(game, battle):
        return verdict
    battle = game.get(Battle, battle.id)
    block = [Actor(game, each.id) for each in next_up(game, battle)]
    if not block:
        return _end_round(game, battle, first_round)
    if bottling.is_due(game, battle, block[0].state.side):
        bottling.test(game, battle, block[0].state.side)
        return None
    if battle.round == 1 and block[0].mapped and prompting.on_autopilot(game, battle):
        siting.site_big_guns(block[0])
    unattended = battle.round - max(first_round, battle.last_order_round)
    goes_on = unattended < MOST_ROUNDS_UNATTENDED or prompting.on_autopilot(game, battle)
    return None if goes_on and _play_one(block, battle.round) else [each.id for each in block]


def _play_one(block: list[Actor], round: int) -> bool:
    """Begin, lose or play one of their turns, and return whether any could be without a player."""
    if actor := next((each for each in block if each.state.began != round), None):
        turns.begin(actor)
    elif actor := next((each for each in block if not each.can_act), None):
        turns.lose(actor)
    elif actor := next(filter(plans.is_automatic, block), None):
        plans.play(actor)
    return actor is not None


def _verdict(game: Game, battle: Battle) -> Verdict | None:
    scenario = SCENARIOS[battle.scenario]
    if battle.objectives:
        objectives.drop_from_the_fallen(game, battle)
        scenario.keep_watch(game, battle := game.get(Battle, battle.id))
    if verdict := scenario.verdict(game, battle):
        return verdict
    sides = (each.side for each in game.under(Combatant, battle.id) if each.present)
    first = next(sides, None)
    return Verdict(first) if all(side == first for side in sides) else None


def _end_round(game: Game, battle: Battle, first_round: int) -> Verdict | None:
    if verdict := _remove_beaten_sides(game, battle):
        return verdict
    scenario, battle = SCENARIOS[battle.scenario], game.get(Battle, battle.id)
    if battle.round == scenario.rounds:
        return scenario.at_time(game, battle)
    if battle.round - first_round >= MOST_ROUNDS_ON_AUTOPILOT:
        return Verdict(None)
    if battle.clouds:
        clouds.drift(game, battle)
    update(game, battle.id, round=battle.round + 1, up=(), tested=())
    game.emit(events.RoundBegan(battle.round + 1))
    return None


def _remove_beaten_sides(game: Game, battle: Battle) -> Verdict | None:
    """A side with nobody on her feet has lost. If two or more sides fight on, it leaves the field."""
    standing = sides_left(game, battle, standing=True)
    beaten = [side for side in sides_left(game, battle) if side not in standing]
    for side in beaten:
        game.emit(events.SideBeaten(side))
    if len(standing) < 2:
        return Verdict(next(iter(standing), None))
    for side in beaten:
        bottling.withdraw(game, battle, side)
    return _verdict(game, battle) if beaten else None


def _digest_long_run(game: Game, first: int) -> None:
    """Keep a long run of automatic turns out of the thread, all but its questions, and post a digest."""
    public = (each.event for each in game.events[first:] if each.audience is None)
    run = [event for event in public if not isinstance(event, declarations.Declared | declarations.Resumed)]
    if len(run) > MOST_EVENTS_POSTED and any(isinstance(event, events.Automatic) for event in run):
        game.post_only(lambda it: it.audience is not None or isinstance(it.event, choices.Asked), since=first)
        game.emit(events.Digest())


def _wait_for(game: Game, battle: Battle, up: tuple[int, ...]) -> None:
    """Prompt those who are up, unless the move was wholly secret. The clock runs on for the same block."""
    same_block = bool(battle.up) and set(up) <= set(battle.up)
    unseen = up == battle.up and all(each.audience is not None for each in game.events)
    battle = update(game, battle.id, up=up, step=battle.step if same_block else game.new_id())
    if not same_block or not game.under(deadlines.Deadline, battle.id):
        start_turn_clock(game, battle)
    if unseen:
        # Even an edit that changes nothing would date the status post.
        game.mark_unchanged(battle.scene)
    else:
        prompting.prompt(game, battle, again=same_block)


def plan(game: Game, battle: Battle, given: dict[int, Plan | None]) -> None:
    """Take plans in private, and play any whose turn it is."""
    prompting.note_activity(game, battle)
    for id, each in given.items():
        fighter_actions.require_present(game, battle, id)
        plans.give(Actor(game, id), each)
    fighters = (game.get(Fighter, id) for id in given)
    readers = {each.id: covers.confidants(each) or (each.gang,) for each in fighters}
    for audience in dict.fromkeys(readers.values()):
        own = tuple(id for id in given if readers[id] == audience)
        with game.privately(*audience):
            theirs = tuple(given[id] for id in own)
            game.emit(events.Planned(battle.id, own, cleared=not any(theirs), plans=theirs))
    if any(given.get(id) for id in battle.up):
        with game.within(battle.scene):
            play_until_prompt(game, battle.id)


def set_autopilot(game: Game, battle: Battle, fighters: Iterable[int], *, on: bool) -> None:
    ids = tuple(fighters)
    prompting.note_activity(game, battle)
    for id in ids:
        Actor(game, id).change(autopilot=on)
    with game.within(battle.scene):
        game.emit(events.AutopilotSet(ids, on))
        if on and set(ids) & set(battle.up):
            play_until_prompt(game, battle.id)


def settle(game: Game, battle: Battle) -> None:
    """Have autopilot play a battle to its end."""
    for choice in choices.pending(game, battle):
        choices.answer(game, choice, choice.default)
    if not (battle := game.get(Battle, battle.id)).over:
        set_autopilot(game, battle, (each.id for each in everyone(game, battle.id)), on=True)


def start_turn_clock(game: Game, battle: Battle) -> None:
    """Set the turn's deadline and reminders. A story has only a reminder, when the deadline would be."""
    quiet = clock.quiet_hours(game, prompting.players_up(game, battle))
    due = clock.runs_out(game.now, battle.turn_hours, quiet)
    deadlines.cancel(game, battle)
    if battle.turn is not None:
        deadlines.schedule(game, battle, TimeUp(), due - game.now)
        due = clock.reminder(game.now, due, quiet)
    prompting.schedule_reminders(game, battle, due, quiet)


class TimeUp(deadlines.Alarm, tag="TimeUp"):
    def fire(self, play: Game, subject: int) -> None:
        """Play silent players' fighters cautiously for the rest of the round, or end an abandoned battle."""
        battle = play.get(Battle, subject)
        neglected = battle.round - battle.last_order_round > MOST_ROUNDS_WITHOUT_ORDERS
        if neglected and not prompting.on_autopilot(play, battle):
            play.emit(events.Abandoned(MOST_ROUNDS_WITHOUT_ORDERS))
            aftermath.finish(play, battle, None)
            return
        silent = set(prompting.players_up(play, battle))
        play.emit(events.TimeRanOut(battle.up))
        for actor in everyone(play, battle.id):
            due = actor.state.acted != battle.round and actor.fighter.player in silent
            if due and not actor.state.plan and not actor.state.autopilot:
                actor.change(plan=Plan((), lapsed=True))
        for id in battle.up:
            if Actor(play, id).state.began != battle.round:
                turns.begin(Actor(play, id))
        update(play, battle.id, up=())
        play_until_prompt(play, battle.id)

    def resume(self, play: Game, subject: int) -> None:
        prompting.prompt(play, play.get(Battle, subject))
