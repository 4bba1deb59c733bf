"""With no assessor for its language, a recording can still be put to a recogniser."""

from difflib import SequenceMatcher

from bot.kernel.turn import Turn
from bot.tasks import hearing
from bot.views.words import clip
from engine import courses
from engine.content.patterns import normalise
from engine.errors import YidianError
from engine.lexicon.words import Word
from engine.wording import tr


async def show_what_was_understood(turn: Turn, phrase: Word) -> None:
    """A recogniser guesses from the context, so this is no score, and moves nothing."""
    try:
        said = await hearing.transcribe(turn, courses.of_text(phrase.hanzi).code)
    except YidianError:
        _cannot_score(turn)
        return
    meant = normalise(phrase.hanzi).split()
    blocks = SequenceMatcher(a=meant, b=normalise(said.text).split(), autojunk=False).get_matching_blocks()
    understood = {place for block in blocks for place in range(block.a, block.a + block.size)}
    missed = [word for place, word in enumerate(meant) if place not in understood]
    lines = [tr("The recogniser heard: {text}", text=clip(said.text.strip(), 120))]
    if missed:
        lines.append(tr("It did not catch: {words}", words=", ".join(missed)))
    else:
        lines.append(tr("It understood every word."))
    lines.append(tr("That shows what a machine understood. It is not a score for your pronunciation."))
    turn.say("\n".join(lines), role="feedback")


def _cannot_score(turn: Turn) -> None:
    if turn.services.speech.synthesiser.available:
        turn.say(tr("I can't score English sounds just now, so play both recordings and compare them."))
    else:
        turn.say(tr("I can't score English sounds just now, so play it back."))
