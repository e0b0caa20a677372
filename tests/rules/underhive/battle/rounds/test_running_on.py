"""How far a battle plays on by itself, and what is posted of that."""

import pytest

from rules import choices, deadlines
from rules.play import HOUR, Play
from rules.underhive.battle.combat.declarations import Declared
from rules.underhive.battle.combat.perils import InWave
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Plan, Step
from rules.underhive.battle.state.records import Objective, Stance
from rules.underhive.battle.turn.fighter_actions import Hide, Move, Wait
from tests.rules.underhive.battle.actors import DOWN, in_freeform, marked, refused
from tests.rules.underhive.battle.maps import battle_of, do, loaded, next_round, put
from tests.rules.underhive.builders import battle, combatant, fighter, foe, gang, now, play, told, up

WAIT = Plan((Step(),))


def test_a_new_round_is_announced(game):
    battle(game, fighter(game), foe(game), round=4)
    next_round(game)
    assert (told(game, events.RoundBegan), battle_of(game).round) == ([events.RoundBegan(5)], 5)


@pytest.mark.parametrize("start", [1, 5])
def test_with_nobody_able_to_act_play_stops_for_the_players_after_three_rounds(game, start):
    fight = battle(
        game, fighter(game, body=marked("off_guard")), foe(game, body=marked("off_guard")), round=start
    )
    assert (fight.round, up(game)) == (start + 3, ["Vex"])


def test_autopilot_calls_a_draw_after_thirty_rounds_on_its_own(game):
    vex, grub = fighter(game), foe(game)
    fight = battle(game, vex, grub, round=3)
    for each in (vex, grub):
        put(game, each, body=marked("off_guard"))
    with loaded(game, Survived=(1, 1)):
        flow.settle(game, fight)
    assert (battle_of(game).over, battle_of(game).winner, battle_of(game).round) == (True, None, 3 + 30)
    assert told(game, events.AutopilotSet) == [events.AutopilotSet((vex.id, grub.id), on=True)]


def test_settling_a_battle_first_takes_the_default_of_an_open_question(game):
    vex, grub = fighter(game), foe(game)
    fight = battle(game, vex, grub)
    choices.ask(
        game,
        fight,
        InWave(fight.id, vex.id, (grub.id,), ()),
        [choices.Option("nobody", "Nobody")],
        owner=None,
    )
    with loaded(game, 4, Injury=6):
        flow.settle(game, fight)
    assert (now(game, fight).winner, told(game, events.AutopilotSet)) == (vex.gang, [])


def test_a_beaten_side_is_told_of_as_it_leaves(game):
    vex, grub, scum = fighter(game), foe(game), fighter(game, "Scum", of=gang(game, "Strays"), body=DOWN)
    battle(game, vex, grub, scum)
    next_round(game, Recovery=3)
    assert (told(game, events.SideBeaten), combatant(game, scum).gone) == (
        [events.SideBeaten(scum.gang)],
        "fled",
    )


def test_a_rescue_is_lost_as_the_round_ends_if_the_freed_captive_is_on_a_beaten_side(game):
    vex, grub, scum = fighter(game), foe(game), fighter(game, "Scum", of=gang(game, "Strays"))
    battle(
        game,
        vex,
        grub,
        scum,
        scenario="rescue",
        objectives=(Objective("captive", None, vex.id, taken_by=vex.gang),),
    )
    play(game, Wait(vex.id))
    put(game, vex, body=DOWN)
    next_round(game, 1)
    assert (battle_of(game).winner, battle_of(game).round) == (grub.gang, 1)


@pytest.mark.parametrize(("planned", "lost", "digest"), [(5, 0, False), (5, 1, True), (0, 11, False)])
def test_more_than_ten_events_of_automatic_turns_are_posted_as_a_digest(game, planned, lost, digest):
    """A planned wait is two events, and getting up from being pinned is one."""
    vex, waiting = fighter(game), [foe(game, f"Grub {n}") for n in range(planned)]
    battle(
        game,
        vex,
        *waiting,
        *(foe(game, f"Skiv {n}", body=marked("pinned")) for n in range(lost)),
        foe(game, "Last"),
    )
    for each in waiting:
        put(game, each, plan=WAIT)
    play(game, Wait(vex.id))
    assert (len(told(game, events.Digest)), sum(each.aside for each in game.events)) == (
        digest,
        11 if digest else 0,
    )


