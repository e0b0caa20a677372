"""The demo's first chapters: two characters, a scene, and the freeform battle that it leads to."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.demo.simulator import Output, SimulatedServer, SimulatedUser, text_of
from rules.value import Value


class Demo(Value):
    """The demo's server and users. `skipped` has the ids of messages that are not to be printed."""

    server: SimulatedServer
    gm: SimulatedUser
    mara: SimulatedUser
    theo: SimulatedUser
    skipped: set[int]

    def quote(self, seen: Output, words: str) -> None:
        """Show only the posts of a summarised step that have these words."""
        posts = [each for each in seen.messages if words in text_of(each)]
        self.skipped.difference_update(each.id for each in posts)
        self.server.steps[-1] = (self.server.steps[-1][0], Output(posts))

    @contextmanager
    def summarised(self, words: str) -> Iterator[None]:
        """Play some steps in full, and show one sentence in place of their posts."""
        first, earlier = len(self.server.steps), {each.id for each in self.server.messages()}
        yield
        self.skipped.update({each.id for each in self.server.messages()} - earlier)
        del self.server.steps[first:]
        self.server.steps.append((words, Output([])))


async def set_up(server: SimulatedServer) -> Demo:
    """Create the campaign, with a gang and a character each for Mara and Theo."""
    demo = Demo(server, server.seat("GM", moderator=True), server.seat("Mara"), server.seat("Theo"), set())
    with demo.summarised("A story. Mara plays Vex of the Iron Roses, and Theo Grub of the Sump Dogs."):
        await demo.gm.run("campaign create", name="Dust Falls")
        await demo.mara.run("gang create", name="Iron Roses", house="Esher")
        await demo.theo.run("gang create", name="Sump Dogs", house="Goliath")
        await _create(demo.mara, "Vex", "Lasgun")
        await _create(demo.theo, "Grub", "Autogun")
    return demo


async def _create(player: SimulatedUser, name: str, gun: str) -> None:
    await player.run("character create", **{"name": name, "class": "Ganger"})
    await player.pick("Buy a weapon", gun)
    await player.press("Finish")


async def scene(demo: Demo) -> None:
    server, gm, mara, theo = demo.server, demo.gm, demo.mara, demo.theo
    with demo.summarised("The GM opens a scene, which keeps track of who has posted."):
        await gm.run("scene", name="The pump house")
    server.here = server.thread("The pump house")
    await gm.run("narrate", words="The pumps have stopped. The hatch is **warm**.")
    await mara.run("say", words="I put an ear to it, and count [[2d6+1]] heartbeats. Who's there?")
    await gm.run("whisper", to="Grub", words="That voice owes you forty credits.")
    await theo.run("say", words="Your creditor.")
    await gm.run("test", stat="Initiative", call="Vex", reason="the hatch flies open")
    await mara.press("Roll")
    server.here = server.channel


async def skirmish(demo: Demo) -> None:
    """Play a freeform battle in which whoever is pinged attacks, for three turns or until someone falls."""
    server = demo.server
    with demo.summarised("The GM starts a battle, in which one command settles each shot."):
        seen = await demo.gm.run("battle start", name="Ambush at the pumps")
    server.here = server.thread("Ambush")
    for _ in range(3):
        if "Take turn" not in seen.labels or "**Down**" in seen.public:
            break
        vex_is_up = "with Vex" in seen.public.rpartition("Next:")[2]
        player, target = (demo.mara, "Grub") if vex_is_up else (demo.theo, "Vex")
        seen = await player.run("shoot", target=target, range=10, cover="partial")
        if not seen.public:
            seen = await player.run("melee", target=target)
    if "Take turn" in seen.labels:
        await demo.gm.run("battle end")
    server.here = server.channel
