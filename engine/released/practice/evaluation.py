from engine import courses
from engine.courses import mandarin_sentences
from engine.courses.judging import Said, Target
from engine.courses.mandarin_sentences import DOUBTFUL_CONFIDENCE, tone_finding
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.typed import Characters

__all__ = ["DOUBTFUL_CONFIDENCE", "read", "tone_finding"]


def read(lexicon: Lexicon, said: Said, target: Target) -> Characters:
    if target.language == courses.MANDARIN.code:
        return mandarin_sentences.read(lexicon, said, target)
    return Characters(said.text, spans=[(i, i + 1) for i in range(len(said.text))], from_pinyin=False)
