import pytest

from rules import choices
from rules.underhive import advancement
from rules.underhive.battle.setup import challenges
from rules.underhive.records import roster
from rules.underhive.sector.bots import answers
from rules.underhive.sector.consolidation import deals
from tests.rules.underhive.builders import asked, change, fighter, foe, gang, member, now, told
from tests.rules.underhive.sector.builders import forget, fought, make_bot, posted, set_turn


@pytest.fixture
def captive(game, cats, dogs):
    """A Wildcat who looks worth 100 credits, held by the Sump Dogs."""
    change(game, cats, credits=80)
    return fighter(game, xp=50, kit=["medi_pack"], status="captive", captor=dogs.id)


def accepts(game, bot, captive, credits, *, swap=False):
    """Put terms to a bot. The swap is a Juve, who looks worth 25, and whose capture is a grudge."""
    cats, dogs = gang(game), gang(game, "Sump Dogs")
    held = None
    if swap:
        held = next(iter(roster(game, dogs.id)), None) or foe(game, "Kid", "juve", kit=["medi_pack"])
        held = change(game, held, status="captive", captor=cats.id)
    deals.propose(game, dogs if bot.id == cats.id else cats, captive, credits, held)
    assert answers.answer_for(game, bot)
    return now(game, captive).status == "active"


@pytest.mark.parametrize(("grudges", "swap", "least"), [(0, False, 40), (0, True, 25), (1, False, 50)])
def test_a_bot_asks_four_tenths_of_a_captives_worth_and_a_tenth_more_for_each_grudge(
    game, cats, dogs, captive, grudges, swap, least
):
    for _ in range(grudges):
        fought(game, cats, dogs, None)
    assert [accepts(game, dogs, captive, credits, swap=swap) for credits in (least - 1, least)] == [
        False,
        True,
    ]


def test_in_story_play_a_bot_asks_the_plain_ransom(game, cats, dogs, captive):
    fought(game, cats, dogs, None)
    set_turn(game, over=True)
    assert [accepts(game, dogs, captive, credits) for credits in (39, 40)] == [False, True]


@pytest.mark.parametrize(("purse", "swap", "most"), [(500, False, 80), (500, True, 70), (30, False, 30)])
def test_a_bot_pays_up_to_eight_tenths_of_its_fighters_worth_if_it_has_that(
    game, cats, captive, purse, swap, most
):
    change(game, cats, credits=purse)
    assert [accepts(game, cats, captive, credits, swap=swap) for credits in (most + 1, most)] == [False, True]


@pytest.mark.parametrize("freed", ["Vex", "Grub"])
def test_a_bot_refuses_terms_for_somebody_who_is_no_longer_held(game, cats, dogs, captive, freed):
    grub = foe(game, status="captive", captor=cats.id)
    deals.propose(game, now(game, cats), captive, 80, grub)
    change(game, {"Vex": captive, "Grub": grub}[freed], status="active", captor=None)
    answers.answer_for(game, dogs)
    assert told(game, deals.DealEvent) == [deals.DealRefused()]


def test_a_question_to_a_bot_is_not_posted_and_one_to_a_player_is_left_open(game, cats, dogs, captive):
    deals.propose(game, dogs, fighter(game, "Nix", status="captive", captor=dogs.id), 5)
    [for_the_player] = asked(game)
    accepts(game, dogs, captive, 40)
    assert [each.choice for each in posted(game, choices.Asked)] == asked(game) == [for_the_player]


@pytest.mark.parametrize(("story", "accepted"), [(True, True), (False, False)])
def test_a_bot_takes_up_a_challenge_only_in_story_play(game, cats, dogs, vex, grub, story, accepted):
    set_turn(game, over=story)
    challenges.propose(game, [vex, grub], "Duel", cats.boss)
    answers.answer_for(game, dogs)
    assert told(game, challenges.Answered) == [challenges.Answered(accepted)]


@pytest.mark.parametrize(
    ("offered", "taken"), [(["ws", "bs", "toughness"], "toughness"), (["initiative", "move"], "initiative")]
)
def test_a_bot_takes_the_advance_that_it_likes_best_or_else_the_default(game, dogs, grub, offered, taken):
    choices.ask(
        game,
        grub,
        advancement.PickStat(grub.id, ""),
        [choices.Option(it, it) for it in offered],
        owner=dogs.boss,
    )
    answers.answer_for(game, dogs)
    assert now(game, grub).advances == (taken,)


def test_a_bot_takes_all_its_own_fighters_advances_with_no_posts(game, dogs):
    make_bot(game, dogs)
    crew = (
        foe(game, xp=51),
        foe(game, "New", xp=31, unfinished=True),
        foe(game, "Guest", xp=31, player=member(game).id),
        fighter(game, xp=31),
    )
    forget(game)
    answers.catch_up(game)
    assert ([len(now(game, each).advances) for each in crew], asked(game), posted(game)) == (
        [3, 0, 0, 0],
        [],
        [],
    )
