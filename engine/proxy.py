"""The operator's proxy, in the form that each client library takes."""

import asyncio
import base64
import ipaddress
import secrets
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

SCHEMES = ("http", "https", "socks", "socks5", "socks5h")
CHUNK = 65_536


class Proxy(NamedTuple):
    """A proxy for every outside service. With no `url` there is none."""

    url: str = ""
    # Hosts that go direct, as in NO_PROXY.
    exceptions: str = ""

    def to(self, address: str) -> str | None:
        """The proxy's URL, if that address is to be reached through it."""
        if not self.url or self._is_direct(address):
            return None
        scheme, _, rest = self.url.partition("://")
        return f"socks5://{rest}" if scheme.startswith("socks") else self.url

    def _is_direct(self, address: str) -> bool:
        host = urlsplit(address).hostname or ""
        with suppress(ValueError):
            if ipaddress.ip_address(host).is_loopback:
                return True
        from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

        return host == "localhost" or bool(proxy_bypass_environment(host, {"no": self.exceptions}))

    def for_httpx(self, address: str) -> dict[str, Any]:
        """Left to trust the environment, httpx would send even a loopback address to a proxy that is named there."""
        return {"proxy": self.to(address), "trust_env": not self._is_direct(address)}

    def for_aiohttp(self, address: str) -> dict[str, Any]:
        url = self.to(address)
        if url and url.startswith("socks"):
            from aiohttp_socks import ProxyConnector

            return {"connector": ProxyConnector.from_url(url, rdns=True)}
        return {"proxy": url}


NO_PROXY = Proxy()


class HttpProxy(NamedTuple):
    """A proxy that takes CONNECT requests."""

    host: str
    port: int
    user: str | None
    password: str | None

    @classmethod
    def at(cls, url: str) -> "HttpProxy":
        parts = urlsplit(url)
        user = parts.username and unquote(parts.username)
        return cls(parts.hostname or "", parts.port or 80, user, parts.password and unquote(parts.password))


class SocksBridge:
    """An HTTP proxy on loopback that leads to a SOCKS one, for Azure's SDK. Only this process knows its password."""

    def __init__(self, socks_url: str) -> None:
        self._socks_url = socks_url
        self._password = secrets.token_hex(16)
        self._server: asyncio.Server | None = None

    async def address(self) -> HttpProxy:
        if self._server is None:
            self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return HttpProxy("127.0.0.1", self._server.sockets[0].getsockname()[1], "yidian", self._password)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from python_socks import ProxyError, ProxyTimeoutError
        from python_socks.async_.asyncio import Proxy as Socks

        with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError, ProxyError, ProxyTimeoutError):
            head = await reader.readuntil(b"\r\n\r\n")
            if base64.b64encode(f"yidian:{self._password}".encode()) in head:
                host, _, port = head.split()[1].decode().rpartition(":")
                tunnel = await Socks.from_url(self._socks_url, rdns=True).connect(host, int(port))
                far_reader, far_writer = await asyncio.open_connection(sock=tunnel)
                writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                await asyncio.gather(_relay(reader, far_writer), _relay(far_reader, writer))
        writer.close()


async def _relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while chunk := await reader.read(CHUNK):
            writer.write(chunk)
            await writer.drain()
    finally:
        writer.close()
