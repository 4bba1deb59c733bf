import ast
import json
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.channels.terminal import answer_line
from bot.tutor.commands import COMMANDS
from bot.tutor.tutor import APOLOGY
from engine import wording
from engine.files import shipped
from engine.spans import styled
from engine.store import learners
from engine.wording import tr
from tests.support import catalogue
from tests.support.chat import Chat

PSEUDO = "xx"
# Where the code speaks to learners. The JSON commands and the log speak to operators, in English.
FACING = ("bot/activities", "bot/tutor", "bot/views", "bot/kernel", "engine/coaching")


def test_the_template_is_current():
    with catalogue.TEMPLATE.open("rb") as file:
        kept = {message.id for message in read_po(file) if message.id}
    assert kept == {message.id for message in catalogue.extracted() if message.id}, "Run make catalogue."


def test_every_sentence_has_its_chinese_with_the_same_values():
    def values(sentence):
        return {(name, layout) for _, name, layout, _ in Formatter().parse(sentence) if name}

    chinese = catalogue.translations()
    for message in (message for message in catalogue.extracted() if message.id):
        translated = chinese.get(message.id)
        assert translated, f"Run make catalogue, and translate {message.id!r}."
        english, text = (
            (message.id[1], translated.string[0]) if message.pluralizable else (message.id, translated.string)
        )
        assert text and values(text) == values(english), english
    assert catalogue.CHINESE.with_suffix(".mo").read_bytes() == catalogue.compiled(chinese), "Run make catalogue."


def test_every_value_in_a_sentence_has_a_name():
    for message in catalogue.extracted():
        for sentence in message.id if message.pluralizable else [message.id]:
            names = [name for _, name, _, _ in Formatter().parse(sentence) if name is not None]
            assert all(map(str.isidentifier, names)), sentence


def test_a_value_stays_text_and_keeps_its_spans():
    sentence = tr("Say {word} to {name}.", word=styled("bold", "茶"), name="{word}")
    assert sentence == "Say 茶 to {word}."
    assert sentence.spans == [("bold", 4, 5)]


@pytest.fixture
def pseudo_locale(tmp_path, monkeypatch):
    """Practice in English is worded in the source language, so that becomes the pseudo-locale too."""
    catalogue.write_pseudo_locale(tmp_path / "locales", PSEUDO)
    monkeypatch.setattr(wording, "LOCALES", tmp_path / "locales")
    monkeypatch.setattr(wording, "SOURCE_LANGUAGE", PSEUDO)


def outside_the_catalogue(text):
    """What is left once every bracketed sentence is taken out."""
    innermost = re.compile(f"{catalogue.OPENS}[^{catalogue.OPENS}{catalogue.CLOSES}]*{catalogue.CLOSES}")
    while innermost.search(text):
        text = innermost.sub("\n", text)
    return text


def prose_in_the_source():
    """Every string of two words or more that is written in the code, docstrings apart."""
    found = set()
    for folder in FACING:
        for path in (catalogue.ROOT / folder).rglob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
            for node in ast.walk(tree):
                if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                    found.update(re.findall(r"[A-Z][a-z']+(?: [a-z']+)+", node.value))
    return found


async def wander(chat, course):
    """Use every command, and press each reply's last and first buttons. Gives all that was shown."""
    shown = []

    async def send(**line):
        chat.wait(seconds=10)
        reply = await answer_line(chat.app.tutor, chat.name, json.dumps(line | {"at": chat.now.isoformat()}))
        buttons = [button for message in reply["messages"] for button in message["buttons"]]
        shown.append("\n".join(message["text"] for message in reply["messages"]))
        shown.extend(button["label"] for button in buttons)
        return [button["data"] for button in buttons if not button["data"].startswith(("/forget", "/settings"))]

    await send(text=f"/settings course {course}")
    for name in COMMANDS:
        buttons = await send(text=f"/{name}")
        for step in range(6):
            if buttons:
                buttons = await send(button=buttons[-(step % 2)])
        await send(text="我不有书" if course == "zh" else "He go to school yesterday.")
        await send(text="/stop")
    return shown


@pytest.mark.parametrize("course", ["zh", "en"])
async def test_no_wording_is_outside_the_catalogue(new_app, pseudo_locale, course):
    chat = Chat(new_app(yidian_admins="ann"))
    chat.know_first(200, days_ago=(30, 27))
    learner = chat.record.learner
    learner.preferences = learner.preferences.model_copy(update={"interface": PSEUDO})
    with chat.app.database.transaction() as db:
        learners.save_session(db, learner, "{}", None)
    shown = await wander(chat, course)
    left = "\n".join(map(outside_the_catalogue, shown))
    assert sum(catalogue.OPENS in text for text in shown) > 100
    assert not [text for text in shown if APOLOGY in text]
    teaching = "\n".join(path.read_text(encoding="utf-8") for path in shipped("assets").rglob("*.toml"))
    assert [prose for prose in prose_in_the_source() if prose in left and prose not in teaching] == []


def test_no_sentence_is_said_without_a_look_up():
    """The run above cannot reach every branch, so the calls are also read."""
    bare = []
    for folder in FACING:
        for path in (catalogue.ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("say", "ask") and node.args:
                    parts = getattr(node.args[0], "values", [node.args[0]])
                    texts = [part.value for part in parts if isinstance(part, ast.Constant)]
                    bare += [f"{path.name}: {text}" for text in texts if re.search("[A-Za-z]{2}", text)]
    assert bare == []
