"""`understand`, on tables."""

from pathlib import Path

import pytest

from bot.meaning.expecting import Expecting, OpenTask, Scene
from bot.meaning.meanings import Answer, Choice, Command, Request, Talk, Text, Unclear, WordList
from bot.meaning.understand import understand
from bot.messages import Button
from engine import courses
from engine.courses.judging import Said, Target
from engine.lexicon.search import word_or_chunk
from tests.support.states import table
from training.meaning.examples import written

LESSON = OpenTask("talk", language=courses.ENGLISH)


def meaning_of(lexicon, text, task=None, spoken=False, **scene):
    course = (task and task.language) or courses.MANDARIN
    return understand(Said(text, spoken), Scene(lexicon, course, task=task, **{"expecting": Expecting()} | scene))


def task_of(lexicon, context, target):
    if context in ("drill", "scene"):
        return OpenTask("sentence", targets=[Target(answer=target)])
    return OpenTask(context, target, word_or_chunk(lexicon, target), is_scored=context == "voice")


@pytest.mark.parametrize(
    ("text", "kind", "named"),
    [
        ("how do I say lighthouse?", "say", ("lighthouse",)),
        ("whats the chinese for I missed the last train", "say", ("I missed the last train",)),
        ("what does 尴尬 mean here", "mean", ("尴尬",)),
        ("“随便”是什么意思？", "mean", ("随便",)),
        ("never sure when to use 才 and when 就", "compare", ("才", "就")),
        ("could you check this: 我昨天去商店了。\n今天不去。", "write", ("我昨天去商店了。\n今天不去。",)),
        ("how do I type tones", "basics", ("typing-tones",)),
        ("what is a radical", "basics", ("radicals",)),
        ("tell me a story about dragons", "story", ("dragons",)),
        ("this is way over my head", "easier", ()),
        ("hi, I'm back!", "greeting", ()),
    ],
)
@pytest.mark.parametrize("context", [None, "meaning", "word", "drill", "voice"])
def test_a_request_is_the_same_in_any_task(lexicon, context, text, kind, named):
    task = context and task_of(lexicon, context, "我想喝茶。" if context == "drill" else "苹果")
    meaning = meaning_of(lexicon, text, task)
    assert (meaning.kind, meaning.named) == (kind, named)


@pytest.mark.parametrize(
    ("text", "kind"),
    [("skip", "skip"), ("hint", "hint"), ("slower", "slower"), ("what means harvest?", "mean"), ("再说一遍", "repeat")],
)
def test_a_request_in_a_lesson_is_no_answer(lexicon, text, kind):
    assert meaning_of(lexicon, text, LESSON).kind == kind


@pytest.mark.parametrize(
    "text", ["I skip breakfast on Mondays", "My bus is slower than my bike", "We have a test soon"]
)
def test_an_answer_in_a_lesson_may_have_a_requests_words(lexicon, text):
    assert isinstance(meaning_of(lexicon, text, LESSON), Answer)


def test_real_answers_that_the_heads_have_not_seen_are_answers(lexicon):
    trained_on = {text.lower() for _, text in written("messages")}
    rows = [row for row in table(Path(__file__).with_name("tries.tsv")) if row["text"].lower() not in trained_on]
    meanings = [meaning_of(lexicon, row["text"], task_of(lexicon, row["context"], row["target"])) for row in rows]
    assert len(rows) > 600
    assert sum(isinstance(meaning, Answer) for meaning in meanings) >= 0.98 * len(rows)


def test_another_word_that_is_spoken_in_a_drill_is_a_try_at_it(lexicon):
    assert isinstance(meaning_of(lexicon, "语法", task_of(lexicon, "voice", "复习"), spoken=True), Answer)


@pytest.mark.parametrize("quote", ["图书馆", "图书馆 túshūguǎn: library\nHSK 3"])
def test_this_is_what_is_quoted(lexicon, quote):
    assert meaning_of(lexicon, "what does this mean?", quote=quote).named == ("图书馆",)
    assert meaning_of(lexicon, "what does 猫 mean?", quote=quote).named == ("猫",)
    assert meaning_of(lexicon, "/add", quote=quote) == Command("add", "图书馆")


@pytest.mark.parametrize(
    ("command", "takes", "text", "is_taken"),
    [
        ("/break", "words", "two weeks", True),
        ("/break", "words", "how do you say holiday", False),
        ("/word", "words", "hello", True),
        ("/word", "words", "stop", True),
        ("/write", "words", "我今天很忙。", True),
        ("/card w_1 meaning", "words", "hi, I'm back!", False),
        ("/read", "text", "天还没亮，老王就起来了。", True),
        ("/read", "text", "library", False),
        ("/start interests", "set-up", "games (Minecraft, chess), cooking (mostly Sichuan food), how planes fly", True),
        ("/start timezone", "set-up", "北京", True),
        ("/start timezone", "set-up", "银行", False),
    ],
)
def test_an_awaited_command_takes_what_it_asked_for(lexicon, command, takes, text, is_taken):
    meaning = meaning_of(lexicon, text, expecting=Expecting(command=command, takes=takes))
    assert (meaning == Command.read(f"{command} {text}")) == is_taken


def test_what_is_expected_lapses():
    expecting = Expecting(at=1000, command="/break")
    assert (expecting.as_of(1600).command, expecting.as_of(90_000).command) == ("/break", "")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("/review food", Command),
        ("yes", Choice),
        ("茶 tea\n水 water", WordList),
        ("他把昨天剩下的米饭热了热，又切了一点咸菜。" * 5, Text),
        ("我今天很高兴", Talk),
        ("wo xihuan he cha", Talk),
        ("the purple one near the window", Unclear),
    ],
)
def test_other_meanings(lexicon, text, kind):
    offered = Expecting(buttons=[Button("Yes, keep it", "/forget no")])
    assert isinstance(meaning_of(lexicon, text, expecting=offered), kind)


def test_forwarded_words_ask_for_nothing(lexicon):
    assert isinstance(meaning_of(lexicon, "我想复习一下", forwarded=True), Talk)
    assert isinstance(meaning_of(lexicon, "我想复习一下"), Request)


@pytest.mark.parametrize(("word", "text"), [("好", "我想说好这个词。"), ("慢", "请说慢一点。")])
def test_a_statement_with_the_word_that_a_card_asks_for_is_its_answer(lexicon, word, text):
    task = OpenTask("sentence", word, lexicon.get(word), targets=[Target(answer="", accept=[f"*{word}*"])])
    assert isinstance(meaning_of(lexicon, text, task), Answer)
