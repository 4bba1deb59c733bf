"""Give what came in to a command, to the current activity, or to the orchestrator."""

import difflib
import re

from bot.activities.care import answer_distress
from bot.kernel.turn import Activity, Turn
from bot.messages import Button
from bot.tutor import commands, free_text, notices
from bot.tutor.pages import data, start, words
from bot.views.words import clip
from engine import courses
from engine.courses.course import Feature
from engine.courses.judging import Said
from engine.errors import InvalidArgument
from engine.wording import later, tr

MAX_TEXT = 4096
MAX_ANSWER = 300
# A shorter text in mid-task is an answer, even where it reads like distress.
SHORTEST_DISTRESS = 16
DOUBLE_TAP_SECONDS = 2
_COMMAND = re.compile(r"[/／](?P<name>[A-Za-z_]\w*)(?:@\w+)?\s*(?P<argument>.*)", re.DOTALL | re.ASCII)
_MEANING_QUESTION = re.compile(
    r"(?i)what(?: does|(?:'s| is) the meaning of) \W?(?!(?:it|this|that)\b)(?P<word>\w+)\W?(?: mean)?\W*"
)
_PLAIN_COMMANDS = {"stop": "/stop", "quit": "/stop", "exit": "/stop", "help": "/help", "undo": "/undo"}


async def route(turn: Turn) -> None:
    incoming = turn.incoming
    has_lapsed = _close_lapsed_activities(turn)
    if incoming.notice:
        notices.handle(turn)
        return
    stands_alone = incoming.button or incoming.file or (incoming.text or "").startswith("/")
    if has_lapsed and not stands_alone:
        # It was meant for a question that has just been put away.
        answer_distress(turn, incoming.text or "")
        return
    awaited = turn.session.awaiting
    turn.session.awaiting = ""
    is_double_tap = _note_button(turn)
    if incoming.button is not None:
        await _button(turn, incoming.button, is_double_tap)
    elif incoming.voice and turn.activity:
        await turn.activity.on_voice(turn, incoming.voice)
    elif incoming.voice:
        await words.stray_voice(turn, incoming.voice)
    elif incoming.file:
        await data.import_file(turn, incoming.file)
    elif incoming.text and incoming.text.strip():
        await _text(turn, incoming.text.strip(), awaited)
    elif incoming.unsupported == "edit":
        turn.say(tr("I don't read edits, so send that again as a new message."))
    else:
        turn.say(tr("I can only read text, voice notes and word lists."))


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
    is_command = _COMMAND.fullmatch(pressed)
    if is_command and is_double_tap:
        turn.say(tr("I got that tap already."))
    elif is_command:
        await run_command(turn, pressed)
    elif turn.activity and prompt and any(button.data == pressed for button in prompt.buttons):
        _, _, action = pressed.partition(":")
        await turn.activity.on_button(turn, action)
    else:
        turn.say(tr("That button belongs to an earlier question, so it changed nothing."))


def _typed_button(turn: Turn, typed: str) -> Button | None:
    """A choice may be typed as its label, and "Yes, …" or "No, …" as its first word."""
    for button in turn.session.offered:
        label = button.label.casefold()
        first_word, comma, _ = label.partition(",")
        if typed == label or (comma and typed == first_word and typed in (tr("yes"), tr("no"))):
            return button
    return None


async def _text(turn: Turn, text: str, awaited: str) -> None:
    if len(text) > MAX_TEXT:
        raise InvalidArgument(tr("That is more than {limit} characters. Send a long list as a file.", limit=MAX_TEXT))
    typed = text.casefold().strip(".!")
    could_be_an_option = any(typed in button.label for button in turn.session.offered)
    if _COMMAND.fullmatch(text):
        await run_command(turn, text)
    elif chosen := _typed_button(turn, typed):
        await _button(turn, chosen.data)
    elif awaited and not start.moves_on(awaited, text):
        await run_command(turn, f"{awaited} {text}")
    elif turn.activity and turn.activity.hears_everything:
        await turn.activity.on_text(turn, Said(text))
    elif typed in _PLAIN_COMMANDS and not could_be_an_option:
        await run_command(turn, _PLAIN_COMMANDS[typed])
    elif turn.offers(Feature.READINGS) and words.is_word_list(turn, text):
        await data.import_bytes(turn, text.encode())
    elif turn.activity:
        await _in_mid_task(turn, turn.activity, text)
    elif command := await free_text.respond(turn, text):
        await run_command(turn, command)


async def _in_mid_task(turn: Turn, activity: Activity, text: str) -> None:
    if len(text) > MAX_ANSWER:
        turn.say(tr("That is too long for an answer here."))
    elif asked := _MEANING_QUESTION.fullmatch(text):
        await words.word(turn, asked["word"])
    elif len(text) < SHORTEST_DISTRESS or not answer_distress(turn, text):
        await activity.on_text(turn, Said(text))


async def run_command(turn: Turn, text: str) -> None:
    """Buttons come through here too, so rights are checked on both."""
    found = _COMMAND.fullmatch(text.strip())
    assert found
    name = found["name"].lower()
    command = commands.COMMANDS.get(name)
    if command is None:
        _unknown_command(turn, name)
    elif command.admin and not turn.is_admin:
        turn.say(tr("Only an admin can use /{command}.", command=name))
    elif not command.applies_to(turn.course):
        home = next(filter(command.applies_to, courses.BY_CODE.values()))
        elsewhere = later("/{command} belongs to the {course} course. You can change course in /settings.")
        turn.say(tr(elsewhere, command=name, course=tr(home.name)))
    else:
        await commands.handler(name)(turn, found["argument"].strip())


def _unknown_command(turn: Turn, name: str) -> None:
    known = [known for known, _ in commands.menu(turn.course.code, turn.is_admin)]
    if near := difflib.get_close_matches(name, known, 1):
        turn.say(tr("I don't know /{name}. Did you mean /{near}?", name=clip(name, 30), near=near[0]))
    else:
        turn.say(tr("I don't know /{name}. /help lists what I do.", name=clip(name, 30)))
