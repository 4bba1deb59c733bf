from engine import courses
from engine.courses.judging import Judgement
from engine.courses.judging import ToneSlip as Slip
from engine.courses.mandarin_words import allowed_tones, judge_reading
from engine.courses.meanings import is_typo, meanings, means
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word

__all__ = ["Judgement", "Slip", "allowed_tones", "is_typo", "judge_reading", "judge_word", "meanings", "means"]


def judge_word(lexicon: Lexicon, word: Word, text: str, by_sound: bool = False) -> Judgement:
    return courses.of_text(word.hanzi).judge_word(lexicon, word, text, by_sound)
