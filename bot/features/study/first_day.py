"""What a beginner's very first round has beside its words."""

from bot.kernel.turn import Turn
from bot.tasks.sequence import AnyTask
from bot.tasks.speak import SpeakTask
from bot.tasks.teach import TeachTask
from engine import wording
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Line
from engine.wording import later, tr

_GREETING = Line("你好！", "Hello!")
_NAME = Line("我叫小月。", "My name is Xiaoyue.")
_REMINDERS = ("08:00", "19:00")
TONE_PRIMER = later(
    "Every syllable has a tone: mā is high, má rises, mǎ is low, mà falls. "
    "To type them, add a digit: ma1, ma2, ma3, ma4."
)


def exchange(turn: Turn) -> list[AnyTask]:
    """Two lines to say, then a voice note, which brings the first picture of the learner's tones."""
    paragraphs = [
        tr("Now you can meet someone. Say hello, then give your own name in place of Xiaoyue:"),
        turn.display.line(_GREETING),
        turn.display.line(_NAME),
        tr('"jiào" rhymes with "meow", and falls. Next I will draw your tones.'),
    ]
    greeting = word_or_chunk(turn.lexicon, turn.course.first_phrase)
    return [TeachTask(text="\n\n".join(paragraphs), skills=[], waits=True), SpeakTask.of(greeting)]


def offer_reminder(turn: Turn) -> None:
    if turn.preferences.reminder is not None:
        return
    with wording.in_language(turn.preferences.interface):
        buttons = [(tr("Remind me at {time}", time=time), f"/settings reminder {time}") for time in _REMINDERS]
        offer = tr(
            "A little each day works best. Would you like a reminder? Your time zone is {zone}; /settings changes it.",
            zone=turn.preferences.timezone,
        )
        turn.say(offer, buttons)
