"""Give what came in to a command, to the current activity, or to the orchestrator."""

from bot.activities import sound, writing
from bot.activities.care import answer_distress
from bot.activities.reader import opening
from bot.kernel.turn import Activity, NotATry, Turn
from bot.messages import Attachment, Button
from bot.orchestrator import tries
from bot.orchestrator.open_task import OpenTask
from bot.tutor import commands, free_text, languages, notices
from bot.tutor.commands import run_command
from bot.tutor.pages import imports, plans, start, words
from bot.views.words import clip
from engine import courses, wording
from engine.courses.course import Course, Feature
from engine.courses.judging import Said
from engine.errors import InvalidArgument
from engine.practice.ladder import gives_away
from engine.wording import tr

MAX_TEXT = 4096
MAX_ANSWER = 300
# A shorter text in mid-task is an answer, even where it reads like distress.
SHORTEST_DISTRESS = 16
SHORTEST_READING = 5
DOUBLE_TAP_SECONDS = 2
_PLAIN_COMMANDS = {"stop": "/stop", "quit": "/stop", "exit": "/stop", "help": "/help", "undo": "/undo"}


async def route(turn: Turn) -> None:
    incoming = turn.incoming
    has_lapsed = _close_lapsed_activities(turn)
    if incoming.notice:
        with wording.in_language(turn.preferences.interface):
            await notices.handle(turn)
        return
    stands_alone = incoming.button or incoming.file or incoming.photo or (incoming.text or "").startswith("/")
    if has_lapsed and not stands_alone:
        # It was meant for a question that has just been put away.
        answer_distress(turn, incoming.text or "")
        return
    activity = turn.activity
    task = activity.open_task(turn) if activity else None
    turn.open_task = task
    try:
        await _dispatch(turn)
    except NotATry as aside:
        turn.said = aside.said.text
        await free_text.respond_to(turn, aside.said)
    if activity and task and turn.activity is activity and not turn.asked:
        _note_help(turn, activity, task)
    if activity and turn.activity is None:
        plans.offer_next(turn)


async def _dispatch(turn: Turn) -> None:
    incoming = turn.incoming
    awaited = turn.session.awaiting
    turn.session.awaiting = ""
    is_double_tap = _note_button(turn)
    if incoming.button is not None:
        await _button(turn, incoming.button, is_double_tap)
    elif incoming.photo:
        await opening.open_file(turn, incoming.photo)
    elif incoming.file and _is_to_be_read(turn, awaited):
        await opening.open_file(turn, incoming.file)
    elif incoming.voice and (_is_to_be_read(turn, awaited) or (incoming.forwarded and not turn.activity)):
        await opening.open_voice(turn, incoming.voice)
    elif incoming.voice and turn.activity:
        await _voice(turn, turn.activity, incoming.voice)
    elif incoming.voice:
        await voice_outside_an_activity(turn, incoming.voice)
    elif incoming.file:
        await imports.import_file(turn, incoming.file)
    elif incoming.text and incoming.text.strip():
        await _text(turn, incoming.text.strip(), awaited)
    elif incoming.unsupported == "edit":
        turn.say(tr("I don't read edits, so send that again as a new message."))
    else:
        turn.say(tr("I can only read text, voice notes, photos and files."))
    if awaited.startswith("/start ") and (incoming.button or incoming.text or "").startswith("/help"):
        turn.session.awaiting = awaited


def _is_to_be_read(turn: Turn, awaited: str) -> bool:
    return awaited == "/read" or turn.incoming.caption.lower().startswith("/read")


def _is_no_reading(turn: Turn, awaited: str, text: str) -> bool:
    """The list of texts invites one, and takes for it nothing that is short or in another language."""
    return awaited == "/read" and (courses.of_text(text) is not turn.course or len(text) < SHORTEST_READING)


def _close_lapsed_activities(turn: Turn) -> bool:
    """Gives whether the current activity was one."""
    if turn.session.paused and commands.load_activity(turn.session.paused).on_wake(turn):
        turn.session.paused = None
        turn.english_only = False
    if turn.activity and turn.activity.on_wake(turn):
        turn.end()
        return True
    return False


def _note_button(turn: Turn) -> bool:
    """Remember what was pressed. Gives whether the same was pressed a moment ago."""
    pressed, pressed_at = turn.session.last_button
    turn.session.last_button = (turn.incoming.button or "", turn.ts)
    return turn.incoming.button == pressed and turn.ts - pressed_at < DOUBLE_TAP_SECONDS


async def _button(turn: Turn, pressed: str, is_double_tap: bool = False) -> None:
    prompt = turn.session.prompt
    is_command = commands.COMMAND.fullmatch(pressed)
    turn.said = next((f"[{label}]" for label, data in turn.session.offered if data == pressed), "")
    if is_command and is_double_tap:
        turn.say(tr("I got that tap already."))
    elif is_command:
        turn.session.plan = [step for step in turn.session.plan if step.data != pressed]
        await run_command(turn, pressed)
    elif turn.activity and prompt and any(button.data == pressed for button in prompt.buttons):
        _, _, action = pressed.partition(":")
        turn.answers_by_button = True
        await turn.activity.on_button(turn, action)
    else:
        turn.say(tr("That button belongs to an earlier question, so it changed nothing."))


