"""What Discord's apps send back: a suggestion's label for its value, and a form as they first saw it."""

import pytest


async def labels(seat, command, option, typed="", **filled):
    found = await seat.actor.autocomplete(seat.stage.here, command, option, typed, **filled)
    return [choice["name"] for choice in found]


@pytest.mark.parametrize("name", ["Nix", "Nix · the Knife"])
async def test_a_targets_label_means_the_target(face_off, gm, mara, name):
    if name != "Nix":
        await gm.run("gm edit", who="Nix", fact="name", value=name)
    (label,) = await labels(mara, "shoot", "target", "Nix")
    assert label.startswith(f"{name} · ")
    seen = await mara.run("shoot", target=label)
    assert name in seen.public
    assert "no fighter" not in seen.private


async def test_a_squares_label_means_the_square(ready, stage, gm):
    await gm.run("battle start", name="The vats", field="random", fighters="Vesna, Nix")
    stage.here = stage.thread("The vats")
    label = (await labels(gm, "field place", "square", "C"))[0]
    square, _ = label.split(" · ")
    assert square in (await gm.run("field place", fighter="Vesna", square=label)).public


async def test_a_topics_label_means_the_topic(mara):
    offered = await labels(mara, "rules", "topic", "las")
    assert "Lasgun · Weapon" in offered
    for label in offered:
        assert (await mara.run("rules", topic=label)).private.startswith(f"### {label.split(' · ')[0]}\n")


async def test_a_forms_id_changes_with_its_contents_and_only_then(face_off, theo):
    async def opened():
        await theo.run("plan")
        await theo.press("Write plans")
        return theo.result.modal["custom_id"]

    first = await opened()
    assert await opened() == first
    await theo.fill(orders="Nix: hide")
    assert await opened() != first
