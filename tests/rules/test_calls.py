from rules import calls, choices
from rules.audience import Member
from rules.calls import Call, Called


def ask(game, question):
    ann = game.put(Member(game.new_id(), user=10))
    choices.ask(game, ann, question, [choices.Option("roll", "Roll")], owner=ann.id)
    return game.events[-1].event.choice


def test_a_call_is_forgotten_once_everyone_has_answered_it(game):
    jump, duck = (game.put(Call(game.new_id(), "DEX", reason)) for reason in ("Jump", "Duck"))
    first, second, _ = (ask(game, Called(1, each.id)) for each in (jump, jump, duck))
    ask(game, choices.Question())
    assert (calls.waiting(game, jump.id), jump.modifier) == ([first, second], 0)
    for choice, left in ((first, [jump, duck]), (second, [duck])):
        choices.withdraw(game, choice)
        calls.close(game, jump.id)
        assert list(game.all(Call)) == left


def test_only_a_question_that_names_a_call_has_one(game):
    jump = game.put(Call(game.new_id(), "DEX", "Jump"))
    asked = [ask(game, each) for each in (Called(1, jump.id), Called(1), choices.Question())]
    assert [calls.call_of(game, each) for each in asked] == [jump, None, None]
