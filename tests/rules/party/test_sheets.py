"""Characters and NPCs, as docs/parties.md has them."""

import pytest

from rules import choices
from rules.errors import Refusal, Unchanged
from rules.freeform.characters import Character
from rules.party import sheets
from rules.party.sheets import SheetAmended, SheetHandedOver, SheetMade, SheetRevealed
from rules.warphammer.characters import Unit
from tests.rules.party.cast import person
from tests.support.games import fresh, heard

TABLE, GM = None, ()


def ask_about(game, sheet):
    choices.ask(game, sheet, choices.Question(), [choices.Option("a", "A")], owner=sheet.player)


def test_a_players_sheet_is_posted_whole_and_an_npcs_only_by_name(game, kira, ogre):
    assert heard(game) == [
        (SheetMade(kira.id), TABLE),
        (SheetMade(ogre.id), GM),
        (SheetAmended(ogre.id, "enters the story", ruled=False), TABLE),
    ]
    assert [sheets.is_secret(game, id) for id in (kira.id, ogre.id, 99)] == [False, True, True]


def test_an_npc_is_revealed_once_and_for_good(game, ogre):
    sheets.reveal(game, ogre)
    assert (heard(game, -1), fresh(game, ogre).audience) == ([(SheetRevealed(ogre.id), TABLE)], TABLE)
    with pytest.raises(Refusal, match="open to the table already"):
        sheets.reveal(game, fresh(game, ogre))


def test_the_party_is_the_players_characters_who_are_still_in_the_story(game, kira, bix, ogre):
    sheets.retire(game, bix)
    assert sheets.party(game, Character) == [kira]
    assert sheets.everyone(game) == sheets.roster(game, Character) == [kira, ogre]
    assert not kira.is_shared


def test_a_players_vehicle_is_not_one_of_the_party(game):
    bike = game.put(Unit(1, "Bike", 101, (), (), 6, 6, ()))
    assert (sheets.party(game, Unit), bike.life) == ([], "")


@pytest.mark.parametrize(
    ("facts", "life"),
    [({}, "alive"), ({"fate": "critical"}, "alive"), ({"fate": "dead"}, "dead"), ({"retired": True}, "")],
)
def test_only_a_character_in_the_story_is_alive_or_dead(facts, life):
    assert Unit(1, "Grix", 101, (9, 9, 9), (9, 9, 9), 1, 1, (), **facts).life == life


def test_a_sheet_that_is_not_there_is_refused(game, kira):
    assert sheets.sheet(game, kira.id) == kira
    with pytest.raises(Refusal, match="no longer there"):
        sheets.sheet(game, 99)


def test_a_sheet_has_room_for_sixty_lines_of_a_kind():
    assert sheets.new_line("Rope", map(str, range(59))) == "Rope"
    with pytest.raises(Refusal, match="room for 60"):
        sheets.new_line("Rope", map(str, range(60)))


def test_a_change_to_an_npc_is_written_for_the_gm_or_announced_to_all(game, ogre):
    sheets.write(game, ogre, "has a plan", notes="Ambush")
    sheets.amend(game, ogre, "falls", down=True)
    assert [audience for _, audience in heard(game, -2)] == [GM, TABLE]
    assert (fresh(game, ogre).notes, fresh(game, ogre).down) == ("Ambush", True)


@pytest.mark.parametrize("edit", [sheets.amend, sheets.overrule])
def test_an_edit_that_changes_nothing_is_refused(game, kira, edit):
    with pytest.raises(Unchanged):
        edit(game, kira, "up", down=False)


def test_the_gms_edit_of_a_players_sheet_is_posted_once(game, kira):
    sheets.overrule(game, kira, ["HP 0", "down"], down=True)
    assert heard(game, 1) == [(SheetAmended(kira.id, "is set to HP 0, down", ruled=True), TABLE)]


def test_of_the_gms_edits_to_an_npc_the_table_hears_only_that_it_is_down_or_up(game, ogre):
    for changes in ({"notes": "Ambush"}, {"down": True}, {"down": False}):
        sheets.overrule(game, fresh(game, ogre), ["something"], **changes)
    assert [event for event, audience in heard(game, 2) if audience is TABLE] == [
        SheetAmended(ogre.id, "is down", ruled=True),
        SheetAmended(ogre.id, "is up again", ruled=True),
    ]


def test_someone_who_is_down_cannot_act(game, kira):
    sheets.require_able(kira)
    with pytest.raises(Refusal, match="Bix is down"):
        sheets.require_able(person(game, "Bix", down=True))


def test_a_new_name_may_be_a_respelling_of_her_own_but_not_anothers(game, kira, bix):
    with pytest.raises(Refusal, match="Bix is taken"):
        sheets.rename(game, kira, "bix")
    sheets.rename(game, kira, "KIRA")
    assert (fresh(game, kira).name, game.events[-1].words) == ("KIRA", "Kira")


def test_a_character_who_becomes_an_npc_takes_her_questions_to_the_gm(game, kira):
    ask_about(game, kira)
    with pytest.raises(Refusal, match="in those hands already"):
        sheets.hand_over(game, kira, 101)
    sheets.hand_over(game, kira, None)
    assert [(each.owner, each.audience) for each in choices.pending(game, kira)] == [(None, GM)]
    assert (fresh(game, kira).player, game.events[-1].event) == (None, SheetHandedOver(kira.id, None))


def test_retiring_withdraws_her_questions_and_frees_her_name(game, kira):
    ask_about(game, kira)
    assert sheets.spare_name(game, "Kira") == "Kira 2"
    sheets.retire(game, kira)
    assert (choices.pending(game, kira), sheets.new_name(game, "Kira")) == ([], "Kira")
