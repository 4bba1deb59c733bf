"""What the loopback servers share."""

from aiohttp import web


class Server:
    async def handle(self, request):
        raise NotImplementedError

    async def __aenter__(self):
        app = web.Application(client_max_size=60_000_000)
        app.router.add_route("*", "/{path:.*}", self.handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
