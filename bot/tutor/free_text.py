"""Text that arrives outside an activity."""

import asyncio
import re

from bot.activities.care import cared_for
from bot.activities.turn import Turn
from bot.orchestrator.routing import route
from bot.tutor.pages import words
from bot.views.claims import NOTHING_FOUND
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.typed import as_characters
from engine.lexicon.words import has_han, only_han
from engine.practice.evaluation import Said, Target, evaluate

MAX_REQUEST = 500
SHORTEST_SENTENCE = 3
_ASKS_ABOUT = re.compile(r"(?i)\b(what|how|why|when|mean|say|add|vs|explain|difference|story|test|use|is)\b")
_STOCK_REPLIES = {
    r"hi|hey|hello|good (morning|afternoon|evening)": "Hello! What shall we do?",
    r"thanks?( you)?( very much)?|thx": "You're welcome.",
    r"what(?:'s| is) pinyin": (
        "Pinyin spells Mandarin sounds in Latin letters. A mark shows the tone: mā is high, má rises, mǎ is low, mà"
        " falls. You can type a digit instead: ma1."
    ),
    r"(good ?)?bye( bye)?|see you|good night": "See you next time.",
}


async def respond(turn: Turn, text: str) -> str | None:
    """Answer it, or give the command that it asks for."""
    mandarin = turn.preferences.course == "zh"
    if cared_for(turn, text):
        return None
    if stock := next(
        (reply for said, reply in _STOCK_REPLIES.items() if re.fullmatch(rf"(?i)({said})( teacher)?\W*", text)), None
    ):
        turn.say(stock, _starters(turn))
    elif has_han(text) and not mandarin:
        turn.say("Let's keep to English. Try /english for a lesson.")
    elif has_han(text) and (len(only_han(text)) > 12 or not _ASKS_ABOUT.search(text)):
        words.gloss_text(turn, text)
    elif mandarin and (sentence := _pinyin_sentence(turn, text)):
        turn.say("I read that as:")
        words.gloss_text(turn, text, reading=sentence)
    else:
        return await _ask_orchestrator(turn, text)
    return None


def _pinyin_sentence(turn: Turn, text: str) -> str:
    if len(text.split()) < 3 or len(text) > 120 or not pinyin.parse(text):
        return ""
    sentence = as_characters(turn.lexicon, text).text
    tokens = [token for token in analyse(turn.lexicon, sentence) if token.counts]
    return sentence if len(tokens) > 1 and all(token.word and token.word.frequency > 100 for token in tokens) else ""


async def _ask_orchestrator(turn: Turn, text: str) -> str | None:
    found = await route(turn.planner, text[:MAX_REQUEST])
    if found.intent == "answer":
        turn.say(f"{turn.display.inline(found.reply)}\n(From a language model, unchecked.)")
    elif found.intent == "help" and turn.preferences.course == "en" and len(text.split()) > SHORTEST_SENTENCE:
        await _check_english(turn, text)
    elif found.intent == "help":
        turn.say("I didn't follow that. Pick something to do, or see /help.", _starters(turn))
    else:
        return f"/{found.intent} {found.argument}"
    return None


async def _check_english(turn: Turn, text: str) -> None:
    judged = await asyncio.to_thread(evaluate, turn.lexicon, Said(text[:MAX_REQUEST]), Target(answer="", language="en"))
    words.note_own_sentence(turn, text, judged)
    opening = "" if judged.findings else f"{NOTHING_FOUND} "
    turn.say(f"{opening}For a real talk, start a lesson.", _starters(turn))


def _starters(turn: Turn) -> list[tuple[str, str]]:
    last = ("Story", "/story") if turn.preferences.course == "zh" else ("Lesson", "/english")
    return [("Review", "/review"), ("Speak", "/speak"), last]