def test_a_digest_leaves_each_sides_secrets_and_the_questions_to_be_posted(game):
    vex, rivals = fighter(game), [foe(game, f"Grub {n}") for n in range(6)]
    battle(game, vex, *rivals, last := foe(game, "Last", kit=["frag"]), fighter(game, "Nix"))
    for each in rivals:
        put(game, each, plan=WAIT)
    put(game, rivals[0], plan=Plan((Step("use"),)))
    put(game, last, plan=Plan((Step("shoot", target=vex.id, means="frag:0"),)))
    do(game, Wait(vex.id), 2, Scatter=5)
    posted = [type(each.event) for each in game.events[2:] if not each.aside]
    assert posted == [events.PlanFailed, events.PlanExplained, choices.Asked, events.Digest, Declared]


def test_plans_are_taken_in_private_a_gang_at_a_time(game):
    _, grub, nix = in_freeform(game, fighter(game), foe(game), fighter(game, "Nix"))
    flow.plan(game, fight := battle_of(game), {grub.id: WAIT, nix.id: None})
    assert [(each.event, each.audience) for each in game.events[1:]] == [
        (events.Planned(fight.id, (grub.id,), cleared=False, plans=(WAIT,)), (grub.state.side,)),
        (events.Planned(fight.id, (nix.id,), cleared=True, plans=(None,)), (nix.state.side,)),
    ]
    assert now(game, fight).last_order_round == 1


@pytest.mark.parametrize(("who", "on"), [(0, False), (1, True)])
def test_autopilot_plays_nothing_unless_it_is_turned_on_for_one_who_is_up(game, who, on):
    pair = in_freeform(game, fighter(game), foe(game))
    flow.set_autopilot(game, battle_of(game), [pair[who].id], on=on)
    assert [each.event for each in game.events[1:]] == [events.AutopilotSet((pair[who].id,), on)]


@pytest.mark.parametrize(("hidden", "calls"), [(True, 0), (False, 1)])
def test_a_wholly_secret_move_calls_nobody_and_leaves_the_status_post_alone(game, hidden, calls):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(hidden=hidden)
    request = Play(game, game.catalogue, 0, game.dice)
    play(request, Move(vex.id, "walk", Stance("heavy")))
    assert (len(told(request, events.TurnCame)), len(request.changed_scenes)) == (calls, calls)


def test_the_clock_starts_afresh_for_the_next_side_and_for_a_turn_that_has_lost_its_clock(game):
    vex, _ = in_freeform(game, fighter(game), foe(game), turn=1)
    game.now = HOUR
    deadlines.cancel(game, vex.battle)
    play(game, Wait(vex.id))
    game.now = 2 * HOUR
    play(game, Wait(vex.battle.up[0]))
    assert [each.by / HOUR for each in told(game, events.TurnCame)] == [48, 49, 50]


def test_the_clock_begins_a_turn_that_was_left_unbegun_and_no_other_again(game):
    vex, grub = fighter(game), foe(game)
    fight = battle(game, vex, grub, turn=1)
    put(game, vex, body=marked("stupid"), began=0)
    with loaded(game, Leadership=(1, 2)):
        flow.TimeUp().fire(game, fight.id)
    put(game, grub, body=marked("stupid"))
    with loaded(game, Leadership=(1, 2)):
        flow.TimeUp().fire(game, fight.id)
    assert [each.fighter for each in told(game, events.Tested)] == [vex.id, vex.id]


def test_an_order_to_one_who_has_just_gone_down_is_refused_with_no_dice(game):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(body=DOWN, began=0)
    with refused("Vex is Down"):
        play(game, Hide(vex.id))
