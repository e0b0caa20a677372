"""Set up a map campaign through Discord, and look at what comes back."""

GANGS = [("Roses", "C3", ["Vex", "Nix"]), ("Dogs", "F6", ["Grub", "Skiv"]), ("Rats", "B8", ["Moll", "Tick"])]


async def set_up(stage, rig, gm, seats):
    """Set each seat up with a gang of two Gangers, with Slag around its settlement, and open turn 1."""
    await gm.run("sector create")
    rig(Order=(6, 5, 4)[: len(seats)], Territory=(2, 1) * 5 * len(seats), Hex=[1] * 6 * len(seats))
    for seat, (gang, _, gangers) in zip(seats, GANGS, strict=False):
        await seat.run("gang create", name=gang, hired=True)
        for name in gangers:
            await seat.run("gang hire", rank="Ganger", name=name)
    await gm.press("Roll for stations")
    for seat, (_, station, _) in zip(seats, GANGS, strict=False):
        await seat.press(station)
    await gm.run("gm advance")
    stage.here = stage.thread("Turn 1")


async def advance(gm, phases=1):
    """Return all the public text of closing some phases."""
    return "\n".join([(await gm.run("gm advance", now=True)).public for _ in range(phases)])


async def report(seat, **boxes):
    await seat.run("confront")
    await seat.press("Report a tabletop")
    await seat.press("Roses won")
    return await seat.fill(**boxes)


def attachment(seen):
    (found,) = [each for message in seen.messages for each in message.attachments]
    return found


def picture(stage, seen):
    return stage.env.backend.cdn.get(attachment(seen)["url"])


def choices(seen, prompt):
    """Return the labels in a select."""
    controls = (each for message in seen.messages for row in message.components for each in row["components"])
    return [
        option["label"]
        for each in controls
        if each.get("placeholder") == prompt
        for option in each["options"]
    ]
