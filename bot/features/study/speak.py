"""/speak: one phrase, aloud."""

from typing import ClassVar

from bot.features.study.phrases import built_in_phrase, is_sayable, phrase_on
from bot.kernel.turn import Turn
from bot.tasks import playing
from bot.tasks.means import may_speak
from bot.tasks.sequence import Sequence
from bot.tasks.speak import SpeakTask
from bot.tasks.speaking import FIXES
from bot.views.words import clip
from engine import courses
from engine.content import library
from engine.courses.course import Feature
from engine.errors import BackendFailed, InvalidArgument, NotFound
from engine.lexicon import carriers, pinyin
from engine.lexicon.search import word_or_chunk
from engine.lexicon.typed import as_characters
from engine.lexicon.words import Word
from engine.reports import items
from engine.wording import tr


class Speak(Sequence):
    """A drill on one phrase."""

    name: ClassVar[str] = "speak"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        word = _named(turn, argument) or await _on_topic(turn, argument)
        if not is_sayable(word):
            raise InvalidArgument(tr(courses.of_text(word.hanzi).phrases.phrase_too_long))
        carrier = _carrier(turn, word)
        if carrier is not word:
            name = turn.display.word(word)
            turn.say(tr("{word} has more than one reading, so we'll say it inside a word.", word=name))
        await cls(tasks=[SpeakTask.of(carrier)]).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        closing = tr("Well said.") if self.right else tr("That's enough on this one for now.")
        turn.say(closing, [(tr("Another"), "/speak")])
        if turn.open_task and turn.open_task.subject and may_speak(turn):
            phrase = turn.display.short(turn.open_task.subject)
            turn.next_steps.append(tr("say {phrase} aloud from memory.", phrase=phrase))


def _named(turn: Turn, text: str) -> Word | None:
    """The phrase to say, or None if the text is a topic."""
    if text.startswith("w_"):
        return items.resolve(turn.record, text)
    if not text or turn.wish.words or text.lower().startswith("about "):
        return None
    if courses.of_text(text) is turn.course:
        return word_or_chunk(turn.lexicon, text)
    if not turn.offers(Feature.READINGS):
        raise InvalidArgument(tr("Give me a phrase in {language}.", language=tr(turn.course.name)))
    typed = pinyin.parse(text) or []
    is_english = not any(syllable.tone for syllable in typed) and (not typed or turn.lexicon.by_english(text, 1))
    if is_english and (turn.planner.can("phrase") or text.lower() in library.TOPICS):
        return None
    if found := turn.course.look_up(turn.lexicon, text):
        return found[0]
    return None if is_english else word_or_chunk(turn.lexicon, as_characters(turn.lexicon, text).text)


async def _on_topic(turn: Turn, topic: str) -> Word:
    if phrase := await phrase_on(turn.planner, topic.removeprefix("about ")):
        return phrase
    if topic:
        turn.say(tr('I have no phrase about "{topic}", so here is another.', topic=clip(topic, 40)))
    return built_in_phrase(turn.planner)


def _carrier(turn: Turn, word: Word) -> Word:
    """A synthesiser would guess a lone character's reading, and a lone neutral tone cannot be said."""
    played = carriers.carrier(turn.lexicon, word.hanzi, word.pinyin)
    if played == word.hanzi or word.hanzi not in played:
        return word
    phrase = word_or_chunk(turn.lexicon, played)
    return phrase if is_sayable(phrase) else word


async def play_drill(turn: Turn, argument: str) -> None:
    """The buttons under a fix: `KEY NUMBER` plays its drill, and a third word shows the fix first."""
    key, _, rest = argument.partition(" ")
    number, _, shows_text = rest.partition(" ")
    fix = {str(place): fix for place, fix in enumerate(FIXES.get(turn, key))}.get(number)
    if fix is None:
        raise NotFound(tr("That drill is no longer here. Try /speak again."))
    synthesiser = turn.services.speech.synthesiser
    if shows_text:
        buttons = [(tr("Play the drill"), f"/drill {key} {number}")] if synthesiser.available else []
        turn.say(fix.text, buttons, role="feedback")
        return
    voice = playing.voice_for(turn, fix.drill[0].text)
    try:
        turn.say(tr("Repeat in each pause."), audio=str(await synthesiser.drill(fix.drill, turn.meter, voice)))
    except BackendFailed:
        turn.say(tr(playing.NO_AUDIO))
