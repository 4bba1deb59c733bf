"""Respond to a question, a request or a remark, in mid-task or not. None of them is graded."""

import re

from bot.activities import writing
from bot.kernel.turn import Turn
from bot.orchestrator import asks, tutoring
from bot.orchestrator.asks import Ask
from bot.orchestrator.tutoring import TutorReply
from bot.tutor import commands
from bot.tutor.pages import goals, plans, questions
from engine.content.safety import safety
from engine.courses.course import Feature
from engine.lexicon.words import has_han
from engine.scheduling import reviews
from engine.spans import joined
from engine.store import tutor_notes
from engine.wording import later, tr

# A request of up to this many words says no more than its pattern shows.
PLAIN_REQUEST = 8
_COMMANDS = ("review", "speak", "story", "scenario", "chat", "tones", "add", "progress", "hsk", "memory", "export")
# Only the learner's own words may change a setting or lead to an erasure.
_NEVER_BY_MODEL = ("write", "settings", "forget", "export", "memory")
_SMALL_TALK = {
    "pause": later("No hurry."),
    "thanks": later("You're welcome."),
    "remark": later("I hear you."),
}


async def respond(turn: Turn, text: str, ask: Ask | None) -> bool:
    """Gives whether there was anything to say. Code answers what is plain, and a model the rest if it can."""
    rules = safety(turn.services.content_dir)
    if not (ask and ask.kind == "write") and rules.shows("personal_details", text):
        turn.say(rules.personal_reply)
        return True
    if not (ask and _is_plain(turn, text, ask)) and (reply := await tutoring.consult(turn.planner, text)):
        await _carry_out(turn, reply)
        return True
    return ask is not None and await _built_in(turn, ask)


def _is_plain(turn: Turn, text: str, ask: Ask) -> bool:
    """Whether a model could add nothing but a wait."""
    if ask.kind in _NEVER_BY_MODEL:
        return True
    if ask.guessed or len(text.split()) > PLAIN_REQUEST:
        return False
    if ask.kind in ("say", "sound"):
        return questions.is_in_dictionary(turn, questions.subject(turn, ask.about))
    if ask.kind in asks.ABOUT_THE_TASK:
        return turn.activity is not None
    return ask.kind in (*plans.MOODS, "pause", "thanks", "progress")


async def _carry_out(turn: Turn, reply: TutorReply) -> None:
    for message in reply.messages:
        turn.say(turn.display.inline(message), role="teaching", long=True)
    if reply.examples:
        turn.say("\n\n".join(map(turn.display.line, reply.examples)), role="teaching")
    lines = []
    only_talks = reply.messages and not reply.plan and reply.control == "none"
    if reply.examples or only_talks or any(map(has_han, reply.messages)):
        lines.append(tr("(From a language model, unchecked.)"))
    for word in reply.add:
        turn.write(reviews.add, word)
        lines.append(tr("Added: {word}", word=turn.display.entry(word)))
    for note in reply.notes:
        turn.write(tutor_notes.add, note)
        lines.append(tr("Noted, in /memory: {note}", note=turn.display.inline(note)))
    if lines:
        turn.say("\n".join(lines))
    if reply.control in plans.MOODS and reply.plan:
        plans.note_mood(turn, reply.control)
    elif reply.control in plans.MOODS:
        await _follow_mood(turn, reply.control, is_acknowledged=bool(reply.messages))
    elif reply.control != "none":
        await _built_in(turn, Ask(reply.control))
    steps = [step for step in reply.plan if commands.COMMANDS[step.activity].applies_to(turn.course)]
    if steps and (first := plans.lay_out(turn, steps, reply.start_now and not turn.asked)):
        await commands.run_step(turn, first)
    if not turn.messages:
        turn.say(questions.needs_a_model(turn))


