"""How tests and calls for them read."""

from bot.core.dispatch import case_of
from bot.features.checks import actions, rolling
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import RenderContext, render_event, render_question, render_reply
from bot.ui.text import ending, escape, small, when
from rules.calls import Call


def _test(stat: str, modifier: int) -> str:
    """Return a phrase such as "Strength test at +1". `stat` is empty if its author was erased."""
    return " ".join(filter(None, (stat, "test", f"at {modifier:+}" if modifier else "")))


@case_of(render_event)
def show_tested(event: rolling.Tested, view: RenderContext) -> str:
    (stat, _, reason), outcome = view.words.partition("\n"), event.outcome
    verdict = "**passes**" if outcome.passed else "**fails**"
    if outcome.grade:
        verdict = f"gets a **{escape(outcome.grade)}** in"
    secret = "" if view.recorded.audience is None else "secret "
    helped = f", with {view.name(outcome.helper)}'s help" if outcome.helper else ""
    test = _test(stat, event.modifier)
    return f"{view.name(event.character)} {verdict} the {secret}{test}{helped}{ending(reason)}"


@case_of(render_event)
def show_missed(event: rolling.Missed, view: RenderContext) -> str:
    return small(f"Time ran out for {view.name(event.character)}.")


@case_of(render_event)
def show_opposed(event: rolling.Opposed, view: RenderContext) -> Message:
    winner, loser = view.name(event.winner), view.name(event.loser)
    text = f"{winner} and {loser} are **evenly matched**." if event.tied else f"{winner} **beats** {loser}."
    return Message(text, card=Card(weight=1))


@case_of(render_event)
def show_test_called(event: actions.TestCalled, view: RenderContext) -> Message:
    stat, _, reason = view.words.partition("\n")
    otherwise = "it is rolled for you" if event.default == rolling.ROLL.key else "you fail"
    text = lines(
        f"**{_test(stat, event.modifier)}** for {view.names(event.characters)}{ending(reason)}",
        view.ping_players_of(event.characters),
        small(f"With no answer by {when(event.by)}, {otherwise}."),
    )
    return Message(text, [Button("Roll", actions.AnswerTest(event.call), Style.MAIN)])


@case_of(render_reply)
def reply_to_call_test(action: actions.CallTest, ctx: CampaignContext) -> Message | None:
    return Message(small("They are told in private, and nothing is posted.")) if action.secret else None


@case_of(render_question)
def ask_called_test(question: rolling.CalledTest, view: RenderContext) -> str:
    call = view.ctx.find(Call, question.call) or Call(0, "", "")
    test = ("secret " if question.secret else "") + _test(escape(call.stat), call.modifier)
    return f"{view.name(question.sheet)} is called to the {test}{ending(escape(call.reason))}"
