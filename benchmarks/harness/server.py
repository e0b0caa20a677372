"""The loopback Discord, with what only the benchmarks need: forms, files, and the time of the last call."""

import time

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.loopback import Discord

SUBMIT, FORM = 5, 9


class Server(Discord):
    def __init__(self):
        super().__init__()
        self.last_call, self.last_upload = 0.0, None
        self.api.intercept = self._note_call
        self._files, self._cdn = {}, RawTestServer(self._serve_file, host="127.0.0.1")

    async def __aenter__(self):
        await self._cdn.start_server()
        return await super().__aenter__()

    async def __aexit__(self, *_):
        await self._cdn.close()
        await super().__aexit__()

    @property
    def last_reply(self):
        return next(reversed(self.replies.values()))

    def attach(self, filename, data):
        """Return the value of an option that takes a file."""
        self._files[filename], url = data, str(self._cdn.make_url(f"/{filename}"))
        return {"id": self.new_id(), "filename": filename, "size": len(data), "url": url, "proxy_url": url}

    async def submit(self, user, form, **values):
        """Fill in the form that a reply opened."""
        boxes = [{"type": 4, "custom_id": name, "value": value} for name, value in values.items()]
        data = {
            "custom_id": form.data["custom_id"],
            "components": [{"type": 18, "component": it} for it in boxes],
        }
        return await self._interact(SUBMIT, user, form.channel, data, form.message)

    def _invocation(self, command, values, focused=None):
        files = {name: value for name, value in values.items() if isinstance(value, dict) and "url" in value}
        data = super()._invocation(command, values | {name: it["id"] for name, it in files.items()}, focused)
        data["resolved"] |= {"attachments": {it["id"]: it for it in files.values()}} if files else {}
        return data

    async def _serve_file(self, request):
        return web.Response(body=self._files[request.path[1:]])

    async def _note_call(self, request, answer):
        response = await answer(request)
        self.last_call = time.monotonic()
        if request.content_type == "multipart/form-data":
            file = (await request.post())["files[0]"]
            self.last_upload = file.filename, file.file.read()
        return response