def _typed_button(turn: Turn, typed: str) -> Button | None:
    """A choice may be typed as its label, and "Yes, …" or "No, …" as its first word."""
    for button in turn.session.offered:
        label = button.label.casefold()
        first_word, comma, _ = label.replace("，", ",").partition(",")
        if typed == label or (comma and typed == first_word and typed in (tr("yes"), tr("no"))):
            return button
    return None


def _is_the_answer(turn: Turn, text: str) -> bool:
    """A word may mean "hint", "stop" or "listen"."""
    task = turn.open_task
    return task is not None and task.expects == "meaning" and tries.names_the_answer(turn.lexicon, task, text)


async def _text(turn: Turn, text: str, awaited: str) -> None:
    if len(text) > MAX_TEXT:
        raise InvalidArgument(
            tr("That is more than {limit} characters. Send a long list or text as a file.", limit=MAX_TEXT)
        )
    typed = text.casefold().strip(".!")
    if commands.COMMAND.fullmatch(text):
        await run_command(turn, text)
    elif (chosen := _typed_button(turn, typed)) and (":pick" in chosen.data or not _is_the_answer(turn, text)):
        await _button(turn, chosen.data)
    elif awaited and not start.moves_on(awaited, text) and not _is_no_reading(turn, awaited, text):
        await run_command(turn, f"{awaited} {text}")
    elif turn.activity and turn.activity.hears_everything:
        await turn.activity.on_text(turn, Said(text))
    elif typed in _PLAIN_COMMANDS and not _is_the_answer(turn, text):
        await run_command(turn, _PLAIN_COMMANDS[typed])
    elif not turn.activity and languages.help_in_chinese(turn, text):
        return
    elif turn.offers(Feature.READINGS) and words.is_word_list(turn, text):
        await imports.import_bytes(turn, text.encode())
    elif turn.activity and not turn.incoming.forwarded:
        await _in_mid_task(turn, turn.activity, Said(text))
    else:
        await free_text.respond(turn, text)


async def _in_mid_task(turn: Turn, activity: Activity, said: Said) -> None:
    if len(said.text) >= SHORTEST_DISTRESS and answer_distress(turn, said.text):
        return
    answer = _answer_in(turn, activity, said.text)
    if answer is None:
        await free_text.respond_to(turn, said)
    elif len(answer) > activity.longest_answer:
        turn.say(
            tr("That is too long for an answer here."),
            [writing.check_button(turn, answer), opening.read_button(turn, answer)],
        )
    else:
        await activity.on_text(turn, said._replace(text=answer))


def _answer_in(turn: Turn, activity: Activity, text: str) -> str | None:
    """The learner's try at the open task, or None if the text is an aside."""
    task = activity.open_task(turn)
    course = activity.own_course or turn.course
    ask = free_text.request_in(turn, text)
    if offered := tries.offered_for_checking(turn.lexicon, task, ask):
        return offered
    if tries.is_a_try(turn.lexicon, course, task, text[:MAX_ANSWER], ask):
        return tries.bare_answer(turn.lexicon, course, task, text) if len(text) <= MAX_ANSWER else text
    return None


async def _voice(turn: Turn, activity: Activity, note: Attachment) -> None:
    course = activity.listens_in(turn)
    if course is None:
        await activity.on_voice(turn, note)
        return
    said = await _heard(turn, note, course)
    turn.say(tr("I heard: {text}", text=turn.display.short(clip(said.text, 120))))
    await _in_mid_task(turn, activity, said)


async def _heard(turn: Turn, note: Attachment, course: Course) -> Said:
    """What makes little sense in the language expected may be a question in the learner's other one."""
    said = await sound.transcribe(turn, note, course.code)
    other = turn.course if course is not turn.course else courses.ENGLISH
    if said.doubtful and other is not course:
        said = await sound.as_request(turn, note, other) or said
    turn.said = said.text
    return said


async def voice_outside_an_activity(turn: Turn, note: Attachment) -> None:
    speak = [(tr("Speak"), "/speak")]
    if not turn.services.speech.can_transcribe:
        turn.say(tr("There is nothing to say aloud just now. /speak gives you a phrase."), speak)
        return
    said = await _heard(turn, note, turn.course)
    turn.say(tr("I heard: {text}", text=clip(said.text, 200)))
    await free_text.respond_to(turn, said)


def _note_help(turn: Turn, activity: Activity, task: OpenTask) -> None:
    """Whatever was said beside the task, and by whom, it has helped if it gave some of the task away."""
    shown = "\n".join(message.text for message in turn.messages if message.role == "teaching")
    if shown and gives_away(turn.lexicon, shown, task.secrets):
        activity.on_help()
