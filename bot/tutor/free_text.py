"""Text that answers no question."""

import re

from bot.activities import writing
from bot.activities.care import answer_distress
from bot.activities.reader import opening
from bot.activities.review import longer_activity
from bot.kernel.turn import Choice, Turn
from bot.orchestrator import asks
from bot.tutor import asides, commands
from bot.tutor.pages import questions, words
from bot.views.claims import NOTHING_FOUND
from engine import courses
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
# More Chinese than this is a text that was brought, whatever phrases it holds.
LONGEST_CHINESE_REQUEST = 24
_STOCK_REPLIES = {
    r"hi|hey|hello|good (morning|afternoon|evening)": later("Hello! What shall we do?"),
    r"what(?:'s| is) pinyin": later(
        "Pinyin spells Mandarin sounds in Latin letters. "
        "A mark shows the tone: mā is high, má rises, mǎ is low, mà falls. You can type a digit instead: ma1."
    ),
    r"what(?:'?s| is| does) (the )?hsk( mean)?": later(
        "HSK is China's test of Mandarin for foreigners. Level 1 is about 300 everyday words, and level 6 about 5,400."
    ),
    r"what(?:'?s| is| are) (a )?measure words?": later(
        'A measure word goes between a number and a noun, like the "cups" in "two cups of tea". '
        "Mandarin needs one for nearly every noun, and the commonest is 个 gè."
    ),
    r"what(?:'?s| is| does) (the )?\W?bury\W?( button)?( mean| do| for)?": later(
        "The Bury button stops me asking about a word. /words buried brings it back. For the verb, try /word bury."
    ),
    r"(sorry\W+)?i(?:'?ve| have)? (been|was) (away|busy|ill|sick)": later(
        "Welcome back. We'll go on a little at a time."
    ),
    r".*\btocfl\b.*": later("I know only the HSK's word lists and papers. /goal 20 minutes sets a pace for any exam."),
    r"(good ?)?bye( bye)?|see you|good night": later("See you next time."),
}


async def respond(turn: Turn, text: str) -> None:
    await respond_to(turn, Said(text))


async def respond_to(turn: Turn, said: Said) -> None:
    """Outside an activity, or as an aside inside one."""
    text = said.text
    if answer_distress(turn, text):
        return
    ask = request_in(turn, text)
    if stock := _stock_reply(text):
        turn.keeps_chinese = turn.offers(Feature.READINGS)
        turn.say(stock, _starters(turn))
    elif turn.offers(Feature.READINGS) and (chinese := _chinese_to_read(turn, text, ask)):
        await words.read_text(turn, said, reading=chinese)
    elif (
        (ask is None or ask.guessed)
        and len(text.split()) == 1
        and questions.is_in_dictionary(turn, text)
        and not turn.activity
    ):
        await words.word(turn, text)
    elif not await asides.respond(turn, text, ask):
        await _last_resort(turn, said, ask)


def request_in(turn: Turn, text: str) -> asks.Ask | None:
    """The classifier knows learners of Mandarin only, and Chinese that reads like small talk is usually practice."""
    ask = asks.recognise(turn.lexicon, text, may_guess=turn.offers(Feature.READINGS))
    if ask is None or ask.kind == "write":
        return ask
    is_brought = turn.incoming.forwarded or len(only_han(text)) > LONGEST_CHINESE_REQUEST
    is_practice = ask.guessed and ask.kind in asks.SMALL_TALK and has_han(text) and turn.activity is None
    return None if is_brought or is_practice else ask


def _stock_reply(text: str) -> str:
    for said, reply in _STOCK_REPLIES.items():
        if re.fullmatch(rf"(?i)({said})( teacher)?\W*", text):
            return tr(reply)
    return ""


def _chinese_to_read(turn: Turn, text: str, ask: asks.Ask | None) -> str:
    """The text in characters, if it is Chinese to look up or gloss, and asks nothing of the tutor."""
    if not has_han(text):
        return "" if (ask and not ask.guessed) or turn.activity else _pinyin_sentence(turn, text)
    if turn.course.is_word(turn.lexicon, text) and not turn.activity and not re.search("[A-Za-z]", text):
        return text
    is_all_chinese = len(re.findall("[A-Za-z]{2,}", text)) < 2
    is_asked = asks.is_question(text[-LONGEST_CHINESE_REQUEST:]) and (turn.planner.has_model or turn.activity)
    if turn.incoming.forwarded or (ask is None and is_all_chinese and not is_asked):
        return text
    return ""


def _pinyin_sentence(turn: Turn, text: str) -> str:
    """The text in characters, if it is pinyin for a few common words."""
    if len(text.split()) < SHORTEST_SENTENCE or len(text) > 120 or not pinyin.parse(text):
        return ""
    sentence = as_characters(turn.lexicon, text).text
    tokens = [token for token in analyse(turn.lexicon, sentence) if token.counts]
    all_common = all(token.word and token.word.frequency > 100 for token in tokens)
    return sentence if len(tokens) > 1 and all_common else ""


async def _last_resort(turn: Turn, said: Said, ask: asks.Ask | None) -> None:
    text = said.text
    is_bare = (ask is None or ask.guessed) and turn.activity is None
    if turn.offers(Feature.IMMERSION) and re.search("(?i)作业|homework", text) and asks.is_question(text):
        await commands.run_command(turn, "/progress")
    elif turn.offers(Feature.IMMERSION) and has_han(text):
        turn.say(tr("Let's keep to English. Try /english for a lesson."))
    elif turn.incoming.forwarded and len(text.split()) > SHORTEST_SENTENCE and courses.of_text(text) is turn.course:
        await opening.Reader.start(turn, text)
    elif is_bare and questions.is_in_dictionary(turn, text):
        await words.word(turn, text)
    elif is_bare and len(only_han(text)) > LONGEST_CHINESE_REQUEST:
        await words.read_text(turn, said)
    elif (
        is_bare
        and turn.offers(Feature.IMMERSION)
        and len(text.split()) > SHORTEST_SENTENCE
        and not asks.is_question(text)
    ):
        await _check_sentence(turn, text)
    else:
        asides.admit_defeat(turn, text)


async def _check_sentence(turn: Turn, text: str) -> None:
    if len(text) > MAX_REQUEST:
        turn.say(
            tr("I haven't checked that for mistakes."),
            [writing.check_button(turn, text), opening.read_button(turn, text)],
        )
        return
    judged = await turn.evaluate(Said(text), Target(answer="", language=turn.course.code))
    words.note_own_sentence(turn, text, judged)
    verdict = "" if judged.findings else tr(NOTHING_FOUND)
    turn.say(joined(" ", [verdict, tr("For a real talk, start a lesson.")]), _starters(turn))


def _starters(turn: Turn) -> list[Choice]:
    return [] if turn.activity else [(tr("Review"), "/review"), (tr("Speak"), "/speak"), longer_activity(turn)]
