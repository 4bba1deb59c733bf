from engine.lexicon.orthography import romanise

__all__ = ["romanise"]
