import pytest


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("shoot", {"target": "Nix", "range": 10}),
        ("battle pass", {}),
        ("battle hide", {"cover": "heavy"}),
        ("battle overwatch", {}),
        ("battle flee", {}),
    ],
)
async def test_a_line_of_speech_leads_the_post_of_a_fighters_action(face_off, mara, command, options):
    seen = await mara.run(command, say="Not today.", **options)
    assert "**Vesna**\nNot today." in seen.public
    assert "Vesna" in seen.public.partition("Not today.")[2]


async def test_nothing_is_said_when_the_action_is_refused(face_off, theo):
    assert not (await theo.run("battle pass", say="Not today.")).public
