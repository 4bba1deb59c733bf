"""A scripted learner, who looks into the stored task to answer it rightly or wrongly."""

from bot.tasks import card_wording
from engine.reports import items


def right_answer(task, record):
    """A line for the chat, or a button's action."""
    match task.task:
        case "card":
            word = items.resolve(record, task.item)
            if task.kind == "meaning":
                return {"action": f"pick {task.options.index(card_wording.label(word))}"}
            if task.kind == "sentence":
                return {
                    "text": f"我想说{word.hanzi}这个词。"
                    if word.is_chinese
                    else f"I learned the word {word.hanzi} today."
                }
            return {"text": word.pinyin or word.hanzi}
        case "choice":
            return {"action": f"pick {task.right}"}
        case "produce":
            return {"text": task.target.answer}
    return {"action": "skip" if task.task == "speak" else "next"}


async def give(chat, answer, seconds=6):
    if "action" in answer:
        answer = {"button": next(data for data in chat.last.buttons.values() if data.endswith(f":{answer['action']}"))}
    return await chat.send(seconds, **answer)


async def answer_rightly(chat):
    return await give(chat, right_answer(chat.task, chat.record))


async def finish(chat):
    """Answer everything rightly, and give the tasks that were met."""
    met = []
    while chat.last.activity:
        met.append(chat.task)
        await answer_rightly(chat)
        assert len(met) < 80, chat.last
    return met
