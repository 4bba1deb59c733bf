from bot.orchestrator.lesson.speech import TutorLine as Spoken

__all__ = ["Spoken"]
