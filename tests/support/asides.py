"""Send the model-written asides and answers through the whole tutor, and see what becomes of each."""

from bot.activities.tasks.card import CardTask
from bot.activities.tasks.meet import MeetTask
from bot.activities.tasks.produce import ProduceTask
from bot.activities.tasks.speak import SpeakTask
from bot.kernel.session import Session
from engine.courses.judging import Target
from engine.lexicon.search import look_up, word_or_chunk
from engine.scheduling import reviews
from tests.support.chat import Chat

STARTS = ("review", "story", "scenario", "speak", "grammar")
SIGNS = {
    "why": ("Evidence", "haven't marked", "nearest pattern", " / "),
    "mistakes": ("no mistakes of yours", "latest slips"),
    "slower": ("No audio", "Take your time"),
    "repeat": ("No audio", "Once more"),
    "easier": ("keep it easy",),
    "harder": ("make it harder",),
    "skip": ("Skipped", "That's the round"),
    "hint": ("Hint:", "No audio"),
    "stop": ("Stopped", "Nothing is running"),
    "write": ("I read ",),
    "chat": ("nearest thing",),
    "progress": ("You know ",),
    "remark": ("No hurry", "You're welcome", "I hear you"),
    "open": ("The plan",),
}
# All that a try at a task can get back without being stored.
ASKED_AGAIN = ("I can't tell whether", "I can't read that as", "works too", "type the pinyin")


async def seated(app, row, name):
    """A learner with the row's task on the screen."""
    chat = Chat(app, name)
    if not row.target:
        return chat
    word = word_or_chunk(app.lexicon, row.target, "something")
    if row.context in ("drill", "scene"):
        partner = "你好，你要什么？" if row.context == "scene" else ""
        task = ProduceTask(cue="Say it.", target=Target(answer=row.target), partner=partner)
    elif row.context == "speak":
        task = SpeakTask.of(word)
    else:
        record = chat.record
        with app.database.transaction() as db:
            reviews.add(record.on(db), word)
        task = MeetTask.of(word, False) if row.context == "meet" else CardTask(item=word.id, kind=row.context)
    await chat.put(task)
    return chat


def _is_right(chat, row, reply):
    lexicon = chat.app.lexicon
    if row.kind in STARTS:
        return reply.activity == row.kind and ("round" in reply or row.kind != "review" or "•" in reply)
    if row.kind == "say":
        return any(word.hanzi in reply for word in look_up(lexicon, row.about))
    named = look_up(lexicon, row.about or row.target)
    if row.kind in ("mean", "sound"):
        wanted = named[0].gloss if row.kind == "mean" and named else named[0].marked if named else row.about
        return (
            wanted in reply
            and any(message["role"] != "note" for message in reply.messages)
            and "That needs" not in reply
        )
    if row.kind == "examples":
        return (
            (row.about or row.target) in reply and "。" in reply.text.replace("？", "。") and "That needs" not in reply
        )
    if row.kind == "compare":
        return " / " in reply and all(word in reply for word in row.about.split())
    return any(sign in reply for sign in SIGNS[row.kind])


async def fate_of_aside(app, row, name):
    """One of graded, right, notice and wrong, and the reply."""
    chat = await seated(app, row, name)
    reply = await chat.say(row.text)
    graded = chat.count("events", "type = 'review'") or chat.count("attempts", "contract NOT LIKE '%writing%'")
    if graded:
        return "graded", reply
    if _is_right(chat, row, reply):
        return "right", reply
    return "notice" if "language model" in reply else "wrong", reply


async def fate_of_answer(app, row, name):
    """Whether it was taken as an answer, and the reply."""
    chat = await seated(app, row, name)
    reply = await chat.say(row.text)
    mood = Session.model_validate_json(chat.record.learner.session).mood
    return mood is None and (chat.count("attempts") > 0 or any(sign in reply for sign in ASKED_AGAIN)), reply
