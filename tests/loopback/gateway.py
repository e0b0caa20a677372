"""The websockets: one for each shard, whose missed events are replayed when it resumes."""

import itertools
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.loopback.guild import GUILD

HEARTBEAT, IDENTIFY, RESUME = 1, 2, 6


class Gateway:
    def __init__(self, guild):
        self.url, self.identifies, self.shard_count, self.sockets = None, 0, 1, {}
        self.session_limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self._guild, self._sequence, self._recent = guild, itertools.count(1), deque(maxlen=200)

    @property
    def connected(self):
        return bool(self.sockets)

    def shard_of(self, guild):
        return (int(guild) >> 22) % self.shard_count

    def listening(self, shard):
        """Two processes that claim the same shard both hear its events."""
        return [socket for socket, its in self.sockets.items() if its == shard]

    def _frame(self, event, data):
        return {"op": 0, "t": event, "s": next(self._sequence), "d": data}

    async def dispatch(self, event, data):
        shard, frame = self.shard_of(data.get("guild_id", GUILD)), self._frame(event, data)
        self._recent.append((shard, frame))
        for socket in self.listening(shard):
            with suppress(ConnectionError):
                await socket.send_json(frame)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == HEARTBEAT:
                    await socket.send_json({"op": 11})
                elif op == IDENTIFY:
                    await self._welcome(socket, *data.get("shard", (0, 1)))
                elif op == RESUME:
                    await self._resume(socket, int(data["session_id"]), data["seq"])
        except ConnectionError:
            pass
        finally:
            self.sockets.pop(socket, None)
        return socket

    async def disconnect(self, code, shard=0):
        for socket in self.listening(shard):
            del self.sockets[socket]
            await socket.close(code=code)

    async def _resume(self, socket, shard, seen):
        self.sockets[socket] = shard
        for frame in [frame for to, frame in self._recent if to == shard and frame["s"] > seen]:
            await socket.send_json(frame)
        await socket.send_json(self._frame("RESUMED", {}))

    async def _welcome(self, socket, shard, count):
        self.identifies += 1
        self.sockets[socket], self.shard_count = shard, count
        guilds = [id for id in self._guild.guilds if self.shard_of(id) == shard]
        ready = {"user": self._guild.me, "session_id": str(shard), "resume_gateway_url": self.url}
        ready |= {"shard": [shard, count], "guilds": [{"id": id, "unavailable": True} for id in guilds]}
        await socket.send_json(self._frame("READY", ready))
        for id in guilds:
            await socket.send_json(self._frame("GUILD_CREATE", self._guild.describe(id)))
