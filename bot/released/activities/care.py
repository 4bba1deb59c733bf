from bot.activities.care import answer_distress as cared_for

__all__ = ["cared_for"]
