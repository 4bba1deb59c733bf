from bot.orchestrator.dialects import DIALECTS, MAX_TOKENS, MAX_TOKENS_WITH_REASONING, Dialect

__all__ = ["DIALECTS", "MAX_TOKENS", "MAX_TOKENS_WITH_REASONING", "Dialect"]
