import pytest

from rules.underhive.catalogue import Card, standard
from rules.underhive.sector.cards import wording
from tests.rules.underhive.sector.builders import card, running


def described(*names, continued=False, **facts):
    return wording.effects(Card("x", "X", **facts), standard(), *names, continued=continued)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({}, ""),
        ({"mark": "slime"}, "Fighters go into battle wading in slime. -1 Movement."),
        ({"pins": True}, "Each fighter starts a battle pinned on a 1-3."),
        ({"maglev": "stopped"}, "The Maglev is not running."),
        ({"maglev": "express"}, "One Maglev ride reaches any stop of any line."),
        ({"income_percent": 25, "offers": 2}, "Territory income +25%. Rare offers +2."),
        ({"price_percent": -40}, "Prices of rare offers -40%."),
        ({"gift": 30, "volunteers": ("ganger", "juve")}, "A gift of 30 credits. Joining free: Ganger, Juve."),
        ({"toll": 20, "falls_on": "leader"}, "For Rats: A toll of 20 credits at the end of each turn."),
        (
            {"bail": 15, "victims": 1},
            "The Arbites hold a fighter of each gang until it ends, or for 15 credits' bail each.",
        ),
        ({"hex_becomes": "hazard"}, "Nobody may enter C7 until it ends."),
        (
            {"hex_becomes": "spreading_hazard"},
            "Nobody may enter C7 until it ends, and it spreads by a hex each turn.",
        ),
        ({"hex_becomes": "unowned", "falls_on": "leader"}, "Nobody owns C7 now."),
        (
            {"hex_becomes": "theirs", "uncovers": "slag"},
            "From now on C7 belongs to Rats. For all to see, C7 holds: Slag.",
        ),
        ({"force": "arbites"}, ""),
        (
            {"force": "arbites", "toll": 5},
            "A toll of 5 credits at the end of each turn. Beating the Arbites in C7 ends it.",
        ),
        (
            {"goal": "hold", "credits": 40, "items": ("lasgun",)},
            "Objective: end the turn as the only gang in C7, for 40 credits and Lasgun.",
        ),
        (
            {"goal": "beat", "repeats": True},
            "Objective: beat Rats in a confrontation, for the glory. It pays every turn.",
        ),
        (
            {"goal": "rout", "force": "flamingos", "moves": True},
            "Objective: beat the Flamingos, for the glory. It moves each turn.",
        ),
    ],
)
def test_what_a_card_does_is_described_from_its_fields(facts, words):
    assert described("Rats", "C7", **facts) == words


@pytest.mark.parametrize(
    ("lasts", "words"), [(1, "strikes up to 2 fighters. "), (2, "strikes up to 2 fighters each turn. ")]
)
def test_a_plague_says_how_many_it_strikes_and_how_often(lasts, words):
    assert words in described(ailment="sewage_sickness", victims=2, turns=lasts, falls_on="leader")


def test_a_card_that_goes_on_has_no_more_gifts():
    facts = {"gift": 30, "volunteers": ("juve",), "uncovers": "slag", "offers": 1}
    assert described(continued=True, **facts) == "Rare offers +1."
    assert "A gift of 30" in wording.effects(Card("x", "X", **facts), standard())


def test_before_it_is_dealt_a_card_names_no_gang_or_hex():
    assert (
        described(hex_becomes="theirs", falls_on="underdog")
        == "From now on a hex belongs to a trailing gang."
    )
    story = Card("x", "X", text="Rats find {gang} in {hex}.", falls_on="leader")
    assert wording.sentence(story) == "Rats find the leading gang in a hex."


def test_a_turns_bulletins_are_the_events_that_ran_in_it_the_newest_first(game, cats):
    old = card(game, "old", text="{gang} dig in {hex}.", headline="Hole found")
    running(game, old, 1, 2, gang=cats.id, spot="C7")
    running(game, card(game, "new", text="Fog for {gang}."), 2, 2)
    assert wording.bulletins(game, 2) == [
        wording.Bulletin("New", "Fog for every gang.", "", new=True),
        wording.Bulletin("Hole found", "Wildcats dig in C7.", "C7", new=False),
    ]
    assert [len(wording.bulletins(game, turn)) for turn in (1, 3)] == [1, 0]
