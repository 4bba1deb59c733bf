"""What learners really do: names in pinyin, questions about the bot, Taiwan's words, a mis-tap in a paper."""

import pytest

from bot.tasks.card import CardTask
from bot.tasks.choice import ChoiceTask
from bot.tasks.produce import ProduceTask
from engine.courses.judging import Target
from engine.lexicon import taiwan
from engine.practice import sittings
from tests.support.chat import Chat


async def test_a_name_counts_in_a_sentence_of_ones_own(chat):
    chat.know(["叫"])
    await chat.put(CardTask(item=chat.app.lexicon.get("叫").id, kind="sentence"))
    assert "whole sentence" in await chat.say("jiao4")
    assert (await chat.say("wo3 jiao4 Sam")).activity is None
    assert "Not checked" not in await chat.say("/write wo3 jiao4 Sam.")


async def test_a_misspelt_syllable_is_named_and_not_graded(chat):
    chat.know(["叫"])
    await chat.put(CardTask(item=chat.app.lexicon.get("叫").id, kind="word"))
    assert '"jao"' in await chat.say("jao4")
    assert chat.count("attempts") == 0


async def test_the_word_for_a_gap_is_no_failed_try(chat):
    await chat.put(ProduceTask(cue="I am a teacher.", target=Target(answer="我是老师。"), rung=2))
    assert "part of it" in await chat.say("lao3shi1")
    assert "✓" in await chat.say("wo3 shi4 lao3shi1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what is HSK", "China's official test"),
        ("what does bury mean", "Bury button"),
        ("whats a measure word?", "between a number"),
        ("can I learn how to order food?", "A food delivery"),
        ("can I learn some food words?", "new word"),
        ("give me an HSK 5 reading practice paper", "1 of 35, reading"),
        ("/grammar hsk 5", "HSK 5 patterns"),
        ("/goal hsk 1 in three months", "by 2027-05-30"),
    ],
)
async def test_plain_requests_need_no_model(chat, text, expected):
    assert expected in await chat.say(text)


async def test_an_exam_date_is_offered_as_a_goal_and_set_only_by_a_tap(chat):
    await chat.say("I have my HSK 5 exam on 28 March, what should I do?")
    assert chat.record.preferences.goal is None
    await chat.tap("Aim for HSK 5 by 2027-03-28")
    await chat.say("my exam is actually on the 1st of June")
    assert "Over 92 days" in await chat.tap("Aim for HSK 5 by 2027-06-01")


async def test_a_bad_answer_in_set_up_gets_the_question_again(chat):
    await chat.say("/start course zh")
    assert "Which time zone" in await chat.say("Nowhereville")
    await chat.say("Taipei")
    await chat.tap("traditional")
    await chat.say("night markets, 貓")
    await chat.tap("Skip")
    await chat.tap("Taiwan's words")
    assert chat.record.preferences.region == "taiwan"
    assert "貓" in chat.record.preferences.interests


async def test_taiwans_words_lead_there_and_only_there(chat):
    assert all(map(chat.app.lexicon.get, taiwan.local_words()))
    assert (await chat.say("how do I say taxi?")).text.startswith("出租车")
    await chat.say("/settings region taiwan")
    assert (await chat.say("how do I say taxi?")).text.startswith("计程车")
    assert "In Taiwan: 捷运" in await chat.say("/word 地铁")
    assert "jīchē: scooter" in await chat.say("/word 機車")
    await chat.put(ProduceTask(cue="The pharmacy.", target=Target(answer="我想去药店。", accept=["*去药店*"])))
    assert "Understood" in await chat.say("我想去藥局")


async def test_a_short_list_from_a_chinese_excel_is_read(chat, tmp_path):
    rows = 'Word,Pinyin,Meaning\n缺乏,quēfá,"to lack, be short of"\n面临,miànlín,to face\n贷款,dàikuǎn,loan\n'
    (tmp_path / "list.csv").write_bytes(rows.encode("gb18030"))
    assert "贷款 dàikuǎn: loan" in await chat.send(file=tmp_path / "list.csv")


async def test_a_mis_tap_in_a_paper_is_taken_back(chat):
    await chat.say("/exam 3 reading")
    assert "no earlier question" in await chat.say("/undo")
    await chat.tap("A")
    assert "1 of" in await chat.say("/undo")
    await chat.tap("B")
    await chat.tap("C")
    await chat.tap("Previous question")
    sitting = sittings.load(chat.record, chat.activity.key)
    assert [response.given for response in sitting.responses] == [sitting.items[0].options[1]]


async def test_an_essay_comes_in_parts_and_outlasts_another_section(chat):
    await chat.say("/exam 5 writing")
    key = chat.activity.key
    assert "4 characters so far" in await chat.say("昨天下雨。")
    await chat.say("/exam 5 reading")
    await chat.say("/exam")
    assert "昨天下雨" in await chat.tap("Resume HSK 5 writing")
    await chat.say("他回家了。")
    assert "2 of 2" in await chat.tap("Done")
    assert sittings.load(chat.record, key).responses[0].given == "昨天下雨。\n他回家了。"


async def test_repeat_in_a_paper_plays_its_own_recording(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    await chat.say("/word 企业")
    played = (await chat.say("/exam 4 listening")).media("audio")
    assert (await chat.say("can you repeat?")).media("audio") == played


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("衣服乾了以後再收。", "gānle"),
        ("/word 乾", "gān: dry"),
        ("/word 髮", "fà: hair"),
        ("这次经历教会了我", "jiāohuìle"),
        ("头发也长长了", "zhǎng cháng"),
        ("我叫王小明。", "Wáng Xiǎomíng"),
        ("我叫小月。", "Xiǎoyuè"),
    ],
)
async def test_the_form_and_the_neighbours_choose_the_reading(chat, text, expected):
    assert expected in await chat.say(text)


async def test_pinyin_finds_the_word_that_is_being_learned(chat):
    chat.know(["叫"])
    assert (await chat.say("what does jiao mean")).text.startswith("叫")


async def test_a_tone_is_picked_by_its_digit(chat):
    labels, typed = ["mā", "mǎ"], [["mā", "ma1", "妈"], ["mǎ", "ma3", "马"]]
    await chat.put(ChoiceTask(mode="ear", question="Which?", labels=labels, typed=typed, right=1, explanation=""))
    assert "✓" in await chat.say("ma3")


async def test_help_in_set_up_leaves_its_question_open(chat):
    await chat.say("/start course zh")
    await chat.say("/help")
    await chat.say("Taipei")
    assert chat.record.preferences.timezone == "Asia/Taipei"


async def test_a_long_paste_opens_in_the_reader(chat):
    await chat.say("我今天去图书馆看书，然后跟朋友一起吃饭。" * 30)
    assert chat.count("texts") == 1
