"""Requests about the language itself, answered from the dictionary, the notes and the record."""

from bot.features.words import phrasing, questions
from bot.features.writing import writing
from bot.kernel.turn import Turn
from bot.meaning.meanings import Request
from bot.meaning.spelling import is_a_question
from bot.views.words import clip
from engine.content import basics
from engine.courses.course import Feature
from engine.practice import attempts
from engine.wording import tr

WHOLLY_UNDERSTOOD = 0.6
JUST_NOW_SECONDS = 300


async def answer(turn: Turn, request: Request) -> bool:
    """A look-up that may have caught only a part of the question says which part it is on."""
    before = len(turn.messages)
    is_answered = await _look_into(turn, request)
    is_a_look_up = request.kind in ("say", "mean", "entry", "sound") and bool(request.named)
    if is_answered and is_a_look_up and request.chance < WHOLLY_UNDERSTOOD:
        turn.say(tr('I may not have followed all of that. On "{words}":', words=clip(request.about, 40)))
        turn.messages.insert(before, turn.messages.pop())
    return is_answered


async def _look_into(turn: Turn, request: Request) -> bool:
    about = request.about
    if turn.offers(Feature.IMMERSION) and request.kind != "mean" and questions.on_english(turn, request):
        return True
    match request.kind:
        case "say":
            return await questions.how_to_say(turn, phrasing.to_be_said(turn.lexicon, request))
        case "sound":
            return await questions.how_it_sounds(turn, about)
        case "compare":
            return questions.compare(turn, request)
        case "examples":
            return questions.examples(turn, about)
        case "explain":
            return await questions.explain(turn, about)
        case "why":
            return await questions.why(turn, request)
        case "entry" if questions.is_in_dictionary(turn, questions.subject(turn, about)):
            await turn.run("word", questions.subject(turn, about))
            return True
    return questions.what_it_means(turn, phrasing.in_pinyin(request)) or questions.on_english(turn, request)


async def basic(turn: Turn, request: Request) -> None:
    questions.answer_basic(turn, basics.answers()[request.about])


async def check(turn: Turn, request: Request) -> None:
    """In a talk, "Is that right?" with no text is about what was just said."""
    if turn.activity is None:
        await turn.run("write", request.about)
        return
    is_on_the_last = turn.open_task is not None and turn.open_task.expects == "talk" and is_a_question(request.text)
    just_said = attempts.latest_answer(turn.record, turn.ts - JUST_NOW_SECONDS) if is_on_the_last else ""
    await writing.check_in_passing(turn, request.about or just_said)


async def mistakes(turn: Turn, request: Request) -> None:
    questions.list_mistakes(turn)
