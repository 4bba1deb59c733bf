"""What a learner meets over a month: absences, papers, a goal that does not fit, and words of their own."""

from bot.features.study import day_reviews
from bot.messages import Incoming
from bot.tasks.card import CardTask
from bot.tasks.choice import ChoiceTask
from bot.tasks.forms import contrast_task
from bot.tasks.meet import MeetTask
from bot.tasks.produce import ProduceTask
from bot.tasks.speak import SpeakTask
from engine.content import library
from engine.courses.judging import Target
from engine.courses.mandarin_sentences import tones_in_doubt
from engine.ids import word_id
from engine.lexicon.search import word_or_chunk
from engine.path.place import Place
from engine.scheduling import cards, reviews
from engine.store import events
from tests.support.data import needs_data, recording


def written(chat, change):
    record = chat.record
    with chat.app.database.transaction() as db:
        change(record.on(db))


async def test_coming_back_is_welcomed_and_erases_nothing(chat):
    reply = await chat.say("sorry I was gone so long, I forgot it all")
    assert "Welcome back" in reply
    assert "erase" not in reply


async def test_a_reminder_is_read_from_a_sentence(chat):
    await chat.say("Please remind me every day at seven thirty in the evening")
    assert chat.record.preferences.reminder == "19:30"


async def test_a_reminder_that_could_be_the_evening_offers_that(chat):
    await chat.say("/settings reminder 7:30")
    await chat.tap("Remind me at 19:30")
    assert chat.record.preferences.reminder == "19:30"


async def test_a_break_may_be_a_sentence(chat):
    await chat.say("/break")
    assert "2027-03-07" in await chat.say("I will be away for five days")


async def test_a_goal_that_does_not_fit_is_not_on_track_and_can_be_kept(chat):
    await chat.say("/settings minutes 10")
    assert "On track" not in await chat.say("/goal hsk 3 in 2 months")
    await chat.tap("Keep both")
    assert "does not fit" not in await chat.say("/today")
    assert chat.record.preferences.goal.level == 3


async def test_an_option_is_picked_in_words(chat):
    await chat.put(ChoiceTask(mode="x", question="Who?", labels=["Her aunt", "Her son"], right=1, explanation="Yes."))
    assert "✓" in await chat.say("the second one")


async def test_a_skipped_phrase_does_not_become_a_word_to_learn(chat):
    phrase = word_or_chunk(chat.app.lexicon, "我很好")
    written(chat, lambda record: reviews.add(record, phrase, cards.SPOKEN_PHRASES))
    written(chat, lambda record: reviews.grade(record, phrase, pronunciation=1))
    chat.wait(days=5)
    await chat.put(SpeakTask.of(phrase))
    await chat.tap("Skip")
    card = cards.get(chat.record, phrase.id)
    assert card.speech_due > chat.now.timestamp()
    assert card.queue == "spoken"


@needs_data
async def test_a_wrong_tone_on_a_new_word_gets_one_more_try(chat):
    await chat.put(MeetTask.of(chat.app.lexicon.get("教师"), twice=False))
    assert "One more try" in await chat.send(voice=recording("教室"))
    assert "One more try" not in await chat.send(voice=recording("教室"))


async def test_scores_are_the_latest_of_each_section_with_the_weakest_to_practise(chat):
    for section, right in (("reading", 5), ("listening", 12), ("reading", 30)):
        chat.wait(days=1)
        scores = {section: {"right": right, "total": 32}}
        written(chat, lambda record, scores=scores: events.append(record, "paper", level=4, sections=scores))
    reply = await chat.say("what were my practice paper scores?")
    assert "Reading: 30 of 32" in reply
    assert reply.buttons["Practise listening"] == "/exam 4 listening"


async def test_a_paper_that_was_never_begun_does_not_pile_up(chat):
    for _ in range(2):
        await chat.say("/exam 1 reading")
        await chat.say("/stop")
    assert sum(label.startswith("Resume") for label in (await chat.say("/exam 1")).buttons) == 1


