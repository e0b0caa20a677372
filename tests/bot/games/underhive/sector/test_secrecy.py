"""Play the same turn twice with different secrets. Everything that a rival can ask for must be the same."""

import re

import pytest

from tests.bot.games.underhive.sector.table import advance, picture, set_up

# Where Vex is ordered, what she first thought of doing, and the D66 for the hex.
SECRETS = [("scout", "D4", (6, 2), "a quiet word"), ("maglev", "I2", (1, 1), "another thing")]


async def pry(stage, spy):
    """Return every reply, list and picture that the spy can get with no post to say that she looked."""
    commands = [
        ("orders", {}),
        ("orders", {"gang": "Roses"}),
        ("orders", {"gang": "Roses", "task": "stay"}),
        ("orders", {"fighters": "Vex", "task": "stay"}),
        ("orders", {"fighters": "Grub", "task": "assault", "hex": "E5"}),
        ("orders", {"fighters": "Grub", "task": "scout", "hex": "E3"}),
        ("gang show", {"gang": "Roses"}),
        ("character show", {"fighter": "Vex"}),
        ("ask", {"gang": "Roses"}),
        ("trade", {"gang": "Roses"}),
        ("away", {"gang": "Roses", "back": True}),
        ("downtime", {"errand": "work", "fighter": "Vex", "territory": "Workshop"}),
        ("confront", {}),
        ("log", {}),
        ("map", {}),
        ("map", {"hex": "E3"}),
        ("map", {"hex": "E3", "view": "public"}),
    ]
    found = []
    for command, options in commands:
        seen = await spy.run(command, **options)
        assert not seen.public, command
        files = [each.get("description") for message in seen.messages for each in message.attachments]
        found += [plain(seen.text), seen.labels, files, *([picture(stage, seen)] if files else ())]
    await spy.run("orders")
    for command, option, filled in [
        ("orders", "hex", {"gang": "Roses"}),
        ("orders", "hex", {"task": "scout"}),
        ("orders", "hex", {"task": "assault"}),
        ("map", "hex", {}),
        ("downtime", "territory", {"fighter": "Vex"}),
    ]:
        found += [await spy.suggestions(command, option, typed, **filled) for typed in ("", "E3")]
    return found


def plain(text):
    """Drop what differs between any two runs: times, ids and the hashes of dice secrets."""
    return re.sub(r"<[t#]:?\d+[^>]*>|[0-9a-f]{16,}", "", text)


async def play(stage, rig, gm, mara, spy, channel, secret):
    task, spot, d66, question = secret
    stage.here = channel
    stage.channel = channel
    await gm.run("campaign create", name="Dust Falls")
    rig(XP=[1] * 4)
    await set_up(stage, rig, gm, [mara, spy])
    stage.look("Set up")
    said = [await mara.run("orders", task=task, fighters="Vex", hex=spot, note=question)]
    assert spot in said[0].private
    said.append(await mara.run("ask", question=question))
    sealed = await pry(stage, spy)
    await mara.run("orders", task="scout", fighters="Vex", hex="E3", note="on second thoughts")
    await spy.run("orders", task="stay")
    rig(Territory=d66)
    closing = await gm.run("gm advance", now=True)
    public = plain("".join(each.public for each in (*said, closing)) + await advance(gm))
    scouted = await pry(stage, spy)
    await gm.run("campaign rename", name=channel.name)
    return sealed, public, closing.private if spy is gm else "", scouted


@pytest.mark.parametrize("who", ["a rival", "a GM who plays"])
async def test_nobody_can_quietly_learn_orders_or_scouting(stage, rig, gm, mara, theo, who):
    spy = theo if who == "a rival" else gm
    first, second = [
        await play(stage, rig, gm, mara, spy, stage.guild.create_text_channel(f"table-{at}"), secret)
        for at, secret in enumerate(SECRETS)
    ]
    for one, other in zip(first, second, strict=True):
        assert one == other
    assert "Chem Pit" in (await mara.run("map", hex="E3")).private


async def test_a_gm_who_plays_is_seen_to_look(campaign, stage, rig, gm, mara):
    await set_up(stage, rig, gm, [mara, gm])
    await mara.run("ask", question="Is it safe?")
    everything = await gm.run("map", view="gm")
    assert "looks at the secrets of **the whole map**" in everything.public
    assert picture(stage, everything) != picture(stage, await gm.run("map"))
    questions = await gm.run("sector questions")
    assert "looks at the secrets of **Roses**" in questions.public
    assert "Is it safe?" in questions.private
    assert "Only a GM" in (await mara.run("map", view="gm")).private


async def test_a_gm_who_plays_cannot_read_a_rivals_credits_from_a_refusal(sector, gm):
    await gm.run("gang create", name="Wardens")
    seen = await gm.run("gm edit", who="Roses", fact="Credits", value="-1000000")
    assert "rules on **Roses**" in seen.public
    assert seen.private.replace("\\", "") == "In secret, for **Roses**. Credits: -1000000"
