"""An HTTP and SOCKS5 proxy that leads every made-up host to the same port on loopback."""

import asyncio
import re
from contextlib import suppress


class ProxyServer:
    async def __aenter__(self):
        self.hosts = []
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _serve(self, reader, writer):
        with suppress(OSError, EOFError):
            first = await reader.readexactly(1)
            host, port, held = await (self._socks if first == b"\x05" else self._http)(first, reader, writer)
            self.hosts.append(host)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            far_writer.write(held)
            await asyncio.gather(_relay(reader, far_writer), _relay(far_reader, writer))

    async def _socks(self, first, reader, writer):
        await reader.readexactly((await reader.readexactly(1))[0])
        writer.write(b"\x05\x00")
        *_, length = await reader.readexactly(5)
        host = (await reader.readexactly(length)).decode()
        port = int.from_bytes(await reader.readexactly(2), "big")
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        return host, port, b""

    async def _http(self, first, reader, writer):
        head = first + await reader.readuntil(b"\r\n\r\n")
        host, port = re.match(rb"\w+ (?:\w+://)?([^:]+):(\d+)", head).groups()
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            head = b""
        return host.decode(), int(port), head


async def _relay(reader, writer):
    try:
        while chunk := await reader.read(65536):
            writer.write(chunk)
    finally:
        writer.close()