async def test_a_chapter_is_turned_to_in_words(chat):
    chapters = [
        f"第{number}章 {title}\n{'我们今天去学校学习汉语。' * 8}"
        for number, title in zip("一二三", ("上学", "下雨", "回家"), strict=True)
    ]
    await chat.say("/read " + "\n".join(chapters))
    assert "第三章 回家, page 3" in await chat.say("go to chapter three")
    assert "第二章 下雨, page 2" in await chat.say("previous chapter")
    await chat.say("go to page 3")
    assert "page 1 of" in await chat.say("go back two pages")
    assert "Which page?" in await chat.say("go to page 2 of chapter 3")


async def test_another_way_of_mending_a_sentence_is_not_asked_for_again(chat):
    await chat.say("/write 昨天我去了饭馆跟我的朋友。我们吃饭了两个小时。")
    reply = await chat.say("昨天我和朋友一起去了饭馆。我们吃饭吃了两个小时。")
    assert "That slip is gone" in reply
    assert reply.activity is None


async def test_the_same_slip_again_is_not_called_a_repair(chat):
    await chat.say("/write 我不有哥哥。")
    assert "still see the same slip" in await chat.say("我也不有哥哥。")


async def test_disagreeing_leads_to_the_dispute(chat):
    await chat.say("/write 我不有哥哥。")
    await chat.tap("Show")
    assert "I disagree" in (await chat.say("That correction is wrong, my sentence was fine")).buttons


async def test_a_request_in_chinese_is_no_word_to_learn(chat):
    await chat.say("/english")
    await chat.say("听不懂")
    await chat.say("下课")
    assert chat.count("cards") == 0


async def test_saying_that_they_are_fine_goes_on_after_care(chat):
    await chat.say("/english")
    await chat.say("我今天被同学欺负了，很难过")
    assert chat.last.messages[-1]["role"] == "care"
    assert (await chat.say("我没事了，继续上课")).messages[-1]["role"] != "care"


async def test_a_words_other_reading_is_reviewed_on_its_own_card(chat):
    chat.know_first(400, days_ago=(3, 2, 1))
    give_back = next(word for word in chat.app.lexicon.readings("还") if word.pinyin == "huan2")
    chat.know([give_back], days_ago=(300, 298))
    turn = chat.app.tutor._load(Incoming(learner="ann", at=chat.now), chat.record.learner)
    (task,) = day_reviews.review_tasks(turn, Place(turn.record), 1, with_spot_checks=False, heard=0)
    assert task.item == give_back.id


async def test_a_negated_sentence_is_never_given_as_its_parts(chat):
    assert "its parts" not in await chat.say("how do I say I can't carry heavy umbrellas")


def test_a_tone_is_doubted_only_where_the_recogniser_heard_another(lexicon):
    assert tones_in_doubt(lexicon, "请左", "请坐") == [("zuo3", "zuo4")]
    assert tones_in_doubt(lexicon, "请做", "请坐") == []
    assert tones_in_doubt(lexicon, "你好妈", "你好吗") == []


async def test_a_child_who_is_approached_is_advised_even_if_they_feel_fine(chat):
    await chat.say("/english")
    reply = await chat.say("I have a online friend he is twenty five and he want to meet me on Saturday")
    if "/care fine" in reply.buttons.values():
        reply = await chat.tap("Yes")
    assert "meet anyone" in reply


async def test_a_sentence_that_itself_asks_whether_it_is_right_is_taken_whole(chat):
    await chat.put(
        ProduceTask(mode="x", cue="Repeat the code, and check it.", target=Target(answer="四零七九，对吗？"))
    )
    assert "✓" in await chat.say("si ling qi jiu, dui ma?")


async def test_a_contrast_glosses_the_words_that_were_never_taught(chat):
    turn = chat.app.tutor._load(Incoming(learner="ann", at=chat.now), chat.record.learner)
    point = next(one for one in library.grammar().values() if "名字" in one.contrast.wrong)
    assert "名字 míngzi: name" in contrast_task(turn, point).question


async def test_an_english_words_meaning_may_be_given_in_chinese(chat):
    await chat.say("/settings course en")
    await chat.say("/add environment")
    await chat.put(CardTask(item=word_id("environment"), kind="meaning"))
    assert "Right" not in await chat.say("苹果")
    assert "Right" in await chat.say("环境")


async def test_a_reminder_that_is_turned_down_is_not_set(chat):
    await chat.say("stop reminding me at 7am")
    assert chat.record.preferences.reminder is None
