"""A card puts the news where a notification shows it, and loses no line."""

import pytest

from bot.store.posts import Card
from bot.ui import cards
from bot.ui.dice_text import passed
from bot.ui.messages import Message
from rules.dice import Roll


def laid_out(*parts):
    joined = cards.join(parts)
    return cards.divide(joined.text, joined.card)


def test_the_first_line_and_every_call_are_the_news():
    post = Message("-# As GM\nVex fires.\nHit 5"), Message("Next: <@!1>"), Message("<@2> is quiet")
    assert laid_out(*post) == ("Vex fires.\nNext: <@!1>\n<@2> is quiet", "-# As GM\nHit 5")


def test_the_worst_harm_leads_and_keeps_its_dice_under_it():
    post = Message("Miss\nHit 1", card=Card(weight=1)), Message("Out\nHit 6", card=Card(weight=7))
    assert laid_out(*post) == ("Out", "Miss\nHit 1\nOut\nHit 6")


def test_a_footer_is_kept_when_there_is_no_embed_to_hold_it():
    seal = Message("", card=Card(footer="Dice seal 2"))
    assert cards.join([seal]).text == "-# Dice seal 2"
    assert cards.join([Message("Hello", card=Card(plain=True)), seal]).text == "Hello\n-# Dice seal 2"


@pytest.mark.parametrize(
    ("roll", "verdict"),
    [
        (Roll("Hit", 6, (3,), "3+: BS 4"), True),
        (Roll("Cover", 6, (4,), "5+"), False),
        (Roll("Nerve", 6, (4, 4), "7 or less"), False),
        (Roll("Hit (7+)", 6, (3, 4)), True),
        (Roll("Attack", 6, (6, 6, 6), "19 or less, but no natural 18"), None),
        (Roll("Side", 6, (1,), "1-3 left"), None),
    ],
)
def test_only_a_roll_with_a_target_passes_or_fails(roll, verdict):
    assert passed(roll) is verdict
