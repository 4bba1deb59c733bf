"""Requests that steer what is going on: hints, repeats, an easier time, and quiet."""

from typing import get_args

from bot.features.study.review import longer_activity
from bot.features.words import questions
from bot.kernel.preferences import SETTINGS
from bot.kernel.session import Channel
from bot.kernel.turn import Choice, Turn
from bot.meaning.meanings import Request
from bot.tasks import means
from bot.tutor import commands, plans
from engine.wording import tr


def starters(turn: Turn) -> list[Choice]:
    return [] if turn.activity else [(tr("Today"), "/today"), (tr("Review"), "/review"), longer_activity(turn)]


async def play_again(turn: Turn, request: Request) -> bool:
    return await questions.play_again(turn, slow=request.kind == "slower") or await steer(turn, request)


async def steer(turn: Turn, request: Request) -> bool:
    """Do what the open question's own button would."""
    prompt = turn.session.prompt
    task = turn.open_task
    actions = [button.data.partition(":")[2] for button in prompt.buttons] if prompt else []
    wanted = "hint" if request.kind == "unknown" else request.kind
    if turn.activity is None or task is None:
        turn.say(tr("No question is open."), [*starters(turn), (tr("Help"), "/help")])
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


async def mood(turn: Turn, request: Request) -> None:
    await plans.follow_mood(turn, request.kind)


async def quiet(turn: Turn, request: Request) -> None:
    channel: Channel = "speaking" if request.kind == "mute" else "listening"
    means.do_without_today(turn, channel)
    told = tr("No speaking today, then.") if channel == "speaking" else tr("No listening today, then.")
    turn.say(
        told, [(tr("Turn it back on"), f"/settings {channel} on"), (tr("Keep it off"), f"/settings {channel} off")]
    )
    if turn.activity:
        await turn.activity.on_quiet(turn)


async def encourage(turn: Turn, request: Request) -> None:
    kind_words = tr("It is hard, and that is not your fault. Every try makes you better.")
    if turn.activity is None:
        turn.say(kind_words, starters(turn))
        return
    easier = f"/meant {commands.MEANT.keep(turn, Request('easier'))}"
    turn.say(kind_words, [(tr("Easier"), easier), (tr("Stop"), "/stop")])


async def aloud(turn: Turn, request: Request) -> None:
    """It lifts the day's quiet. A lasting setting takes a tap."""
    turn.session.off_on = {}
    turned_off = [name for name in get_args(Channel) if not getattr(turn.preferences, name)]
    buttons = [(tr("{setting}: on", setting=tr(SETTINGS[name].title)), f"/settings {name} on") for name in turned_off]
    turn.say(tr("Tap if you would like to:") if buttons else tr("Good: we can speak and listen again."), buttons)
