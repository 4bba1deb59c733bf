"""Local Whisper's word error rate and speed on learners' English, and its syllables on Mandarin words."""

import argparse
import re
import time

from benchmarks.common import CACHE, data, lexicon, rows, share
from engine.content.patterns import normalise
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.speech.audio import seconds
from engine.speech.whisper import Whisper
from tests.support.sounds import as_pcm
from training.recordings import decode


def edits(heard: list[str], said: list[str]) -> int:
    row = list(range(len(said) + 1))
    for count, word in enumerate(heard, 1):
        previous = row
        row = [count]
        for index, wanted in enumerate(said):
            row.append(min(row[-1] + 1, previous[index + 1] + 1, previous[index] + (word != wanted)))
    return row[-1]


def main(model: str, step: int) -> None:
    whisper = Whisper(model, CACHE)
    folder = whisper.prepare()
    results = []
    audio_seconds = 0.0
    started = time.perf_counter()
    for row in rows("speech/speechocean762/manifest.tsv")[::step]:
        pcm = as_pcm(decode(data("speech/speechocean762") / row["file"]))
        heard = whisper.run(pcm, "en", folder)
        said = normalise(row["text"]).split()
        results.append((edits(normalise(heard.text).split(), said), len(said), heard.doubtful, float(row["accuracy"])))
        audio_seconds += seconds(pcm)
    print(
        f"whisper-{model}, {len(results)} clips: {(time.perf_counter() - started) / audio_seconds:.2f} s a second of"
        " audio"
    )
    groups = {
        "all": results,
        "experts' accuracy 7 or more": [r for r in results if r[3] >= 7],
        "not marked doubtful": [r for r in results if not r[2]],
    }
    for name, group in groups.items():
        print(
            f"  word error rate, {name} ({len(group)}):"
            f" {100 * sum(r[0] for r in group) / sum(r[1] for r in group):.1f}%"
        )
    words = [row for row in rows("speech/shtooka-words/manifest.tsv") if len(row["hanzi"]) == 2][::85]
    texts = [
        whisper.run(as_pcm(decode(data("speech/shtooka-words") / row["file"])), "zh", folder).text for row in words
    ]
    sounds = [pinyin.toneless(" ".join(token.reading for token in analyse(lexicon(), text))) for text in texts]
    print(
        "  two-syllable Mandarin words with the right syllables:",
        share(s == re.sub(r"\W|\d", "", row["pinyin"]) for s, row in zip(sounds, words, strict=True)),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="small")
    parser.add_argument("--step", type=int, default=1, help="use every n-th clip")
    args = parser.parse_args()
    main(args.model, args.step)
