"""The table of requests: what each kind does, and what its button says. An activity may take any of them first."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.features.words import questions
from bot.kernel.turn import Choice, Turn
from bot.meaning.meanings import SMALL_TALK, Kind, Request
from bot.meaning.requests import CERTAIN, SURE
from bot.meaning.spelling import is_a_question
from bot.meaning.spelling import languages as languages_in
from bot.tutor import commands, consulting, languages
from bot.tutor.handlers import on_language, opening, parents, steering
from bot.views.words import clip
from engine.content import basics
from engine.courses.course import Feature
from engine.lexicon.words import HAN_SENTENCE, has_han, only_han
from engine.spans import joined
from engine.wording import later, tr

# A request of up to this many words says no more than its kind shows.
PLAIN_REQUEST = 8
PLAIN_CHECK = 5
# A handler gives False if it has no answer.
Handler = Callable[[Turn, Request], Awaitable[bool | None]]


class Entry(NamedTuple):
    """One kind of request."""

    handler: Handler
    # Its button, where a message may have meant it.
    label: str = ""
    # When a model is asked first: always, only if the request is long or unsure, or only if even its kind is in doubt.
    model: Literal["always", "if unsure", "last"] = "always"


async def respond(turn: Turn, request: Request) -> None:
    """Code answers what is plain, and a model the rest if it can."""
    if turn.activity and await turn.activity.on_request(turn, request):
        return
    entry = REQUESTS[request.kind]
    is_certain = request.chance >= CERTAIN
    if not _is_plain(turn, request, entry) and await consulting.respond(turn, request.text, request.kind, is_certain):
        return
    if await entry.handler(turn, request) is False:
        offer_nearest(turn, request.text, [])


def _is_plain(turn: Turn, request: Request, entry: Entry) -> bool:
    """Whether a model could add nothing but a wait."""
    is_from_a_parent = has_han(request.text) and languages.reads_chinese(turn) and request.chance >= SURE
    if request.kind in ("progress", "lesson") and is_from_a_parent:
        return True
    if entry.model == "always":
        return False
    if request.kind in SMALL_TALK and has_han(request.text) and languages.studies_mandarin(turn):
        return False
    if request.kind == "write":
        # A question about a text wants an answer, which a list of corrections is not.
        around_the_text = request.text.replace(request.about, "")
        return not is_a_question(around_the_text) or _length_of(around_the_text) <= PLAIN_CHECK
    if entry.model == "last":
        return request.chance >= CERTAIN or request.kind == "read"
    is_short_and_sure = request.chance >= SURE and _length_of(request.text) <= PLAIN_REQUEST
    if request.kind in ("say", "sound"):
        return is_short_and_sure and questions.is_in_dictionary(turn, questions.subject(turn, request.about))
    return is_short_and_sure


def _length_of(text: str) -> int:
    """In words, of which Chinese has about one to two characters."""
    return len(text.split()) + len(only_han(text)) // 2


def offer_nearest(turn: Turn, text: str, nearest: Sequence[Request]) -> None:
    """Say that nothing could answer the message, and offer what it may have meant."""
    quoted = HAN_SENTENCE.findall(text) if turn.offers(Feature.READINGS) and languages_in(text).english > 1 else []
    if len(quoted) == 1 and turn.activity is None:
        questions.what_it_means(turn, quoted[0])
    if buttons := buttons_for(turn, nearest):
        not_graded = tr("I didn't take that as your answer.") if turn.activity else ""
        turn.say(joined(" ", [not_graded, tr("I'm not sure what you mean. Is it one of these?")]), buttons)
    elif turn.open_task and turn.open_task.choices and not is_a_question(text):
        turn.say(tr("Tap an option, or type its number."))
    elif turn.activity and not is_a_question(text):
        turn.say(tr("I didn't take that as your answer, and I can't chat about it without a language model."))
    else:
        buttons = [] if turn.activity else [(tr("Review"), "/review"), (tr("Help"), "/help")]
        turn.say(joined(" ", [turn.planner.why_not("tutor"), tr(turn.course.phrases.can_answer)]), buttons)


def buttons_for(turn: Turn, meant: Sequence[Request]) -> list[Choice]:
    return [_button(turn, request) for request in meant if _can_offer(turn, request)]


def _can_offer(turn: Turn, request: Request) -> bool:
    entry = REQUESTS[request.kind]
    needs_a_task = entry.handler in (steering.steer, steering.play_again) and turn.activity is None
    return bool(entry.label) and not needs_a_task


def _button(turn: Turn, request: Request) -> Choice:
    label = tr(REQUESTS[request.kind].label)
    if request.kind == "basics":
        label = basics.answers()[request.about].question
    elif request.named:
        label = tr("{activity}: {topic}", activity=label, topic=clip(" / ".join(request.named), 24))
    return label, f"/meant {commands.MEANT.keep(turn, replace(request, chance=1))}"


def _runs(command: str, passes_on: bool = False) -> Handler:
    """A handler that runs a command, with `passes_on` on what the request names."""

    async def run(turn: Turn, request: Request) -> None:
        await turn.run(command, request.about if passes_on else "")

    return run


def _says(sentence: str) -> Handler:
    async def say(turn: Turn, request: Request) -> None:
        turn.say(tr(sentence), steering.starters(turn))

    return say


async def _nothing_shipped(turn: Turn, request: Request) -> bool:
    return False


# A model can only offer a setting or an erasure as a button, so it is asked about those last.
REQUESTS: dict[Kind, Entry] = {
    "say": Entry(on_language.answer, later("How to say it"), "if unsure"),
    "sound": Entry(on_language.answer, later("How it sounds"), "if unsure"),
    "mean": Entry(on_language.answer, later("What it means")),
    "entry": Entry(on_language.answer, later("Look up")),
    "compare": Entry(on_language.answer, later("The difference")),
    "examples": Entry(on_language.answer, later("Examples")),
    "explain": Entry(on_language.answer, later("Explain")),
    "why": Entry(on_language.answer, later("Why that was marked so")),
    "dispute": Entry(_runs("why"), later("I disagree"), "last"),
    "basics": Entry(on_language.basic, later("Explain"), "if unsure"),
    "write": Entry(on_language.check, later("Check it"), "last"),
    "mistakes": Entry(on_language.mistakes, later("My mistakes")),
    "slower": Entry(steering.play_again, later("Slow"), "if unsure"),
    "repeat": Entry(steering.play_again, later("Again"), "if unsure"),
    "hint": Entry(steering.steer, later("A hint"), "if unsure"),
    "answer": Entry(steering.steer, later("The answer"), "if unsure"),
    "unknown": Entry(steering.steer, model="if unsure"),
    "skip": Entry(steering.steer, later("Skip"), "if unsure"),
    "time": Entry(steering.steer),
    "stop": Entry(_runs("stop"), later("Stop"), "if unsure"),
    "undo": Entry(_runs("undo"), later("Take back my answer"), "last"),
    "easier": Entry(steering.mood, later("Easier"), "if unsure"),
    "harder": Entry(steering.mood, later("Harder"), "if unsure"),
    "shorter": Entry(steering.mood, later("Shorter"), "if unsure"),
    "longer": Entry(steering.mood, later("Longer"), "if unsure"),
    "mute": Entry(steering.quiet, later("No speaking today"), "last"),
    "deaf": Entry(steering.quiet, later("No listening today"), "last"),
    "aloud": Entry(steering.aloud, later("Sound back on"), "last"),
    "listen": Entry(_runs("listen"), later("An episode"), "last"),
    "review": Entry(_runs("review", passes_on=True), later("Review"), "if unsure"),
    "speak": Entry(_runs("speak", passes_on=True), later("Speak"), "if unsure"),
    "story": Entry(_runs("story", passes_on=True), later("Story"), "if unsure"),
    "scenario": Entry(_runs("scenario", passes_on=True), later("Role-play"), "if unsure"),
    "game": Entry(_runs("scenario")),
    "chat": Entry(_runs("chat", passes_on=True), later("Chat"), "if unsure"),
    "topic": Entry(_runs("chat", passes_on=True), later("Another topic")),
    "grammar": Entry(_runs("grammar", passes_on=True), later("Pattern"), "if unsure"),
    "tones": Entry(_runs("tones"), later("Tones"), "if unsure"),
    "sounds": Entry(_runs("sounds"), later("Sounds"), "if unsure"),
    "lesson": Entry(opening.lesson, later("Lesson"), "if unsure"),
    "read": Entry(_runs("read", passes_on=True), later("My texts"), "last"),
    "placement": Entry(_runs("placement"), later("Find my level"), "if unsure"),
    "paper": Entry(opening.paper, later("Practice paper"), "if unsure"),
    "exam": Entry(opening.exam, later("My goal")),
    "trip": Entry(opening.trip, later("Get ready for a trip"), "last"),
    "today": Entry(_runs("today"), later("Today"), "if unsure"),
    "homework": Entry(_runs("homework"), later("Homework"), "last"),
    "back": Entry(opening.back, later("Today"), "if unsure"),
    "results": Entry(opening.scores, later("My scores"), "last"),
    "page": Entry(opening.page, later("Go to…"), "last"),
    "assign": Entry(parents.set_homework, model="last"),
    "pupils": Entry(opening.pupils, model="last"),
    "break": Entry(opening.time_away, later("Time away"), "last"),
    "add": Entry(opening.add, later("Add to reviews")),
    "cards": Entry(_runs("words"), later("My words"), "last"),
    "progress": Entry(opening.progress, later("Progress"), "if unsure"),
    "hsk": Entry(opening.hsk, later("HSK audit"), "if unsure"),
    "memory": Entry(_runs("memory"), later("My notes"), "last"),
    "reminder": Entry(opening.reminder, later("Reminder"), "last"),
    "settings": Entry(opening.setting, later("Settings"), "last"),
    "export": Entry(_runs("export"), later("Export"), "last"),
    "forget": Entry(_runs("forget"), model="last"),
    "help": Entry(opening.show_help, later("Help"), "if unsure"),
    "chinese": Entry(opening.show_help),
    "robot": Entry(_says(later("I'm an AI tutor, not a person.")), model="if unsure"),
    "shy": Entry(steering.encourage),
    "greeting": Entry(opening.greeting, model="if unsure"),
    "thanks": Entry(_says(later("You're welcome.")), model="if unsure"),
    "pause": Entry(_says(later("No hurry.")), model="if unsure"),
    "ready": Entry(_says(later("Let's go on.")), model="if unsure"),
    "remark": Entry(_says(later("I hear you."))),
    "asks": Entry(_nothing_shipped),
    "open": Entry(_nothing_shipped),
}
