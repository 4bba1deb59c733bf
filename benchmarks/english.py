"""The English scorer against five experts, on speakers that it was not trained on, through the product's own calls."""

import asyncio
from collections import defaultdict

import numpy as np

from benchmarks.common import CACHE, data, rows
from engine.speech.audio import BadAudio, decode
from engine.speech.quality import check_voice
from engine.speech.whisper import Whisper

CORPUS = "speech/speechocean762-scored"
CHILD_UNDER = 16


def agreement(clips: list[list[float]]) -> str:
    clarity, fluency, accuracy_given, fluency_given = np.array(clips).T
    of_clarity = np.corrcoef(clarity, accuracy_given)[0, 1]
    return f"clarity {of_clarity:.3f}, fluency {np.corrcoef(fluency, fluency_given)[0, 1]:.3f}"


async def main() -> None:
    whisper = Whisper("small", CACHE)
    whisper.prepare()
    results = defaultdict(lambda: defaultdict(list))
    refused = 0
    for row in (row for row in rows(f"{CORPUS}/manifest.tsv") if row["split"] == "test"):
        pcm = await decode((data(CORPUS) / row["file"]).read_bytes(), 30)
        try:
            check_voice(pcm)
            judged = {"read": await whisper.judge_english(pcm, row["text"], True)}
            judged["without the fit to the text"] = await whisper.judge_english(pcm, row["text"], False)
        except BadAudio:
            refused += 1
            continue
        for kind, heard in judged.items():
            for group in ("all", "children" if int(row["age"]) < CHILD_UNDER else "adults"):
                scores = [heard.clarity, heard.fluency, float(row["accuracy"]), float(row["fluency"])]
                results[kind, group][row["speaker"]].append(scores)
    for (kind, group), by_speaker in sorted(results.items()):
        clips = [clip for own in by_speaker.values() for clip in own]
        speakers = [np.mean(own, axis=0) for own in by_speaker.values()]
        print(
            f"{kind}, {group}: {len(clips)} clips, {agreement(clips)}; {len(speakers)} speakers, {agreement(speakers)}"
        )
    print("Refused as having no voice:", refused)


if __name__ == "__main__":
    asyncio.run(main())
