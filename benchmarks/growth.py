"""Whether any way in costs more than in proportion to the text that it is given. See docs/benchmarks.md."""

import argparse
import asyncio
import io
import tempfile
import time
import zipfile
from pathlib import Path

from tests.support.chat import make_app
from tests.support.states import seated

FILLERS = [
    " ",
    "\n ",
    "a",
    "a ",
    "1",
    "我",
    "我，",
    "(",
    "[",
    "<",
    '"',
    "*a",
    ". ",
    "-",
    "on ",
    "&",
    "ni3",
    "我a(",
    "_",
]
STATES = ["idle", "meaning", "drill", "lesson", "asked for days"]
COMMANDS = ["/word", "/add", "/read", "/write", "/words", "/goal", "/assign", "/assign all text", "/assign all words"]
TIMES_LONGER = 4
# Work in proportion takes four times as long on the longer text, and quadratic work sixteen times.
SUSPECT_GROWTH = 8
SUSPECT_SECONDS = 0.25


def epub(body):
    package = '<package><item id="a" href="a.html"/><itemref idref="a"/></package>'
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>')
        book.writestr("a.opf", package)
        book.writestr("a.html", f"<p>你好{body}再见</p>")
    return buffer.getvalue()


FILES = {
    "list": lambda body: f"你好 hello{body}x\n苹果 {body}苹 apple\n".encode(),
    "table": lambda body: f"word\tmeaning\n你好\ta{body}好\n苹果{body}x\tapple\n".encode(),
    "text": lambda body: f"你好{body}再见".encode(),
    "WebVTT": lambda body: f"WEBVTT\n\nNOTE {body}x\n\n00:01.000 --> 00:02.000\n你好{body}再见\n".encode(),
    "SubRip": lambda body: f"1\n00:00:01,000 --> 00:00:02,000\n你好{body}再见\n".encode(),
    "EPUB": epub,
}


async def seconds_for(app, way, body):
    chat = await seated(app, way if way in STATES else "idle")
    app.tutor.services.admins = frozenset([chat.name])
    line = {"text": f"{way if way in COMMANDS else ''} a{body}好!x"}
    if way in FILES:
        path = app.data_dir / "file"
        path.write_bytes(FILES[way](body))
        line = {"file": path, "caption": "" if way in ("list", "table") else "/read"}
    began = time.perf_counter()
    await chat.send(**line)
    return time.perf_counter() - began


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=16_000, help="of the longer text")
    length = parser.parse_args().length
    slowest = (0, "", "")
    with tempfile.TemporaryDirectory() as scratch:
        app = make_app(Path(scratch))
        for way in (*STATES, *COMMANDS, *FILES):
            await seconds_for(app, way, "你好")
            for filler in FILLERS:
                body = filler * (length // len(filler))
                long = await seconds_for(app, way, body)
                slowest = max(slowest, (long, way, filler))
                if long > SUSPECT_SECONDS:
                    short = await seconds_for(app, way, body[: len(body) // TIMES_LONGER])
                    if long > SUSPECT_GROWTH * short:
                        print(f"{way}, {filler!r}: {short:.2f} s, then {long:.2f} s", flush=True)
        await app.close()
    print("Slowest: {:.2f} s, {}, {!r}".format(*slowest))


if __name__ == "__main__":
    asyncio.run(main())
