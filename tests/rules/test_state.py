from dataclasses import FrozenInstanceError, replace

import pytest

from rules.audience import Member, Viewer
from rules.errors import Refusal
from rules.scenes import Exchange, StoryScene
from rules.state import State
from rules.value import changed

ANN, BO = Member(1, user=10), Member(2, user=10)


@pytest.fixture
def origin():
    state = State.of([ANN, BO], next_id=3)
    assert state.under(Member, 10) == [ANN, BO]
    return state


def test_an_abandoned_fork_leaves_no_trace(origin):
    fork = State(origin)
    fork.drop(ANN)
    fork.put(Member(fork.new_id(), user=10))
    assert [each.id for each in fork.under(Member, 10)] == [2, 3]
    assert (origin.under(Member, 10), origin.next_id) == ([ANN, BO], 3)


def test_a_fork_lists_only_what_ended_up_different(origin):
    fork = State(origin)
    fork.put(replace(ANN, gm=True))
    fork.put(ANN)
    fork.drop(fork.put(Member(fork.new_id(), user=11)))
    fork.drop(BO)
    assert fork.changes() == [(BO, None)]


def test_a_record_that_comes_back_takes_its_old_place(origin):
    origin.drop(ANN)
    origin.put(ANN)
    assert list(origin.all(Member)) == origin.under(Member, 10) == [ANN, BO]


def test_a_record_is_found_under_its_new_parent(origin):
    moved = origin.put(replace(ANN, user=11))
    assert (origin.under(Member, 10), origin.under(Member, 11)) == ([BO], [moved])


def test_asking_for_what_is_gone_is_a_refusal(origin):
    with pytest.raises(Refusal, match="no longer there"):
        origin.get(Member, 9)


@pytest.mark.parametrize(
    ("member", "sees"),
    [
        (None, [True, False, False, False]),
        (Member(1, 10, teams=(5,)), [True, True, False, False]),
        (Member(1, 10, gm=True), [True, True, True, True]),
        (Member(1, 10, gm=True, teams=(5,)), [True, True, False, False]),
    ],
)
def test_only_a_gm_who_does_not_play_sees_every_secret(member, sees):
    assert [Viewer.of(member).sees(audience) for audience in (None, (5,), (6,), ())] == sees


def test_what_is_derived_is_shared_by_forks_until_one_changes_a_record(origin):
    runs = []

    def gms(members):
        runs.append(len(members))
        return [each.id for each in members if each.gm]

    assert State(origin).derived(Member, gms) == []
    fork = State(origin)
    assert (fork.derived(Member, gms), len(runs)) == ([], 1)
    fork.put(replace(BO, gm=True))
    assert (fork.derived(Member, gms), origin.derived(Member, gms), len(runs)) == ([2], [], 2)


def test_what_is_derived_under_a_parent_goes_by_its_arguments_and_follows_changes(origin):
    def ids(members, gm):
        return [each.id for each in members if each.gm == gm]

    asked = [(10, False), (10, True), (11, False)]
    assert [origin.derived_under(Member, user, ids, gm) for user, gm in asked] == [[1, 2], [], []]
    origin.put(replace(BO, gm=True))
    assert [origin.derived_under(Member, user, ids, gm) for user, gm in asked] == [[1], [2], []]


def test_a_changed_record_is_a_copy_that_differs_only_as_asked():
    assert (changed(ANN, gm=True), ANN.gm) == (Member(1, user=10, gm=True), False)


def test_ids_start_at_one_and_an_empty_state_is_still_a_state():
    state = State()
    assert (state.new_id(), state.new_id(), len(state), bool(state)) == (1, 2, 0, True)


def test_a_record_is_immutable():
    with pytest.raises(FrozenInstanceError):
        ANN.gm = True


def test_a_record_comes_back_in_its_place_between_two_others(origin):
    cy = origin.put(Member(3, user=10))
    origin.drop(BO)
    origin.put(BO)
    assert origin.everything() == [ANN, BO, cy]


def test_only_a_record_with_a_name_is_found_by_its_id_alone(origin):
    pit = origin.put(StoryScene(3, "The Pit", (), 48, "lane"))
    assert [(origin.record(id), origin.named(id)) for id in (1, 3)] == [(None, None), (pit, "The Pit")]


def test_a_change_counts_in_the_history_of_what_a_record_belongs_to():
    scene, exchange = StoryScene(3, "The Pit", (), 48, "lane"), Exchange(4, scene=3)
    assert [(each.parent, each.scope) for each in (scene, exchange, ANN)] == [(None, 3), (3, 3), (10, 1)]


def test_a_member_is_a_person_until_her_account_is_erased():
    assert [Member(1, user).erased for user in (10, 0, -1)] == [False, False, True]
    assert not ANN.bot


def test_undoing_a_members_arrival_leaves_her_with_no_part():
    assert Member(1, 10, gm=True, teams=(5,)).unmade() == ANN