async def _built_in(turn: Turn, ask: Ask) -> bool:
    if ask.kind in _SMALL_TALK:
        turn.say(tr(_SMALL_TALK[ask.kind]))
    elif ask.kind in plans.MOODS:
        await _follow_mood(turn, ask.kind)
    elif ask.kind in ("hint", "answer", "skip", "stop"):
        await _steer(turn, ask.kind)
    elif ask.kind == "trip" and turn.offers(Feature.LEVELS):
        plans.lay_out(turn, plans.for_a_trip(), start_now=False)
    elif ask.kind == "exam" and turn.offers(Feature.LEVELS) and (aim := goals.button_for(turn, ask.about)):
        turn.say(tr("I can plan your days for that."), [aim, (tr("Practice paper"), "/exam")])
    elif ask.kind == "exam" and turn.offers(Feature.LEVELS):
        await commands.run_command(turn, "/today" if turn.preferences.goal else "/goal")
    elif ask.kind == "write" and turn.activity:
        await writing.check_in_passing(turn, ask.about)
    elif command := _command_for(turn, ask):
        await commands.run_command(turn, command)
    else:
        return await _answer(turn, ask)
    return True


def _command_for(turn: Turn, ask: Ask) -> str:
    if ask.kind == "paper":
        level = re.search("[1-6]", ask.about)
        section = re.search("listening|reading|writing", ask.about)
        return " ".join(["/exam", *(found[0] for found in (level, section) if found)])
    if ask.kind in (*_COMMANDS, *_NEVER_BY_MODEL, "grammar"):
        return f"/{ask.kind} {ask.about}"
    if ask.kind == "lesson":
        return "/english" if ask.about or turn.offers(Feature.IMMERSION) else "/review"
    return ""


async def _answer(turn: Turn, ask: Ask) -> bool:
    match ask.kind:
        case "say":
            return await questions.how_to_say(turn, ask.about)
        case "mean":
            return questions.what_it_means(turn, ask.about)
        case "sound":
            return await questions.how_it_sounds(turn, ask.about)
        case "compare":
            return questions.compare(turn, ask.about)
        case "examples":
            return questions.examples(turn, ask.about)
        case "explain":
            return await questions.explain(turn, ask.about)
        case "why":
            return await questions.why(turn, ask.about)
        case "slower" | "repeat":
            return await questions.play_again(turn, slow=ask.kind == "slower")
        case "mistakes":
            questions.list_mistakes(turn)
            return True
    return False


async def _follow_mood(turn: Turn, kind: str, is_acknowledged: bool = False) -> None:
    plans.note_mood(turn, kind)
    _, heard = plans.MOODS[kind]
    if not is_acknowledged:
        turn.say(tr(heard), [] if turn.activity else [(tr("Review"), "/review")])
    if turn.activity:
        await turn.activity.on_wish(turn, turn.wish)


async def _steer(turn: Turn, kind: str) -> None:
    """Do what the open question's own button would."""
    prompt = turn.session.prompt
    actions = [button.data.partition(":")[2] for button in prompt.buttons] if prompt else []
    if kind == "stop":
        await commands.stop(turn, "")
    elif turn.activity is None and kind == "hint":
        await commands.show_help(turn, "")
    elif turn.activity is None:
        turn.say(tr("No question is open."), [(tr("Review"), "/review")])
    elif kind == "skip":
        await turn.activity.on_skip(turn)
    elif kind in actions:
        await turn.activity.on_button(turn, kind)
    elif kind == "answer" and turn.open_task and turn.open_task.word:
        questions.what_it_means(turn, "")
    elif turn.open_task and turn.open_task.expects in ("tap", "voice"):
        await _explain_what_is_shown(turn)
    else:
        turn.say(tr('I have no further hint for this one. Have a go, or say "skip".'))


async def _explain_what_is_shown(turn: Turn) -> None:
    if not await questions.how_it_sounds(turn, ""):
        turn.say(tr("There is nothing to get right here."))


def admit_defeat(turn: Turn, text: str) -> None:
    """Nothing could answer it, and the learner is told why."""
    if turn.activity and not asks.is_question(text):
        turn.say(tr("I didn't take that as your answer, and I can't chat about it without a language model."))
        return
    can_do = tr('I can tell you how to say a word, what one means or how it sounds, and act on "skip" or "easier".')
    if turn.offers(Feature.IMMERSION):
        can_do = tr('I can tell you what a word means, and act on "skip" or "easier".')
    buttons = [] if turn.activity else [(tr("Review"), "/review"), (tr("Help"), "/help")]
    turn.say(joined(" ", [questions.needs_a_model(turn), can_do]), buttons)
