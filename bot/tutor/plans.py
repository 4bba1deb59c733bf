"""Plans of a few activities, and a learner's wish for things to be easier or harder."""

from bot.features.study import goals
from bot.kernel import preferences
from bot.kernel.turn import Choice, Turn
from bot.meaning.wishes import Destination, PlanStep, Wish
from bot.messages import BUTTON_BYTES, Button
from bot.tasks import offers
from bot.views.words import clip
from engine.courses.course import Feature
from engine.errors import InvalidArgument
from engine.wording import later, tr

LABELS: dict[Destination, str] = {
    "review": later("Review"),
    "speak": later("Speak"),
    "story": later("Story"),
    "scenario": later("Role-play"),
    "chat": later("Chat"),
    "grammar": later("Pattern"),
    "tones": later("Tones"),
    "write": later("Write"),
    "english": later("Lesson"),
    "placement": later("Find my level"),
    "sounds": later("Sounds"),
    "read": later("My texts"),
    "exam": later("Practice paper"),
    "goal": later("My goal"),
    "word": later("Look up"),
    "progress": later("Progress"),
    "hsk": later("HSK audit"),
    "memory": later("My notes"),
    "help": later("Help"),
    "settings": later("Settings"),
    "export": later("Export"),
    "forget": later("Erase my data"),
}
# These are only ever offered: the learner's own tap runs them.
_BY_TAP_ONLY = ("settings", "goal", "export", "forget")
# The wish that each kind of request stands for, and the word that it has been heard.
MOODS = {
    "easier": ({"difficulty": "easier", "size": "short"}, later("Of course. I'll keep it easy and short for now.")),
    "harder": ({"difficulty": "harder", "size": "usual"}, later("Good. I'll make it harder for now.")),
    "shorter": ({"size": "short"}, later("Of course. I'll keep it short for now.")),
    "longer": ({"size": "long"}, later("All right. Rounds will be longer for now.")),
}


def _label(step: PlanStep) -> str:
    name = tr(LABELS[step.activity])
    return tr("{activity}: {topic}", activity=name, topic=clip(step.topic, 36)) if step.topic else name


def _setting_button(turn: Turn, step: PlanStep) -> Choice:
    """Its label says exactly what a tap will change."""
    name, _, value = step.topic.partition(" ")
    if name not in preferences.SETTINGS:
        return tr(LABELS["settings"]), "/settings"
    try:
        label = preferences.line(preferences.changed(turn.preferences, name, value), name)
    except InvalidArgument:
        label = ""
    if value and label and len(step.command.encode()) <= BUTTON_BYTES:
        return tr("Set {setting}", setting=label), step.command
    return tr(preferences.SETTINGS[name].title), f"/settings {name}"


def _button(turn: Turn, step: PlanStep) -> Choice:
    if step.activity == "settings":
        return _setting_button(turn, step)
    if step.activity == "goal":
        return goals.button_for(turn, step.topic) or (tr(LABELS["goal"]), "/goal")
    if step.activity in _BY_TAP_ONLY:
        return _label(step), f"/{step.activity}"
    return offers.step_button(turn, _label(step), step)


def lay_out(turn: Turn, steps: list[PlanStep], start_now: bool) -> PlanStep | None:
    """Offer the steps as buttons. Gives the one to start at once, if any."""
    buttons = [_button(turn, step) for step in steps]
    starting = steps[0] if start_now and steps[0].activity not in _BY_TAP_ONLY else None
    waiting = buttons[1:] if starting else buttons
    if len(steps) > 1:
        turn.session.plan = [Button(*button) for button in waiting]
        lines = [f"{number}. {label}" for number, (label, _) in enumerate(buttons, 1)]
        turn.say("\n".join([tr("The plan:"), *lines]), [] if starting else buttons)
    elif waiting and turn.messages:
        turn.messages[-1].buttons[:0] = [Button(*button) for button in waiting]
    elif waiting:
        turn.say(tr("Tap if you would like to:"), waiting)
    return starting


def wish_for(turn: Turn, step: PlanStep) -> Wish:
    """What the step leaves as usual follows the learner's mood."""
    stated = step.model_dump(include={"words", "size", "difficulty"})
    return turn.wish.model_copy(update={name: value for name, value in stated.items() if value != "usual"})


def offer_next(turn: Turn) -> None:
    """An activity is over, and the plan has more."""
    if turn.session.plan and turn.messages:
        label, data = turn.session.plan[0]
        if data == "/continue":
            turn.messages[-1].buttons.insert(0, Button(label, data))
            turn.messages[-1].role = "question"
            return
        turn.messages[-1].buttons.insert(0, Button(tr("Next step ({step})", step=label), data))
        turn.next_steps.insert(0, tr("go on with your plan ({step}).", step=label))


def note_mood(turn: Turn, kind: str) -> None:
    changes, _ = MOODS[kind]
    turn.wish = turn.wish.model_copy(update=changes)
    turn.session.mood = turn.wish
    turn.session.mood_at = turn.ts


async def run_step(turn: Turn, step: PlanStep) -> None:
    turn.wish = wish_for(turn, step)
    await turn.run(step.activity, step.topic)
    if turn.activity is None:
        offer_next(turn)


async def follow_mood(turn: Turn, kind: str) -> None:
    note_mood(turn, kind)
    _, heard = MOODS[kind]
    buttons = [] if turn.activity else [(tr("Review"), "/review")]
    if kind == "harder" and turn.offers(Feature.PATH):
        buttons += [(tr("Test out of this unit"), "/path test"), (tr("Find my level"), "/placement")]
    turn.say(tr(heard), buttons)
    if turn.activity:
        await turn.activity.on_wish(turn, turn.wish)
