"""The table of requests: what each kind does, and what its button says. An activity may take any of them first."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from bot.features.account import settings
from bot.features.study import goals
from bot.features.study.review import longer_activity
from bot.features.teacher import weekly
from bot.features.words import phrasing, questions, words
from bot.features.writing import writing
from bot.kernel.preferences import SETTINGS
from bot.kernel.session import Channel
from bot.kernel.turn import Choice, Turn
from bot.meaning.meanings import SMALL_TALK, Kind, Request
from bot.meaning.requests import CERTAIN, SURE
from bot.meaning.spelling import is_a_question
from bot.meaning.spelling import languages as languages_in
from bot.orchestrator import prose
from bot.tasks import means
from bot.tutor import commands, consulting, languages, plans
from bot.views.words import clip
from engine import wording
from engine.content import basics
from engine.courses.course import Feature
from engine.dates import date_in, days_in
from engine.lexicon.words import HAN_SENTENCE, has_han, only_han
from engine.reports.classroom import members
from engine.scheduling.goals import today as today_of
from engine.spans import joined
from engine.store import lessons
from engine.wording import later, tr

# A request of up to this many words says no more than its kind shows.
PLAIN_REQUEST = 8
PLAIN_CHECK = 5
WHOLLY_UNDERSTOOD = 0.6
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
    elif turn.activity and not is_a_question(text):
        turn.say(tr("I didn't take that as your answer, and I can't chat about it without a language model."))
    else:
        buttons = [] if turn.activity else [(tr("Review"), "/review"), (tr("Help"), "/help")]
        turn.say(joined(" ", [turn.planner.why_not("tutor"), tr(turn.course.phrases.can_answer)]), buttons)


def buttons_for(turn: Turn, meant: Sequence[Request]) -> list[Choice]:
    return [_button(turn, request) for request in meant if _can_offer(turn, request)]


def _can_offer(turn: Turn, request: Request) -> bool:
    entry = REQUESTS[request.kind]
    needs_a_task = entry.handler in (_steer, _play_again) and turn.activity is None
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
        turn.say(tr(sentence), _starters(turn))

    return say


def _starters(turn: Turn) -> list[Choice]:
    return [] if turn.activity else [(tr("Today"), "/today"), (tr("Review"), "/review"), longer_activity(turn)]


async def _on_language(turn: Turn, request: Request) -> bool:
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


async def _basics(turn: Turn, request: Request) -> None:
    questions.answer_basic(turn, basics.answers()[request.about])


async def _write(turn: Turn, request: Request) -> None:
    if turn.activity:
        await writing.check_in_passing(turn, request.about)
    else:
        await turn.run("write", request.about)


async def _play_again(turn: Turn, request: Request) -> bool:
    return await questions.play_again(turn, slow=request.kind == "slower") or await _steer(turn, request)


async def _steer(turn: Turn, request: Request) -> bool:
    """Do what the open question's own button would."""
    prompt = turn.session.prompt
    task = turn.open_task
    actions = [button.data.partition(":")[2] for button in prompt.buttons] if prompt else []
    wanted = "hint" if request.kind == "unknown" else request.kind
    if turn.activity is None or task is None:
        turn.say(tr("No question is open."), [*_starters(turn), (tr("Help"), "/help")])
    elif wanted in actions:
        await turn.activity.on_button(turn, wanted)
    elif wanted == "skip":
        turn.say(tr("There is nothing to skip here. /stop ends it."))
    elif wanted == "answer" and task.word:
        questions.what_it_means(turn, "")
    elif task.expects not in ("tap", "voice"):
        turn.say(tr('I have no further hint for this one. Have a go, or say "skip".'))
    elif not (task.subject and await questions.how_it_sounds(turn, "")):
        turn.say(tr("There is nothing to get right here."))
    return True


async def _mood(turn: Turn, request: Request) -> None:
    await plans.follow_mood(turn, request.kind)


async def _quiet(turn: Turn, request: Request) -> None:
    channel: Channel = "speaking" if request.kind == "mute" else "listening"
    means.do_without_today(turn, channel)
    told = tr("No speaking today, then.") if channel == "speaking" else tr("No listening today, then.")
    turn.say(
        told, [(tr("Turn it back on"), f"/settings {channel} on"), (tr("Keep it off"), f"/settings {channel} off")]
    )
    if turn.activity:
        await turn.activity.on_quiet(turn)


async def _aloud(turn: Turn, request: Request) -> None:
    """It lifts the day's quiet. A lasting setting takes a tap."""
    turn.session.off_on = {}
    turned_off = [name for name in get_args(Channel) if not getattr(turn.preferences, name)]
    buttons = [(tr("{setting}: on", setting=tr(SETTINGS[name].title)), f"/settings {name} on") for name in turned_off]
    turn.say(tr("Tap if you would like to:") if buttons else tr("Good: we can speak and listen again."), buttons)


