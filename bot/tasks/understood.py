"""English with no Azure: which words a recogniser understood, and how the embedded scorer rates the sound."""

from difflib import SequenceMatcher

from bot.kernel.turn import Turn
from bot.tasks import hearing
from bot.views.words import clip
from engine import courses
from engine.content.patterns import normalise
from engine.errors import YidianError
from engine.lexicon.words import Word
from engine.speech.assessors import PASSING_SCORE
from engine.wording import tr

# The scorer agrees poorly with experts on one recording of a child.
SCORED_FROM_AGE = 16


async def show_what_was_understood(turn: Turn, phrase: Word) -> bool:
    """Gives whether it is worth another try. One recording's score is rough, so it moves no skill."""
    try:
        said = await hearing.transcribe(turn, courses.of_text(phrase.hanzi).code)
    except YidianError:
        _cannot_score(turn)
        return False
    meant = normalise(phrase.hanzi).split()
    blocks = SequenceMatcher(a=meant, b=normalise(said.text).split(), autojunk=False).get_matching_blocks()
    understood = {place for block in blocks for place in range(block.a, block.a + block.size)}
    missed = [word for place, word in enumerate(meant) if place not in understood]
    lines = [tr("The recogniser heard: {text}", text=clip(said.text.strip(), 120))]
    if missed:
        lines.append(tr("It did not catch: {words}", words=", ".join(missed)))
    else:
        lines.append(tr("It understood every word."))
    is_another_phrase = 2 * len(missed) > len(meant)
    heard = (
        None if is_another_phrase else await turn.services.speech.judge_english(turn.recording.pcm, phrase.hanzi, True)
    )
    is_a_child = turn.preferences.age is not None and turn.preferences.age < SCORED_FROM_AGE
    is_weak = False
    if heard is None or heard.clarity is None or heard.fluency is None:
        lines.append(tr("That shows what a machine understood. It is not a score for your pronunciation."))
    elif is_a_child:
        lines.append(tr("Words understood: {count} of {total}.", count=len(understood), total=len(meant)))
    else:
        lines.append(tr("Clarity {clarity}, fluency {fluency}, out of 100. That is a rough guide.", **dict(heard)))
        is_weak = min(heard.clarity, heard.fluency) < PASSING_SCORE
    turn.say("\n".join(lines), role="feedback")
    return bool(missed) or is_weak


def _cannot_score(turn: Turn) -> None:
    if turn.services.speech.synthesiser.available:
        turn.say(tr("I can't score English sounds just now, so play both recordings and compare them."))
    else:
        turn.say(tr("I can't score English sounds just now, so play it back."))
