import opencc


def to_traditional(text: str) -> str:
    return str(opencc.OpenCC("s2tw").convert(text))
