"""Plans, standing orders, the clock and autopilot."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from benchmarks import battles
from rules import deadlines
from rules.dice import RandomDice
from rules.play import HOUR
from rules.underhive import injuries
from rules.underhive.battle import aftermath, events
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.deeds import Fight, Fire, Wait
from rules.underhive.battle.pace import autopilot, clock
from rules.underhive.battle.pace.clock import QuietHours
from rules.underhive.battle.pace.orders import Goal, Plan, Reflexes, Step
from rules.underhive.battle.records import Body
from rules.underhive.battle.rivers.liquids import River
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation.running import simulate
from tests.rules.underhive.battle.maps import arena, at, battle_of, do, loaded, public, put, rolls, walk
from tests.rules.underhive.builders import asked, battle, combatant, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def plan(game, who, *steps, rest=2):
    with loaded(game, rest):
        flow.plan(game, battle_of(game), {who.id: Plan(steps)})


def ring(game, rest=2):
    deadline = min(game.all(deadlines.Deadline), key=lambda each: each.at)
    game.now = deadline.at
    with loaded(game, rest):
        deadlines.ring(game, deadline)


def victims(game):
    return [game.named(each.victim) for each in told(game, events.Struck)]


def test_a_plan_is_secret_until_its_turn_comes_and_is_played_once(game, vex, grub):
    arena(game, {grub: "A12", vex: "A1"})
    before = public(game)
    plan(game, vex, Step("shoot", target=grub.id))
    assert public(game) == before
    do(game, Wait(grub.id), Hit=2)
    assert (victims(game), combatant(game, vex).plan) == (["Grub"], None)


@pytest.mark.parametrize(
    ("walls", "shot", "square"),
    [({}, ["Grub"], "F1"), ({"F8": "#"}, ["Skiv"], "F1"), ({"A8:AD8": "#"}, [], "G1")],
)
def test_a_plan_falls_back_step_by_step(game, vex, grub, walls, shot, square):
    arena(game, {vex: "F1", grub: "F14", foe(game, "Skiv"): "M10"}, walls | {"H2": "o"})
    plan(game, vex, Step("shoot", target=grub.id), Step("shoot", target="nearest"), Step(goal=Goal("cover")))
    assert (victims(game), at(game, vex)) == (shot, square)


def test_a_plan_that_no_longer_makes_sense_asks_her_player(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"})
    put(game, grub, body=Body("down", 1))
    plan(game, vex, Step("shoot", Goal("toward"), target=grub.id))
    assert (up(game), at(game, vex), told(game, events.PlanFailed)) == (
        ["Vex"],
        "F1",
        [events.PlanFailed(vex.id)],
    )


def test_a_plan_waits_out_a_turn_that_she_loses(game, vex, grub):
    arena(game, {grub: "A12", vex: "A1"})
    plan(game, vex, Step("shoot"))
    do(game, Fire(grub.id, vex.id), Hit=4, Wound=1)
    assert combatant(game, vex).plan


def test_plans_work_in_freeform(game, vex, grub):
    battle(game, vex, grub)
    plan(game, vex, Step("shoot", Goal("cover")))
    assert (victims(game), combatant(game, vex).stance.cover) == (["Grub"], "partial")


@pytest.mark.parametrize(
    ("order", "parried"), [(None, True), ("5 or more", True), ("6 only", False), ("never", False)]
)
def test_a_standing_order_says_which_dice_to_parry(game, vex, order, parried):
    grub = foe(game, kit=["sword"])
    game.put(Reflexes(game.new_id(), grub.player, parry=order))
    arena(game, {vex: "A1", fighter(game, "Waiting"): "C1", grub: "A5"})
    do(game, Fight(vex.id, grub.id), 1, Attack=5)
    assert bool(rolls(game, "Attack parried")) == parried


def test_a_fighters_own_standing_order_beats_her_players(game, vex):
    grub = foe(game, kit=["sword"])
    game.put(Reflexes(game.new_id(), grub.player, parry="never"))
    game.put(Reflexes(game.new_id(), grub.id, parry="4 or more"))
    arena(game, {vex: "A1", fighter(game, "Waiting"): "C1", grub: "A5"})
    do(game, Fight(vex.id, grub.id), 1, Attack=5)
    assert rolls(game, "Attack parried")


@pytest.mark.parametrize(
    ("order", "roll", "fate"),
    [
        ("never", (5, 5), "recovery"),
        ("capture", (5, 5), "captured"),
        ("harshest", (2, 2), "dead"),
        ("kindest", (6, 4), "survives"),
    ],
)
def test_a_standing_order_settles_the_injury_shift(game, vex, grub, order, roll, fate):
    game.put(Reflexes(game.new_id(), vex.player, shift=order))
    arena(game, {vex: "A1", grub: "A9"})
    put(game, grub, body=Body("out"), victor=vex.id)
    with loaded(game, 1, Serious_injury=roll, Shift=2):
        aftermath.finish(game, battle_of(game), None)
    assert (told(game, injuries.Fated)[0].fate, asked(game)) == (fate, [])


@pytest.mark.parametrize(
    ("order", "over"), [("never", False), ("a quarter", True), ("half", False), ("leader down", True)]
)
def test_a_standing_order_says_when_to_bottle_out(game, vex, grub, order, over):
    boss = foe(game, "Boss", "leader")
    game.put(Reflexes(game.new_id(), grub.player, bottle=order))
    arena(game, {vex: "A1", grub: "A9", boss: "F9", foe(game, "Skiv"): "K9"}, turn=1)
    put(game, boss, body=Body("out"))
    do(game, Wait(vex.id), 1)
    assert battle_of(game).over == over


def test_the_clock_reminds_once_and_then_she_acts_cautiously(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, {"H2": "X"}, turn=1)
    ring(game)
    assert (game.now, told(game, events.TurnCame)[-1].reminder, up(game)) == (36 * HOUR, True, ["Vex"])
    ring(game)
    assert (game.now, at(game, vex), victims(game), up(game)) == (48 * HOUR, "H1", ["Grub"], ["Grub"])
    assert told(game, events.Automatic) == [events.Automatic(vex.id, "clock")]


def test_a_silent_player_costs_one_wait_a_round(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, turn=1)
    ring(game)
    ring(game)
    do(game, Wait(grub.id), 2)
    assert up(game) == ["Lookout"]


def test_a_move_does_not_wind_the_clock_back(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, turn=1)
    game.now = HOUR
    do(game, walk(vex, "F2"))
    assert told(game, events.TurnCame)[-1].by == 48 * HOUR


def test_in_a_story_the_clock_only_reminds(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"})
    ring(game)
    assert (up(game), list(game.all(deadlines.Deadline))) == (["Vex"], [])


@pytest.mark.parametrize(
    ("start", "due", "reminder"),
    [
        ("01 12:00", "03 12:00", "02 21:45"),
        ("01 23:00", "04 10:00", "03 19:15"),
        ("01 09:00", "03 10:00", "02 21:45"),
    ],
)
def test_the_clock_neither_reminds_nor_runs_out_in_quiet_hours(start, due, reminder):
    def tokyo(time):
        return int(
            datetime.fromisoformat(f"2027-03-{time}").replace(tzinfo=ZoneInfo("Asia/Tokyo")).timestamp()
        )

    quiet = [QuietHours(1, 1, "Asia/Tokyo", 22, 8)]
    assert clock.runs_out(tokyo(start), 48, quiet) == tokyo(due)
    assert clock.reminder(tokyo(start), tokyo(due), quiet) == tokyo(reminder)


def first_choice(game, who):
    return autopilot.choose(Actor(game, who.id))[0]


def test_autopilot_steps_into_cover_to_shoot(game, vex, grub):
    arena(game, {vex: "F2", grub: "H13"}, {"H4": "X"})
    step = first_choice(game, vex)
    assert (step.act, step.goal.square) == ("shoot", (7, 2))


def test_autopilot_shoots_whom_it_is_likeliest_to_take_down(game, vex, grub):
    skiv = foe(game, "Skiv", kit=["autogun"])
    arena(game, {vex: "F1", grub: "F10", skiv: "K11"}, {"E9:G9": "X"})
    assert first_choice(game, vex).target == skiv.id


def test_autopilot_throws_no_grenade_at_a_friend(game, grub):
    vex = fighter(game, kit=["frag"])
    arena(game, {vex: "F1", fighter(game, "Friend"): "G5", grub: "F5"})
    assert all(step.act != "shoot" for step in autopilot.choose(Actor(game, vex.id)))


def test_autopilot_stands_back_from_a_deadly_river(game, vex, grub):
    arena(game, {vex: "F9", grub: "F16"}, {"A10:AD13": "~"}, river=River("chemical"))
    assert first_choice(game, vex).goal.square[1] < 8


def test_autopilot_settles_a_battle_in_one_digest(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, turn=1)
    game.dice = game.hidden_dice = RandomDice(3)
    flow.settle(game, battle_of(game))
    assert battle_of(game).over
    assert len(told(game, events.Digest)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_plans_cut_the_waits_to_a_fifth(seed):
    report = simulate(10, seed, Setup(field="random"))
    assert 0 < 5 * report.waits <= report.waits_by_hand
    assert report.defaulted < 0.1


@pytest.mark.parametrize("seed", range(20))
def test_any_battle_ends_with_no_illegal_state(seed):
    assert battles.any_battle(seed).rounds >= 1
