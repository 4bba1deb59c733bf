from bot.messages import Message
from bot.views import shaping
from engine.released.lexicon.script import to_traditional


def in_script(message: Message, traditional: bool, english_only: bool) -> Message:
    if english_only:
        return shaping.converted_by(shaping._only_english, message)
    return shaping.converted_by(to_traditional, message) if traditional else message
