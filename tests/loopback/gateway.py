"""The websocket, which serves one bot at a time."""

import itertools

from aiohttp import web

from tests.loopback.guild import EVERYONE, GUILD, MANAGE_THREADS, NOW

HEARTBEAT, IDENTIFY, RESUME = 1, 2, 6


class Gateway:
    def __init__(self, guild):
        self.url, self.identifies = None, 0
        self.session_limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self._guild, self._socket, self._sequence = guild, None, itertools.count(1)

    @property
    def connected(self):
        return self._socket is not None

    async def dispatch(self, event, data):
        if self.connected:
            await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                op = frame.json()["op"]
                if op == HEARTBEAT:
                    await socket.send_json({"op": 11})
                elif op in (IDENTIFY, RESUME):
                    self._socket = socket
                    await (self._welcome() if op == IDENTIFY else self.dispatch("RESUMED", {}))
        finally:
            if self._socket is socket:
                self._socket = None
        return socket

    async def disconnect(self, code):
        await self._socket.close(code=code)

    async def _welcome(self):
        self.identifies += 1
        ready = {"user": self._guild.me, "session_id": "session", "resume_gateway_url": self.url}
        await self.dispatch("READY", ready | {"guilds": [{"id": GUILD, "unavailable": True}]})
        guild = {"id": GUILD, "name": "Loopback", "unavailable": False, "member_count": 1}
        guild["roles"] = [{"id": GUILD, "name": "@everyone", "permissions": str(EVERYONE | MANAGE_THREADS)}]
        guild["members"] = [{"user": self._guild.me, "roles": [], "joined_at": NOW, "flags": 0}]
        channels = self._guild.channels.values()
        guild["channels"] = [each for each in channels if "thread_metadata" not in each]
        guild["threads"] = [each for each in channels if "thread_metadata" in each]
        await self.dispatch("GUILD_CREATE", guild)