async def _lesson(turn: Turn, request: Request) -> None:
    wants_english = turn.offers(Feature.IMMERSION) or re.search("(?i)english|英[语文語]", request.text)
    is_new = not (turn.offers(Feature.IMMERSION) or languages.studies_mandarin(turn) or lessons.history(turn.record))
    if wants_english and is_new and prose.is_mostly_chinese(request.text):
        await languages.set_up_for_a_child(turn)
    else:
        await turn.run("english" if wants_english else "review")


async def _paper(turn: Turn, request: Request) -> None:
    level = re.search("(?<![0-9])[1-6](?![0-9])", request.text)
    section = re.search("listening|reading|writing|speaking", request.text.lower())
    await turn.run("exam", " ".join(found[0] for found in (level, section) if found))


async def _hsk(turn: Turn, request: Request) -> None:
    await turn.run("hsk", "".join(re.findall("(?<![0-9])[1-6](?![0-9])", request.text)[:1]))


async def _exam(turn: Turn, request: Request) -> None:
    if turn.offers(Feature.LEVELS) and (aim := goals.button_for(turn, request.text)):
        turn.say(tr("I can plan your days for that."), [aim, (tr("Practice paper"), "/exam")])
    elif turn.offers(Feature.PATH) and (day := date_in(today_of(turn.record), request.text.lower())):
        # With no level named, the head cannot tell an exam's date from a journey's, so the learner does.
        buttons = [(tr("Get ready for a trip"), f"/goal trip on {day}"), (tr("My goal"), "/goal")]
        turn.say(tr("I can plan your days for that."), buttons)
    else:
        await turn.run("goal" if turn.offers(Feature.LEVELS) and not turn.preferences.goal else "today")


async def _trip(turn: Turn, request: Request) -> None:
    """A model may help at once. Planning the days up to the trip takes its date, and a tap."""
    is_answered = await consulting.respond(turn, request.text)
    if is_answered and (turn.activity or not turn.offers(Feature.PATH)):
        return
    if not turn.offers(Feature.PATH):
        await turn.run("scenario", "list")
    elif day := date_in(today_of(turn.record), request.text.lower()):
        turn.say(tr("I can plan your days for that."), [(tr("Get ready by {day}", day=day), f"/goal trip on {day}")])
    else:
        spans = [(tr("In a week"), "7 days"), (tr("In a month"), "1 month"), (tr("In 3 months"), "3 months")]
        buttons = [(label, f"/goal trip in {span}") for label, span in spans]
        turn.ask_for("/goal trip", tr("When do you leave? Tap one, or type a date."), buttons)


async def _break(turn: Turn, request: Request) -> None:
    """A break moves reviews, so it takes a tap."""
    if days := days_in(request.about.lower().removeprefix("for ")):
        turn.say(tr("Tap if you would like to:"), [(tr("Take {count} days off", count=days), f"/break {days}")])
    else:
        await turn.run("break")


async def _add(turn: Turn, request: Request) -> None:
    await turn.run("add", ", ".join(request.named) or questions.subject(turn, ""))


async def _reminder(turn: Turn, request: Request) -> None:
    is_a_time = re.fullmatch("(?i)[0-9]{1,2}([:.][0-9]{2} ?([ap]m)?| ?[ap]m)", request.about)
    await turn.run("settings", f"reminder {request.about if is_a_time else ''}")


async def _settings(turn: Turn, request: Request) -> None:
    await settings.as_requested(turn, request.text)


async def _help(turn: Turn, request: Request) -> None:
    if has_han(request.text) and not (turn.offers(Feature.READINGS) and languages.studies_mandarin(turn)):
        languages.help_in_chinese(turn)
    else:
        await turn.run("help")


async def _progress(turn: Turn, request: Request) -> None:
    """An admin who does not study asks about a learner, and whoever asks in Chinese about English is a parent."""
    in_chinese = prose.is_mostly_chinese(request.text)
    language = wording.CHINESE if in_chinese else turn.preferences.interface
    if not languages.is_a_learner(turn) and members(turn.record.db, turn.services.admins):
        turn.prefer(interface=language)
        wording.switch_to(language)
        await turn.run("report", f"{weekly.asked_about(turn, request.text)} {language}".strip())
    elif in_chinese and turn.record.learner.last_turn is None:
        languages.help_in_chinese(turn)
    elif in_chinese and turn.offers(Feature.IMMERSION):
        await weekly.send(turn, turn.record, language)
    else:
        await turn.run("progress")


