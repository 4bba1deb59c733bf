"""Give what came in to a command, to the current activity, or to the orchestrator."""

import difflib
import re

from bot.activities.care import cared_for
from bot.activities.turn import Turn
from bot.tutor import commands, free_text, notices
from bot.tutor.pages import data, start, words
from bot.views.words import clip
from engine.errors import InvalidArgument
from engine.practice.evaluation import Said

MAX_TEXT = 4096
MAX_ANSWER = 300
DOUBLE_TAP_SECONDS = 2
_COMMAND = re.compile(r"[/／]([A-Za-z_]\w*)(?:@\w+)?\s*(.*)", re.DOTALL | re.ASCII)
_MEANING_QUESTION = re.compile(
    r"(?i)what(?: does|(?:'s| is) the meaning of) \W?(?!(?:it|this|that)\b)(\w+)\W?(?: mean)?\W*"
)
_PLAIN_COMMANDS = {"stop": "/stop", "quit": "/stop", "exit": "/stop", "help": "/help", "undo": "/undo"}


def _ways_to_type(label: str) -> tuple[str, ...]:
    label = label.casefold()
    return (label, label.partition(",")[0]) if label.startswith(("yes,", "no,")) else (label,)


async def route(turn: Turn) -> None:
    incoming, session = turn.incoming, turn.session
    if _closed_lapsed_activities(turn) and not (
        incoming.button or (incoming.text or "").startswith("/") or incoming.file
    ):
        cared_for(turn, incoming.text or "")
        return
    if incoming.notice:
        notices.handle(turn)
        return
    awaited, session.awaiting = session.awaiting, ""
    previous, session.last_button = session.last_button, (incoming.button or "", turn.ts)
    if incoming.button is not None:
        twice = incoming.button == previous[0] and turn.ts - previous[1] < DOUBLE_TAP_SECONDS
        await _button(turn, incoming.button, twice)
    elif incoming.voice:
        await (
            turn.activity.on_voice(turn, incoming.voice) if turn.activity else words.stray_voice(turn, incoming.voice)
        )
    elif incoming.file:
        await data.import_file(turn, incoming.file)
    elif incoming.text and incoming.text.strip():
        await _text(turn, incoming.text.strip(), awaited)
    elif incoming.unsupported == "edit":
        turn.say("I don't read edits, so send that again as a new message.")
    else:
        turn.say("I can only read text, voice notes and word lists.")


def _closed_lapsed_activities(turn: Turn) -> bool:
    if turn.session.paused and commands.load_activity(turn.session.paused).on_wake(turn):
        turn.session.paused, turn.english_only = None, False
    if lapsed := bool(turn.activity and turn.activity.on_wake(turn)):
        turn.end()
    return lapsed and turn.incoming.notice is None


async def _button(turn: Turn, pressed: str, twice: bool = False) -> None:
    prompt = turn.session.prompt
    if _COMMAND.fullmatch(pressed):
        if twice:
            turn.say("I got that tap already.")
        else:
            await run_command(turn, pressed)
    elif turn.activity and prompt and any(button.data == pressed for button in prompt.buttons):
        await turn.activity.on_button(turn, pressed.partition(":")[2])
    else:
        turn.say("That button belongs to an earlier question, so it changed nothing.")


async def _text(turn: Turn, text: str, awaited: str) -> None:
    if len(text) > MAX_TEXT:
        raise InvalidArgument(f"That is more than {MAX_TEXT} characters. Send a long list as a file.")
    in_lesson = turn.activity is not None and turn.activity.name == "english"
    typed = text.casefold().strip(".!")
    chosen = next((button for button in turn.session.offered if typed in _ways_to_type(button.label)), None)
    if _COMMAND.fullmatch(text):
        await run_command(turn, text)
    elif chosen and not (awaited and chosen.data.startswith(awaited)):
        await _button(turn, chosen.data)
    elif awaited and not start.moves_on(awaited, text):
        await run_command(turn, f"{awaited} {text}")
    elif (
        not in_lesson and typed in _PLAIN_COMMANDS and not any(typed in button.label for button in turn.session.offered)
    ):
        await run_command(turn, _PLAIN_COMMANDS[typed])
    elif not in_lesson and turn.preferences.course == "zh" and words.is_word_list(turn, text):
        await data.import_bytes(turn, text.encode())
    elif turn.activity is None:
        if command := await free_text.respond(turn, text):
            await run_command(turn, command)
    elif not in_lesson and len(text) > MAX_ANSWER:
        turn.say("That is too long for an answer here.")
    elif not in_lesson and (asked := _MEANING_QUESTION.fullmatch(text)):
        await words.word(turn, asked[1])
    elif in_lesson or len(text) < 16 or not cared_for(turn, text):
        await turn.activity.on_text(turn, Said(text))


async def run_command(turn: Turn, text: str) -> None:
    """Buttons come through here too, so rights are checked on both."""
    found = _COMMAND.fullmatch(text.strip())
    assert found
    name, command = found[1].lower(), commands.COMMANDS.get(found[1].lower())
    if command is None:
        near = difflib.get_close_matches(
            name, [known for known, _ in commands.menu(turn.preferences.course, turn.is_admin)], 1
        )
        turn.say(
            f"I don't know /{clip(name, 30)}. " + (f"Did you mean /{near[0]}?" if near else "/help lists what I do.")
        )
    elif command.admin and not turn.is_admin:
        turn.say(f"Only an admin can use /{name}.")
    elif command.mandarin_only and turn.preferences.course != "zh":
        turn.say(f"/{name} belongs to the Mandarin course. You can change course in /settings.")
    else:
        await commands.handler(name)(turn, found[2].strip())
