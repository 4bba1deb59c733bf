from bot.activities.tasks.speaking import SpeakingResult as Spoke

__all__ = ["Spoke"]
