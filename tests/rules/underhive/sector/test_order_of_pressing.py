"""The same decisions give the same campaign, in any order, and whether made or left to default."""

import random
from functools import partial

import pytest

from rules import choices
from rules.dice import RandomDice
from rules.play import Play
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import attendance, hexes, open_injuries
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.assessment import away, orders
from rules.underhive.sector.land import control
from rules.underhive.sector.records import Confrontation, Order
from tests.rules.underhive.builders import fighter, gang
from tests.rules.underhive.sector.builders import clashes, mapped, order, seat, until

# Rolls that a shift of three could change, so that the victor is asked.
DEAD, CAPTURED, RECOVERED = 16, 61, 55


class Threes(RandomDice):
    """Dice that don't depend on the order in which they are thrown."""

    def draw(self, count, sides):
        return [min(3, sides)] * count


def start(plot):
    """Three gangs of seven, which is where upkeep steps up. Two have Gangers in the third's land."""
    game = mapped()
    game.dice = game.hidden_dice = Threes(0)
    teams = [gang(game), seat(game, gang(game, "Rats"), "B8"), gang(game, "Sump Dogs")]
    for team, spot in zip(teams, ("E6", plot.choice(["G7", "E6"]), ""), strict=True):
        for number in range(7):
            fighter(game, f"{team.name} {number}", of=team, at=spot if number < plot.randint(1, 3) else "")
    until(game, "assessment")
    return game


def assessment(game, plot):
    presses = []
    for team in attendance.players_gangs(game):
        home = [each for each in hexes.at_large(game, team.id) if not each.at][:4]
        own = [
            partial(orders.give, game, team, {each.id: Order("work") for each in home}),
            partial(orders.give, game, team, {}, "A note"),
            partial(attendance.declare_done, game, team),
            partial(away.leave, game, team, "hold", autopilot=False, turns=1),
        ]
        presses += plot.sample(own, plot.randint(1, 4))
    return presses


def file_reports(game, plot):
    """Each of the defender's fighters goes Out in one game at most."""
    invasions = [each for each in game.all(Confrontation) if game.named(each.defender) == "Sump Dogs"]
    for clash in sorted(invasions, key=lambda each: each.attacker):
        sides = [confrontations.side(game, clash, team) for team in clash.sides]
        everyone = tuple(each.id for side in sides for each in side)
        out = {plot.choice(side).id: plot.choice([DEAD, CAPTURED, RECOVERED]) for side in sides}
        result = tabletop.Result(plot.choice([*clash.sides, None]), everyone, tuple(out), injuries=out)
        tabletop.report(game, clash, plot.choice(clash.sides), result)


def answer_some(game, hands):
    """Use default answers for open reports and shifts, in any order, and leave the rest unanswered."""
    while hands.random() < 0.75:
        reports = [each for clash in game.all(Confrontation) for each in choices.pending(game, clash)]
        if waiting := reports + open_injuries.waiting(game):
            choice = hands.choice(waiting)
            choices.answer(game, choice, choice.default)


def outcome(origin, seed, shuffle):
    game, plot, hands = (
        Play(origin, origin.catalogue, 0, Threes(0)),
        random.Random(seed),
        random.Random(shuffle),
    )
    for _ in range(2):
        presses = assessment(game, plot)
        for press in hands.sample(presses, len(presses)):
            press()
        until(game, "action")
        file_reports(game, plot)
        for phase in ("consolidation", "assessment"):
            answer_some(game, hands)
            until(game, phase)
    return (
        [(each.spot, each.owner, each.claim) for each in game.all(hexes.Hex) if each.owner or each.claim],
        [(each.name, each.credits) for each in game.all(Gang)],
        [
            (each.name, each.status, each.captor, each.injuries, each.xp, hexes.whereabouts(game, each))
            for each in game.all(Fighter)
            if each.on_roster
        ],
    )


@pytest.mark.parametrize("seed", range(12))
def test_two_turns_end_the_same_whoever_pressed_first(seed):
    origin = start(random.Random(seed))
    first, *others = (outcome(origin, seed, shuffle) for shuffle in range(5))
    assert others == [first] * 4


def test_a_welcome_that_comes_after_a_claim_is_ordered_does_not_turn_it_back(game, cats, dogs, grub):
    order(game, fighter(game, at="E5"), "claim", "E6")
    control.invite(game, dogs, cats, welcome=True)
    until(game, "action")
    assert clashes(game) == [("E6", "Wildcats", "Sump Dogs")]
