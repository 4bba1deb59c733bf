"""Text that arrives outside an activity."""

import re

from bot.activities.care import answer_distress
from bot.activities.review import longer_activity
from bot.kernel.turn import Choice, Turn
from bot.orchestrator.routing import route
from bot.tutor.pages import words
from bot.views.claims import NOTHING_FOUND
from engine.courses.course import Feature
from engine.courses.judging import Said, Target
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.typed import as_characters
from engine.lexicon.words import has_han, only_han
from engine.spans import joined
from engine.wording import later, tr

MAX_REQUEST = 500
SHORTEST_SENTENCE = 3
LONGEST_CHINESE_IN_A_QUESTION = 12
_ASKS_ABOUT = re.compile(r"(?i)\b(what|how|why|when|mean|say|add|vs|explain|difference|story|test|use|is)\b")
_STOCK_REPLIES = {
    r"hi|hey|hello|good (morning|afternoon|evening)": later("Hello! What shall we do?"),
    r"thanks?( you)?( very much)?|thx": later("You're welcome."),
    r"what(?:'s| is) pinyin": later(
        "Pinyin spells Mandarin sounds in Latin letters. "
        "A mark shows the tone: mā is high, má rises, mǎ is low, mà falls. You can type a digit instead: ma1."
    ),
    r"(good ?)?bye( bye)?|see you|good night": later("See you next time."),
}


async def respond(turn: Turn, text: str) -> str | None:
    """Answer it, or give the command that it asks for."""
    if answer_distress(turn, text):
        return None
    if stock := _stock_reply(text):
        turn.say(stock, _starters(turn))
    elif has_han(text) and turn.offers(Feature.IMMERSION):
        turn.say(tr("Let's keep to English. Try /english for a lesson."))
    elif has_han(text) and (len(only_han(text)) > LONGEST_CHINESE_IN_A_QUESTION or not _ASKS_ABOUT.search(text)):
        await words.read_text(turn, Said(text))
    elif turn.offers(Feature.READINGS) and (sentence := _pinyin_sentence(turn, text)):
        turn.say(tr("I read that as:"))
        await words.read_text(turn, Said(text), reading=sentence)
    else:
        return await _ask_orchestrator(turn, text)
    return None


def _stock_reply(text: str) -> str:
    for said, reply in _STOCK_REPLIES.items():
        if re.fullmatch(rf"(?i)({said})( teacher)?\W*", text):
            return tr(reply)
    return ""


def _pinyin_sentence(turn: Turn, text: str) -> str:
    """The text in characters, if it is pinyin for a few common words."""
    if len(text.split()) < SHORTEST_SENTENCE or len(text) > 120 or not pinyin.parse(text):
        return ""
    sentence = as_characters(turn.lexicon, text).text
    tokens = [token for token in analyse(turn.lexicon, sentence) if token.counts]
    all_common = all(token.word and token.word.frequency > 100 for token in tokens)
    return sentence if len(tokens) > 1 and all_common else ""


async def _ask_orchestrator(turn: Turn, text: str) -> str | None:
    found = await route(turn.planner, text[:MAX_REQUEST])
    if found.intent == "answer":
        turn.say(joined("\n", [turn.display.inline(found.reply), tr("(From a language model, unchecked.)")]))
    elif found.intent != "help":
        return f"/{found.intent} {found.argument}"
    elif turn.offers(Feature.IMMERSION) and len(text.split()) > SHORTEST_SENTENCE:
        await _check_sentence(turn, text)
    else:
        turn.say(tr("I didn't follow that. Pick something to do, or see /help."), _starters(turn))
    return None


async def _check_sentence(turn: Turn, text: str) -> None:
    judged = await turn.evaluate(Said(text[:MAX_REQUEST]), Target(answer="", language=turn.course.code))
    words.note_own_sentence(turn, text, judged)
    verdict = "" if judged.findings else tr(NOTHING_FOUND)
    turn.say(joined(" ", [verdict, tr("For a real talk, start a lesson.")]), _starters(turn))


def _starters(turn: Turn) -> list[Choice]:
    return [(tr("Review"), "/review"), (tr("Speak"), "/speak"), longer_activity(turn)]
