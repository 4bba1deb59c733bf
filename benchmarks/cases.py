"""Sixty model-written cases of reading and importing, written with no sight of the code. `--misses` names them."""

import asyncio
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from engine.decks.importing import understand
from engine.errors import InvalidArgument
from engine.lexicon.analysis import analyse
from engine.lexicon.sandhi import speak
from engine.reading import photos, shelf, sources
from tests.support.chat import Chat, make_app

FOLDER = Path(__file__).parent / "unread" / "cases"


async def is_right(chat: Chat, case: dict) -> tuple[bool, object]:
    lexicon = chat.app.lexicon
    data = (FOLDER / case["file"]).read_bytes() if "file" in case else b""
    if case["kind"] == "read":
        document = await photos.read(data) if sources.is_picture(data) else sources.read(data)
        text = "".join(shelf.prepare(lexicon, document, "zh").pages)
        return all(part in text for part in case["has"]) and not any(part in text for part in case["lacks"]), text
    if case["kind"] == "import":
        cards = {note.word.hanzi: note.word.gloss for note in understand(lexicon, data, "zh").notes}
        wanted = case["words"]
        return cards.keys() == wanted.keys() and all(re.search(wanted[word], cards[word]) for word in cards), cards
    if case["kind"] == "spoken":
        text = " ".join(syllable.numbered for syllable in speak(analyse(lexicon, case["text"])))
    else:
        text = [await chat.say(one) for one in (*case.get("before", []), case["send"])][-1].text
    return bool(re.search(case.get("has", ""), text)) and not ("lacks" in case and re.search(case["lacks"], text)), text


async def main(show_misses: bool) -> None:
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder:
        app = make_app(Path(folder))
        for case in map(json.loads, (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()):
            try:
                right, got = await is_right(Chat(app, case["id"]), case)
                outcome = "right" if right else "misread"
            except InvalidArgument as refusal:
                outcome, got = "right" if case.get("may_refuse") else "refused", refusal
            outcomes[outcome] += 1
            if show_misses and outcome != "right":
                print(outcome, case, repr(got)[:900], sep="\n  ")
        await app.close()
    print(dict(outcomes))


if __name__ == "__main__":
    asyncio.run(main("--misses" in sys.argv))
