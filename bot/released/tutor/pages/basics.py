from bot.tutor.commands import show_help, stop

__all__ = ["show_help", "stop"]
