"""A card puts the news where a notification shows it, and loses no line."""

import pytest

from bot.store.posts import Card
from bot.ui import cards
from bot.ui.dice_text import dice_rows, passed, roll_text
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
        (Roll("Attack", 6, (6, 6, 6), "19 or less, but no natural 18"), False),
        (Roll("Attack", 6, (6, 6, 5), "19 or less, but no natural 18"), True),
        (Roll("Attack", 6, (1, 1, 1), "2 or less, or a natural 3"), True),
        (Roll("Attack", 6, (1, 1, 2), "2 or less, or a natural 3"), False),
        (Roll("Side", 6, (1,), "1-3 left"), None),
    ],
)
def test_only_a_roll_with_a_target_passes_or_fails(roll, verdict):
    assert passed(roll) is verdict


def test_dice_that_are_added_up_show_their_total():
    assert roll_text(Roll("Attack", 6, (4, 6, 4), "13 or less")) == "Attack 4+6+4 = **14** (13 or less)"
    assert roll_text(Roll("Challenge", 6, (4, 6))) == "Challenge **4, 6**"


def test_a_line_that_introduces_a_ruling_stays_in_front_and_its_reason_never_leads():
    post = Message("-# <@1>, as GM, rules:\n> A leak"), Message("D4 is a hazard.")
    assert laid_out(*post) == ("-# <@1>, as GM, rules:\nD4 is a hazard.", "> A leak")


def test_a_headline_with_no_dice_under_it_is_not_said_twice():
    assert laid_out(Message("Vex fails."), Message("Grub wins.", card=Card(weight=1)))[1] == "Vex fails."
    assert laid_out(Message("Vex moves."), Message("### Action\nCloses soon"))[1] == "Vex moves.\nCloses soon"


def test_a_list_keeps_its_order_when_one_item_has_a_mention():
    recap = "### News\n• Vex fires.\n• <@1> rolls."
    assert cards.divide(recap, Card()) == (recap, "")


def test_a_post_about_two_people_alike_has_no_byline():
    sable, kade = Card(byline="Sable"), Card(byline="Kade")
    promoted = Message("Sable is promoted.", card=sable)
    assert cards.join([promoted, Message("Kade is too.", card=kade)]).card.byline == ""
    assert cards.join([promoted, Message("Next: <@!1> with Kade", card=kade)]).card.byline == "Sable"


def test_a_target_in_a_rolls_label_reads_like_any_other():
    assert roll_text(Roll("Hit (7+)", 6, (3, 4))) == "Hit 3+4 = **7** (7+)"


def test_a_panel_of_several_paragraphs_keeps_its_card():
    assert cards.divide("### Cover\nOne.\n\nTwo.", Card()) == ("### Cover", "One.\n\nTwo.")


def test_a_long_burst_still_marks_each_pass_and_fail():
    hits = [Roll("Hit", 6, (face,), "4+") for face in (6, 1, 5, 2, 4, 3)]
    wounds = [Roll("Wound", 6, (face,), "3+") for face in (2, 6, 1)]
    assert dice_rows(hits + wounds).splitlines() == [
        "✅ Hit **6** · **5** · **4** (4+)",
        "❌ Hit **1** · **2** · **3** (4+)",
        "❌ Wound **2** · **1** (3+)",
        "✅ Wound **6** (3+)",
    ]
