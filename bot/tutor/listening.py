"""The words in a voice note."""

from contextlib import suppress

from bot.kernel.turn import Turn
from bot.meaning.expecting import Scene
from bot.tasks import hearing, speaking
from engine import courses
from engine.courses.course import Course
from engine.courses.judging import Said
from engine.errors import YidianError


async def words_of(turn: Turn, scene: Scene) -> Said:
    """Transcribe the note, unless its sound already shows it to be the phrase that was asked for."""
    task = None if scene.expecting.command else scene.task
    if task is None or not task.takes_any_recording:
        expected = courses.ENGLISH if _asks_for_a_value(scene) else (task and task.language) or scene.course
        return await _transcribed(turn, expected)
    from_memory = task.expects == "word"
    if task.is_scored and task.word and not await speaking.may_be_other_words(turn, task.word, from_memory):
        return Said(task.word.hanzi, spoken=True)
    with suppress(YidianError):
        if turn.services.speech.can_transcribe:
            is_an_aside = task.is_scored and not from_memory
            own_language = task.language if task.takes_anything else None
            said = await _transcribed(turn, own_language or (courses.ENGLISH if is_an_aside else scene.course))
            # A recogniser alone cannot show a word to be wrong, where its sound fitted the right one.
            may_be_the_word = task.is_scored and from_memory and not speaking.is_refused(turn)
            return said._replace(doubtful=True) if may_be_the_word else said
    return Said("", spoken=True)


def _asks_for_a_value(scene: Scene) -> bool:
    """Whether a command waits for a number, a date or the like, which come in the language of its question."""
    return scene.expecting.command.startswith(("/break", "/goal", "/settings", "/start")) and not scene.reads_chinese


async def _transcribed(turn: Turn, expected: Course) -> Said:
    """What makes little sense in the language expected may be in the learner's other one."""
    said = await hearing.transcribe(turn, expected.code)
    other = turn.course if expected is not turn.course else courses.ENGLISH
    if said.doubtful and other is not expected:
        with suppress(YidianError):
            in_the_other = await hearing.transcribe(turn, other.code)
            return said if in_the_other.doubtful else in_the_other
    return said
