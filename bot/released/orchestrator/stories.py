from bot.orchestrator.stories import ChosenStory as Told

__all__ = ["Told"]
