"""The hesitation around an answer, which is no part of it."""

import re

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import only_han

_HESITATION = r"u+[hm]+|e+r+m+|hm+|oh+|ah+|ok(?:ay)?|well|so|easy|嗯|呃"
_GUESSING = (
    r"i (?:think|guess|believe|reckon)|i'?d say|i'?ll (?:say|go with)|(?:i'?m )?(?:pretty|not) sure(?: but)?"
    r"|maybe|perhaps|probably|(?:is|isn'?t) it|(?:would|could|might) it be|it'?s|it is|that'?s"
    r"|(?:this|that) is|(?:i'?m )?(?:guessing|going with)"
    r"|(?:does |doesn'?t )?(?:it|that|this) means?|means|something like|(?:the|my) (?:answer|guess) is|how about"
)
_BEFORE_ANSWER = re.compile(rf"(?i)^(?:(?:{_HESITATION})(?:[ ,，.…]+)|(?:{_GUESSING})[ ,:.…]+)+")
_AFTER_ANSWER = re.compile(
    r"(?i)(?:[ ,.?？]+(?:i think|i guess|i'?m guessing|maybe|perhaps|probably|or something|lol|idk))+\W*$|, right\?$"
)
_SECOND_THOUGHT = re.compile(r"(?i)^.+?\W(?:no,? wait|wait,? no|i mean|no sorry)\W+")
_CHINESE_GUESS = re.compile("^(?:应该是|應該是|是不是|可能是|我觉得是|好像是|是)?(.+?)(?:对吗|對嗎|吗|嗎|吧)?[？?。]?$")


def without_hedges(text: str) -> str:
    """The answer alone: "umm, is it tea?" is "tea?"."""
    bare = _SECOND_THOUGHT.sub("", text.replace("’", "'"))
    return _AFTER_ANSWER.sub("", _BEFORE_ANSWER.sub("", bare)).strip() or text


def word_guessed(lexicon: Lexicon, text: str) -> str:
    """The word in a Chinese guess such as 是苹果吗, or the text as it is."""
    guess = _CHINESE_GUESS.fullmatch(text)
    is_a_word_itself = lexicon.get(only_han(text)) is not None
    return guess[1] if guess and lexicon.get(guess[1]) and not is_a_word_itself else text
