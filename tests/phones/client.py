"""A phone with no browser, which speaks HTTP to the page's server on loopback."""

import asyncio
import json
import re
from urllib.parse import urlsplit


class Phone:
    def __init__(self, link):
        self.link, self.cookie, self.views = urlsplit(link), "", []
        self._stream = self._reading = None

    async def _open(self, path, body=None, **headers):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.link.port, limit=2**20)
        usual = {"Host": self.link.netloc, "Cookie": self.cookie}
        if body is not None:
            usual |= {"Origin": f"http://{self.link.netloc}", "Content-Length": len(body)}
        path = path if path.startswith("/") else self.link.path + path
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.0"]
        lines += [f"{name}: {value}" for name, value in (usual | headers).items() if value]
        writer.write("\r\n".join([*lines, "", ""]).encode() + (body or b""))
        return (await reader.readuntil(b"\r\n\r\n")).decode(), reader, writer

    async def request(self, path, body=None, **headers):
        """Returns the status and the text, and keeps the headers in `head`."""
        self.head, reader, writer = await self._open(path, body, **headers)
        text = (await reader.read()).decode()
        writer.close()
        return int(self.head.split()[1]), text

    async def send(self, does, **fields):
        return await self.request("send", json.dumps({"does": does, **fields}).encode())

    async def moves(self):
        return json.loads((await self.request("moves"))[1])

    async def connect(self):
        head, reader, self._stream = await self._open("events")
        self.cookie = re.search(r"set-cookie: ([^;]+)", head)[1]
        self.views.clear()
        self._reading = asyncio.create_task(self._read(reader))
        await self.until(lambda view: view)
        return self

    async def _read(self, reader):
        async for line in reader:
            if line.startswith(b"data: "):
                self.heard(line[6:])

    def heard(self, data):
        self.views.append(json.loads(data))

    def stall(self):
        self._stream.transport.pause_reading()

    def close(self):
        if self._stream:
            self._reading.cancel()
            self._stream.close()

    async def until(self, wanted):
        """Returns what `wanted` makes of the view, once that is something."""
        async with asyncio.timeout(20):
            while not (self.views and (found := wanted(self.views[-1]))):
                await asyncio.sleep(0.01)
        return found

    async def asked(self, title):
        def ask(view):
            return (found := view["you"]["ask"]) and found["title"] == title and found

        return await self.until(ask)

    async def answer(self, title, text):
        return await self.send("reply", id=(await self.asked(title))["id"], text=text)