async def _greeting(turn: Turn, request: Request) -> None:
    """A new learner of Mandarin may try a greeting too, so theirs is also looked up."""
    if not (has_han(request.text) and turn.activity is None):
        turn.say(tr("Hello!") if turn.activity else tr("Hello! What shall we do?"), _starters(turn))
        return
    languages.help_in_chinese(turn)
    if turn.offers(Feature.READINGS) and not turn.incoming.from_a_chinese_phone:
        await words.word(turn, request.text.strip("！!。"))


async def _nothing_shipped(turn: Turn, request: Request) -> bool:
    return False


async def _mistakes(turn: Turn, request: Request) -> None:
    questions.list_mistakes(turn)


# A model can only offer a setting or an erasure as a button, so it is asked about those last.
REQUESTS: dict[Kind, Entry] = {
    "say": Entry(_on_language, later("How to say it"), "if unsure"),
    "sound": Entry(_on_language, later("How it sounds"), "if unsure"),
    "mean": Entry(_on_language, later("What it means")),
    "entry": Entry(_on_language, later("Look up")),
    "compare": Entry(_on_language, later("The difference")),
    "examples": Entry(_on_language, later("Examples")),
    "explain": Entry(_on_language, later("Explain")),
    "why": Entry(_on_language, later("Why that was marked so")),
    "basics": Entry(_basics, later("Explain"), "if unsure"),
    "write": Entry(_write, later("Check it"), "last"),
    "mistakes": Entry(_mistakes, later("My mistakes")),
    "slower": Entry(_play_again, later("Slow"), "if unsure"),
    "repeat": Entry(_play_again, later("Again"), "if unsure"),
    "hint": Entry(_steer, later("A hint"), "if unsure"),
    "answer": Entry(_steer, later("The answer"), "if unsure"),
    "unknown": Entry(_steer, model="if unsure"),
    "skip": Entry(_steer, later("Skip"), "if unsure"),
    "time": Entry(_steer),
    "stop": Entry(_runs("stop"), later("Stop"), "if unsure"),
    "undo": Entry(_runs("undo"), later("Take back my answer"), "last"),
    "easier": Entry(_mood, later("Easier"), "if unsure"),
    "harder": Entry(_mood, later("Harder"), "if unsure"),
    "shorter": Entry(_mood, later("Shorter"), "if unsure"),
    "longer": Entry(_mood, later("Longer"), "if unsure"),
    "mute": Entry(_quiet, later("No speaking today"), "last"),
    "deaf": Entry(_quiet, later("No listening today"), "last"),
    "aloud": Entry(_aloud, later("Sound back on"), "last"),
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
    "lesson": Entry(_lesson, later("Lesson"), "if unsure"),
    "read": Entry(_runs("read", passes_on=True), later("My texts"), "last"),
    "placement": Entry(_runs("placement"), later("Find my level"), "if unsure"),
    "paper": Entry(_paper, later("Practice paper"), "if unsure"),
    "exam": Entry(_exam, later("My goal")),
    "trip": Entry(_trip, later("Get ready for a trip"), "last"),
    "today": Entry(_runs("today"), later("Today"), "if unsure"),
    "homework": Entry(_runs("homework"), later("Homework"), "last"),
    "break": Entry(_break, later("Time away"), "last"),
    "add": Entry(_add, later("Add to reviews")),
    "cards": Entry(_runs("words"), later("My words"), "last"),
    "progress": Entry(_progress, later("Progress"), "if unsure"),
    "hsk": Entry(_hsk, later("HSK audit"), "if unsure"),
    "memory": Entry(_runs("memory"), later("My notes"), "last"),
    "reminder": Entry(_reminder, later("Reminder"), "last"),
    "settings": Entry(_settings, later("Settings"), "last"),
    "export": Entry(_runs("export"), later("Export"), "last"),
    "forget": Entry(_runs("forget"), model="last"),
    "help": Entry(_help, later("Help"), "if unsure"),
    "chinese": Entry(_help),
    "robot": Entry(_says(later("I'm an AI tutor, not a person.")), model="if unsure"),
    "shy": Entry(_says(later("Every try makes you better."))),
    "greeting": Entry(_greeting, model="if unsure"),
    "thanks": Entry(_says(later("You're welcome.")), model="if unsure"),
    "pause": Entry(_says(later("No hurry.")), model="if unsure"),
    "ready": Entry(_says(later("Let's go on.")), model="if unsure"),
    "remark": Entry(_says(later("I hear you."))),
    "asks": Entry(_nothing_shipped),
    "open": Entry(_nothing_shipped),
}
