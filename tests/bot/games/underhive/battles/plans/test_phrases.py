import pytest

from bot.games.underhive.battles.plans.phrases import PlanParser, describe
from rules.errors import Refusal
from rules.underhive.battle.state.orders import Goal, Step
from tests.rules.underhive.battle.maps import arena
from tests.rules.underhive.builders import fighter, foe, new_game, now

GAME = new_game()
VEX = fighter(GAME, role="psyker", kit=["laspistol", "frag"])
GRUB, ODD = foe(GAME), foe(GAME, "Kal’ra, Hide and Seek")
READER = PlanParser(GAME, arena(GAME, {VEX: "A1", GRUB: "A9", ODD: "C9"}))
F7 = Goal("square", (5, 6))

PLANS = {
    "shoot Grub, else the nearest foe, else take cover": [
        Step("shoot", target=GRUB.id),
        Step("shoot", target="nearest"),
        Step(goal=Goal("cover")),
    ],
    "Move to F7, then fire at grub with her laspistol.": [
        Step("shoot", F7, target=GRUB.id, means="laspistol:0")
    ],
    "throw frag at f7 otherwise run away from Grub": [
        Step("shoot", square=(5, 6), means="frag:0"),
        Step(goal=Goal("away", fighter=GRUB.id), run=True),
    ],
    "charge kal'ra, hide and seek or else advance": [
        Step("charge", target=ODD.id),
        Step(goal=Goal("toward")),
    ],
    "brace and shoot Grub at 20 m with the laspistol or the nearest, else stay hidden, else pass": [
        Step("shoot", target=GRUB.id, means="laspistol:0", range=20),
        Step("shoot", target="nearest", means="laspistol:0", range=20),
        Step(),
        Step(),
    ],
    "overwatch NE for Grub": [Step("overwatch", facing="north-east", target=GRUB.id)],
    "take cover and use firebolt on the closest": [
        Step("power", Goal("cover"), target="nearest", means="firebolt")
    ],
    "go to the loot and use it, else retreat, else hold": [
        Step("use", Goal("objective")),
        Step(goal=Goal("away")),
        Step(),
    ],
    "walk home and flee else hide else autopilot": [Step("flee", Goal("home")), Step("hide"), Step("auto")],
}


@pytest.mark.parametrize("text", PLANS)
def test_a_plan_is_read_as_written_and_reads_back_the_same(text):
    plan = READER.plans(text, [VEX])[VEX]
    assert list(plan.steps) == PLANS[text]
    assert READER.plans(f"Vex: {describe(GAME, VEX, plan)}", []) == {now(GAME, VEX): plan}


@pytest.mark.parametrize(
    "text", ["else", "move", "hide behind Grub", "overwatch up", "Zed: hide", "wait else " * 9, "\x00999"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        READER.plans(text, [VEX])


@pytest.mark.parametrize(
    ("text", "why"),
    [("shoot Grub if he is in range", 'needs no "if"'), ("shoot Grub then take cover", "the move first")],
)
def test_a_likely_slip_is_named(text, why):
    with pytest.raises(Refusal, match=why):
        READER.plans(text, [VEX])
