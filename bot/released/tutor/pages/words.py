from bot.kernel.turn import Turn
from bot.messages import Attachment
from bot.tutor.pages import words
from engine.courses.judging import Said, Target
from engine.practice.evaluation import evaluate


def gloss_text(turn: Turn, text: str, said: Said | None = None, reading: str = "") -> None:
    said = said or Said(text)
    if words.show_text(turn, said, reading):
        words.note_own_sentence(turn, text, evaluate(turn.lexicon, said, Target(answer="")))


async def stray_voice(turn: Turn, note: Attachment) -> None:
    from bot.tutor import routing

    await routing.voice_outside_an_activity(turn, note)
