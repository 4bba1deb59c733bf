"""An adult's free messages, answered through Yidian and in a plain chat by the model at any address.

    python -m benchmarks.free_talk BASE_URL MODEL OUT.json [MESSAGES]

The model first takes the test of jobs. OPENAI_API_KEY is sent if it is set. OUT has both replies to each message, to
be judged blind.
"""

import asyncio
import csv
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bot.orchestrator import jobs
from bot.tutor.examiner import examine
from engine.store import model_jobs
from tests.support.chat import Chat, make_app

MESSAGES = Path(__file__).parent / "unread" / "free_messages.tsv"


def threads() -> dict[str, list[str]]:
    lines = [line for line in MESSAGES.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    found: dict[str, list[str]] = {}
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        found.setdefault(row["thread"], []).append(row["text"])
    return found


async def adult_at_hsk_3(app, name: str) -> Chat:
    chat = Chat(app, name)
    chat.know([word for level in (1, 2, 3) for word in app.lexicon.level(level)], days_ago=(30, 1))
    await chat.say("/settings age 38")
    return chat


async def plain_reply(app, history: list[dict]) -> str:
    client = await app.endpoint.client()
    completion = await client.chat.completions.create(model=app.model.name, messages=history)
    return completion.choices[0].message.content


async def compare(app, most: int) -> list[dict]:
    rows = []
    for name, texts in threads().items():
        chat = await adult_at_hsk_3(app, name)
        history = []
        for text in texts[: most - len(rows)]:
            history.append({"role": "user", "content": text})
            started = time.perf_counter()
            plain = await plain_reply(app, history)
            between = time.perf_counter()
            reply = await chat.say(text)
            seconds = {"plain_seconds": between - started, "yidian_seconds": time.perf_counter() - between}
            history.append({"role": "assistant", "content": plain})
            rows.append({"text": text, "plain": plain, "yidian": reply.text, **seconds})
    return rows


async def main(url: str, name: str, out: str, most: str = "40") -> None:
    with tempfile.TemporaryDirectory() as folder:
        key = os.environ.get("OPENAI_API_KEY", "")
        app = make_app(Path(folder), openai_base_url=url, openai_model=name, openai_api_key=key)
        await examine(app.database, app.lexicon, app.model, list(jobs.TITLES))
        print("\n".join(jobs.described(app.database.reader, app.model)))
        verdicts = model_jobs.verdicts(app.database.reader, app.model.key)
        print(f"The test took {sum(verdict.tokens for verdict in verdicts.values())} tokens", flush=True)
        rows = await compare(app, int(most))
        used = app.database.reader.execute("SELECT DISTINCT detail ->> 'task' FROM calls WHERE learner IS NOT NULL")
        print("Prompts that were put for a learner:", [task for (task,) in used])
        await app.close()
    Path(out).write_text(json.dumps(rows, ensure_ascii=False, indent=1), encoding="utf-8")
    for side in ("plain", "yidian"):
        print(f"{side}: median {statistics.median(row[f'{side}_seconds'] for row in rows):.1f} s")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
