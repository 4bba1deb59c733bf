"""Subtitles and lyrics: in order of time, each line once, and in the track that is being studied."""

import html
import re
from collections import defaultdict
from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from engine.errors import InvalidArgument
from engine.lexicon.words import HAN, has_han
from engine.reading import cleaning
from engine.reading.document import Document, check_length
from engine.wording import tr, tr_count

_TIMING = re.compile(r"^(\d+:)?\d\d:\d\d[,.]\d{1,3} *--> *(\d+:)?\d\d:\d\d|^\[Script Info\]|\AWEBVTT", re.MULTILINE)
_LRC_TIME = re.compile(r"\[(\d{1,3}):(\d\d)(?:[.:](\d{1,3}))?\]")
_TAG = re.compile(r"<rt>[^<]*</rt>|<[^<>]{1,200}>|\{\\[^{}]{0,200}\}")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7af]")
# A line comes again this soon only because it is drawn in layers, or rolls up the screen.
REPEAT_WITHIN_MS = 100


class Cue(NamedTuple):
    """Lines that are shown together."""

    start: int
    end: int
    lines: list[str]
    style: str = ""


def are_subtitles(text: str) -> bool:
    return _TIMING.search(text[:2000]) is not None or _are_lyrics(text)


def _are_lyrics(text: str) -> bool:
    return sum(_LRC_TIME.match(line.strip()) is not None for line in text[:2000].split("\n")) > 1


def read(text: str, is_chinese: bool) -> Document:
    check_length(len(text) // 10)
    cues = sorted(_lyrics(text) if _are_lyrics(text) else _events(text), key=lambda cue: cue.start)
    cues = _each_line_once(cues)
    studied = _in_the_track(cues, is_chinese)
    document = cleaning.from_text("\n".join(_as_said(cue.lines) for cue in studied), "meant")
    if others := sum(len(cue.lines) for cue in cues) - sum(len(cue.lines) for cue in studied):
        notice = tr_count(
            "I left out {count} line in another language.", "I left out {count} lines in other languages.", others
        )
        return document.with_notice(notice)
    return document


def _lines(marked: str) -> list[str]:
    return cleaning.lines_in(html.unescape(_TAG.sub("", marked)))


def _lyrics(text: str) -> list[Cue]:
    """A line is sung at each of the times that stand before it."""
    cues = []
    for line in text.split("\n"):
        times = re.match(rf"\s*(?:{_LRC_TIME.pattern}\s*)*", line)
        for minutes, seconds, fraction in _LRC_TIME.findall(times[0] if times else ""):
            start = 60_000 * int(minutes) + 1000 * int(seconds) + int(fraction.ljust(3, "0"))
            cues.append(Cue(start, start, _lines(_LRC_TIME.sub("", line))))
    return cues


def _events(text: str) -> list[Cue]:
    import pysubs2

    subtitle_format = "ass" if "[Script Info]" in text[:2000] else "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        events = pysubs2.SSAFile.from_string(
            _cues_only(text) if subtitle_format == "vtt" else text, subtitle_format, keep_html_tags=True
        )
    except (pysubs2.Pysubs2Error, ValueError, LookupError):
        raise InvalidArgument(tr("Those subtitles are damaged. Export them again.")) from None
    shown = [event for event in events if not event.is_comment]
    return [Cue(event.start, event.end, _lines(_without_drawings(event.text)), event.style) for event in shown]


def _without_drawings(text: str) -> str:
    text = re.sub(r"\{[^{}]*\\p[1-9][^{}]*\}[^{]*", "", text)
    return re.sub(r"\\[Nn]", "\n", re.sub(r"\{[^{}]*\}", "", text)).replace("\\h", " ")


def _cues_only(text: str) -> str:
    """pysubs2 would take WebVTT's notes and its cues' names for speech, and the times inside a cue for its own."""
    cues = []
    for is_filled, block in groupby(text.split("\n"), key=bool):
        if is_filled and (cue := list(dropwhile(lambda line: "-->" not in line, block))):
            cues.append(_TAG.sub("", "\n".join(filter(str.strip, cue))))
    return "\n\n".join(cues) + "\n"


def _each_line_once(cues: list[Cue]) -> list[Cue]:
    """A line that is said again after a pause, or by itself in the next cue, is kept."""
    rolls = sum(len(cue.lines) > 1 and cue.lines[0] in last.lines for last, cue in pairwise(cues))
    shown_until: dict[str, int] = {}
    kept = []
    for cue in cues:
        is_an_effect = rolls or cue.end - cue.start < 3 * REPEAT_WITHIN_MS
        since = cue.start - (REPEAT_WITHIN_MS if is_an_effect else 0)
        fresh = [line for line in dict.fromkeys(cue.lines) if shown_until.get(line, since) <= since]
        shown_until |= dict.fromkeys(cue.lines, cue.end)
        kept.append(cue._replace(lines=fresh))
    return [cue for cue in kept if cue.lines]


def _in_the_track(cues: list[Cue], is_chinese: bool) -> list[Cue]:
    """Japanese can be all characters, so a track is known by its style, or by its place in the cue."""
    tracks = defaultdict(list)
    for cue in cues:
        for place, line in enumerate(cue.lines):
            tracks[cue.style, place].append(_KANA_OR_HANGUL.search(line) is not None)
    foreign = {track for track, lines in tracks.items() if 2 * sum(lines) > len(lines)}

    def is_studied(line: str, track: tuple[str, int]) -> bool:
        is_in_the_script = has_han(line) == is_chinese or not any(map(str.isalpha, line))
        return is_in_the_script and track not in foreign and not _KANA_OR_HANGUL.search(line)

    studied = []
    for cue in cues:
        if lines := [line for place, line in enumerate(cue.lines) if is_studied(line, (cue.style, place))]:
            studied.append(cue._replace(lines=lines))
    return studied


def _as_said(lines: list[str]) -> str:
    """A cue's lines are one sentence, unless a dash gives each to its own speaker."""
    text = re.sub(rf"(?<=[{HAN}，、])\n(?=[{HAN}])", "", "\n".join(lines))
    return re.sub(r"(?<=[A-Za-z,])\n(?=[A-Za-z])", " ", text)
