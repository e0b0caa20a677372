"""A story from an empty server to its chronicle."""

from rules.play import DAY, HOUR

PARTY = {"Mara": ("Vex", "Gang Leader"), "Theo": ("Nix", "Ganger"), "Ines": ("Moth", "Enforcer")}
PARTY |= {"Omar": ("Tick", "Heavy")}


async def gather(stage, gm):
    await gm.run("quickstart story", name="Sump City")
    seats = [stage.seat(name) for name in PARTY]
    for seat, (name, role) in zip(seats, PARTY.values(), strict=True):
        await seat.press("Join")
        await seat.pick("Your class", role)
        await seat.fill(name=name)
    for seat, item in ((seats[0], "Lasgun"), (seats[1], "Stub gun"), (seats[3], "Shotgun")):
        await seat.run("character buy", item=item)
    return seats


async def open_scene(gm, name, words):
    await gm.run("scene", name=name)
    gm.stage.here = gm.stage.thread(name)
    await gm.run("narrate", words=words)


async def the_bar(stage, gm, rig, mara, theo, ines, omar):
    await open_scene(gm, "The Drowned Rat", "The bar smells of *wet rust*. A guilder waits in the corner.")
    await mara.run("say", words="We hear you have work. I count the exits: [[d6]].")
    await theo.actor.send(stage.here, "Nix keeps an eye on the door.")
    await ines.run("say", words="Moth says nothing, and pays for the drinks.")
    await omar.run("say", words="What does it *pay*?")
    assert not (await gm.run("whisper", to="Moth", words="The guilder knows your precinct.")).public
    await ines.run("todo")
    assert "knows your precinct" in (await ines.press("1 · Read")).private
    await gm.run("narrate", words="Two hundred, if the pump house is clear by morning.")


async def the_gantry(stage, gm, rig, mara, theo, ines, omar):
    await open_scene(gm, "The gantry", "Halfway over, the gantry lets go of the wall.")
    rig(Initiative=(2, 3, 1, 6))
    called = await gm.run("test", stat="Initiative", call="all", reason="jump for it", hours=12)
    for seat in (mara, theo, ines):
        assert "**passes**" in (await seat.press("Roll", on=called)).public
    await stage.wait(9 * HOUR)
    assert "Tick **fails**" in (await stage.wait(3 * HOUR)).public
    assert omar.mention in (await stage.wait(12 * HOUR)).public
    assert "Still no word from Tick" in (await stage.wait(12 * HOUR)).public
    await gm.press("Move on")
    await ines.run("say", words="Moth dives after Tick, and her coat tears open on **black carapace**.")
    assert "Enforcer" not in (await mara.run("character show", fighter="Moth")).private
    await ines.run("character show")
    assert "an Enforcer" in (await ines.press("Blow the cover")).public


async def the_pump_house(stage, gm, rig, mara, theo, ines, omar):
    await gm.run("gm npc", name="Grub", unseen=True, **{"class": "Ganger"})
    await gm.run("gm edit", who="Grub", fact="Add item", value="Shotgun")
    await open_scene(gm, "The pump house", "Someone has been living here. He is still in.")
    scene = stage.here
    await gm.pick("Bring on", "Grub")
    rig(Initiative=(1, 4, 6))
    await gm.run("battle start", fighters="Nix, Moth, Grub", name="Among the pumps")
    stage.here = stage.thread("Among the pumps")
    rig(Hit=(6, 5), Wound=(6, 6), Injury=(6, 6), Ammo=6, Serious_injury=(1, 1, 4, 4))
    assert "takes Nix **Out**" in (await gm.run("shoot", target="Nix")).public
    assert "takes Grub **Out**" in (await ines.run("shoot", target="Grub")).public
    await stage.wait(2 * DAY)
    assert "story ends here" in (await gm.press("Dies")).public
    await theo.press("Write the epitaph")
    await theo.fill(words="She always watched the door.")
    stage.here = scene
    await gm.run("gm edit", who="Vex", fact="Add item", value="Shotgun", reason="taken from Grub")
    assert "Guilder's ledger" in (await mara.run("notes", item="Guilder's ledger")).text
    await mara.run("say", words="We split it three ways. Then we talk about that *badge*.")
    await gm.run("scene")
    await gm.press("Close")


async def test_three_scenes_with_four_players(stage, gm, rig):
    seats = await gather(stage, gm)
    for scene in (the_bar, the_gantry, the_pump_house):
        await scene(stage, gm, rig, *seats)

    [file] = (await seats[0].run("chronicle")).messages[-1].attachments
    page = stage.env.backend.cdn.get(file["url"]).decode()
    story = ["The Drowned Rat", "wet rust", "The gantry", "jump for it", "cover is blown", "The pump house"]
    places = [page.rindex(each) for each in (*story, "She always watched the door", "badge")]
    assert places == sorted(places)
    assert not [each for each in ("precinct", "no word from", str(seats[0].actor.id)) if each in page]
