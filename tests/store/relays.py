"""What can stand between the bot and its Postgres, on loopback."""

import asyncio
from contextlib import suppress

READY = b"Z\0\0\0\5I"


class Relay:
    """A proxy that can start to swallow the traffic of its open connections, while new ones still work."""

    def __init__(self, url):
        self._target, self._writers, self._silent = url, [], set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        host, port = self._server.sockets[0].getsockname()
        self.url = self._target.set(host=host, port=port, query={"dsn": "postgresql://?sslmode=disable"})
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def swallow(self):
        self._silent = set(self._writers)

    async def _upstream(self):
        query = self._target.query
        reader, writer = await asyncio.open_unix_connection(f"{query['host']}/.s.PGSQL.{query['port']}")
        self._writers.append(writer)
        return reader, writer

    async def _accept(self, reader, writer):
        self._writers.append(writer)
        answers, questions = await self._upstream()
        await asyncio.gather(self._pass(reader, questions), self._pass(answers, writer))

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer not in self._silent:
                    writer.write(data)
        if writer not in self._silent:
            writer.close()


class TransactionPooler(Relay):
    """Lends its one server connection to whichever client spoke last."""

    _greeting = None

    async def _accept(self, reader, writer):
        self._writers.append(writer)
        startup = await reader.read(2**16)
        if self._greeting is None:
            answers, self._questions = await self._upstream()
            self._questions.write(startup)
            self._greeting = await answers.readuntil(READY)
            self._answering = asyncio.create_task(self._answer(answers))
        writer.write(self._greeting)
        with suppress(OSError):
            while (data := await reader.read(2**16)) and not data.startswith(b"X"):
                self._client = writer
                self._questions.write(data)
        writer.close()

    async def _answer(self, answers):
        while data := await answers.read(2**16):
            self._client.write(data)
