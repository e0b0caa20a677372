from discord.app_commands import AppCommandContext, AppInstallationType, Group

from bot.app import load_features
from bot.ui.rendering import render_event, render_question
from rules.choices import Question
from rules.play import Event
from rules.tagged import Tagged

TOP_LEVEL = load_features()


def kinds(family):
    ours = (kind for kind in Tagged.known.values() if kind.__module__.startswith(("bot.", "rules.")))
    return [kind for kind in ours if issubclass(kind, family) and not kind.__subclasses__()]


def commands():
    return [leaf for top in TOP_LEVEL for leaf in (top.walk_commands() if isinstance(top, Group) else [top])]


def test_every_event_has_a_view():
    assert [
        kind for kind in kinds(Event) if render_event.dispatch(kind) is render_event.dispatch(Event)
    ] == []


def test_every_question_has_a_view():
    assert [
        kind
        for kind in kinds(Question)
        if render_question.dispatch(kind) is render_question.dispatch(Question)
    ] == []


def test_every_command_and_option_has_a_description_that_fits():
    described = {
        f"{command.qualified_name} {part.name}": part.description
        for command in commands()
        for part in (command, *getattr(command, "parameters", ()))
    }
    assert [name for name, text in described.items() if "…" in text or len(text) > 100] == []


def test_no_command_is_larger_than_discord_allows():
    def size(part):
        texts = (str(part.get(key, "")) for key in ("name", "description", "value"))
        return sum(map(len, texts)) + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))

    tree = type(
        "Tree", (), {"allowed_contexts": AppCommandContext(), "allowed_installs": AppInstallationType()}
    )
    assert [top.name for top in TOP_LEVEL if size(top.to_dict(tree)) > 8000] == []
