"""Webhook mode. Telegram gets its 200 only once the update is in the inbox, so this is as durable as polling."""

import asyncio
import hmac
import sqlite3
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web
from telegram import Update
from telegram.error import TelegramError

from bot.channels.telegram.channel import Telegram
from bot.channels.telegram.wire import ALLOWED_UPDATES, readable
from engine.errors import BackendFailed


class Webhook(NamedTuple):
    """Where Telegram sends updates, and where the bot listens for them."""

    url: str
    secret: str
    host: str
    port: int


async def serve(channel: Telegram, webhook: Webhook) -> None:
    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), webhook.secret.encode()):
            return web.Response(status=403)
        try:
            await channel.receive([Update.de_json(readable(await request.json()), channel.bot)])
        except sqlite3.Error:
            return web.Response(status=503)
        except (ValueError, TypeError, KeyError, AttributeError):
            return web.Response(status=400)
        return web.Response()

    app = web.Application()
    app.router.add_post(urlsplit(webhook.url).path or "/", receive)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, webhook.host, webhook.port).start()
        # With one connection, Telegram sends updates in order.
        await channel.bot.set_webhook(
            webhook.url, max_connections=1, allowed_updates=ALLOWED_UPDATES, secret_token=webhook.secret
        )
        await asyncio.Event().wait()
    except OSError as error:
        raise BackendFailed(
            f"Cannot listen on {webhook.host}:{webhook.port}: {error.strerror}. Check YIDIAN_WEBHOOK_PORT."
        ) from None
    except TelegramError as error:
        raise BackendFailed(f"Telegram refused the webhook ({error.message}). Check YIDIAN_WEBHOOK_URL.") from None
    finally:
        await runner.cleanup()
