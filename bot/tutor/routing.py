"""Give what came in to a command, to the current activity, or to the orchestrator."""

import difflib
import re

from bot.activities.care import cared_for
from bot.activities.turn import Turn
from bot.tutor import commands, notices
from bot.tutor.pages import data, words
from bot.views.words import clip
from engine.errors import InvalidArgument
from engine.lexicon.words import has_han, only_han
from engine.practice.evaluation import Said

MAX_TEXT = 4096
MAX_ANSWER = 300
DOUBLE_TAP_SECONDS = 2
_COMMAND = re.compile(r"[/／]([A-Za-z_]\w*)(?:@\w+)?\s*(.*)", re.DOTALL | re.ASCII)


async def route(turn: Turn) -> None:
    incoming, session = turn.incoming, turn.session
    if _closed_lapsed_activities(turn) and not (incoming.button or (incoming.text or "").startswith("/") or incoming.file):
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
        await (turn.activity.on_voice(turn, incoming.voice) if turn.activity else words.stray_voice(turn, incoming.voice))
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
            turn.say("Already done.")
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
    chosen = next((button for button in turn.session.offered if button.label.casefold() == typed), None)
    if _COMMAND.fullmatch(text):
        await run_command(turn, text)
    elif chosen and not (awaited and chosen.data.startswith(awaited)):
        await _button(turn, chosen.data)
    elif awaited:
        await run_command(turn, f"{awaited} {text}")
    elif not in_lesson and turn.preferences.course == "zh" and words.is_word_list(turn, text):
        await data.import_bytes(turn, text.encode())
    elif turn.activity is None:
        await _free_text(turn, text)
    elif not in_lesson and len(text) > MAX_ANSWER:
        turn.say("That is too long for an answer here.")
    elif in_lesson or len(text) < 16 or not cared_for(turn, text):
        await turn.activity.on_text(turn, Said(text))


async def _free_text(turn: Turn, text: str) -> None:
    from bot.orchestrator import routing

    if cared_for(turn, text):
        return
    if has_han(text) and turn.preferences.course == "en":
        turn.say("Let's keep to English. Try /english for a lesson.")
    elif has_han(text) and (len(re.findall("[A-Za-z]{2,}", text)) < 2 or len(only_han(text)) > 12 or not re.search(r"(?i)\b(what|how|why|when|mean|say|add|vs|explain|difference|story|test|use|is)\b", text)):
        words.gloss_text(turn, text)
    else:
        found = await routing.route(turn.planner, text[:500])
        if found.intent == "answer":
            turn.say(f"{turn.display.inline(found.reply)}\n(From a language model, unchecked.)")
        elif found.intent == "help":
            turn.say("Pick something to do, or see /help for all of it.", _starters(turn))
        else:
            await run_command(turn, f"/{found.intent} {found.argument if found.intent != 'settings' else ''}")


def _starters(turn: Turn) -> list[tuple[str, str]]:
    last = ("Story", "/story") if turn.preferences.course == "zh" else ("Lesson", "/english")
    return [("Review", "/review"), ("Speak", "/speak"), last]


async def run_command(turn: Turn, text: str) -> None:
    """Buttons come through here too, so rights are checked on both."""
    found = _COMMAND.fullmatch(text.strip())
    assert found
    name, command = found[1].lower(), commands.COMMANDS.get(found[1].lower())
    if command is None:
        near = difflib.get_close_matches(name, [known for known, _ in commands.menu(turn.preferences.course, turn.is_admin)], 1)
        turn.say(f"I don't know /{clip(name, 30)}. " + (f"Did you mean /{near[0]}?" if near else "/help lists what I do."))
    elif command.admin and not turn.is_admin:
        turn.say(f"Only an admin can use /{name}.")
    elif command.mandarin_only and turn.preferences.course != "zh":
        turn.say(f"/{name} belongs to the Mandarin course. You can change course in /settings.")
    else:
        await commands.handler(name)(turn, found[2].strip())
