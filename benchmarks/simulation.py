"""Ninety days of four learners who forget and make mistakes, through the real tutor.

`--transcripts DIR` keeps the chats.
"""

import argparse
import asyncio
import statistics
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.common import share
from engine.checking import english
from engine.content import definitions
from engine.scheduling import cards, due
from engine.skills import states
from engine.store import events, lessons
from tests.support.chat import Chat, make_app
from tests.support.student import give, right_answer

DAYS = 90
SLIPS = [("没", "不"), ("两", "二"), ("很", "是"), ("得", "的"), ("本", "只"), ("了", ""), ("个", "")]
OPENINGS = ["Listen:", "Here is a story:", "My friend told me this:"]
REMARKS = [
    "I spent the afternoon with my cousin",
    "we played badminton in the park",
    "I enjoy reading comics",
    "my dog is very lazy",
    "it was really fun",
    "I think that it depends on the weather",
    "because it helps me to relax after school",
    "sometimes we cook dumplings together",
]


class Learner:
    """Each memory has a half-life in days, which grows with a recall after a gap and shrinks with a miss."""

    def __init__(self, chat: Chat, seed: int) -> None:
        self.chat = chat
        self.rng = Random(seed)
        self.memory: dict[str, tuple[float, float]] = {}
        self.rounds: list[tuple[float, int, int]] = []
        self.backlogs: list[int] = []
        self.sentences: list[str] = []

    def recalls(self, item: str) -> bool:
        today = self.chat.now.timestamp() / 86_400
        half_life, last = self.memory.get(item, (6, today))
        right = self.rng.random() < 0.97 * 0.5 ** ((today - last) / half_life)
        self.memory[item] = (
            (half_life * (2.6 if today - last > 0.5 else 1) if right else max(5, half_life * 0.6)),
            today,
        )
        return right

    async def answer(self) -> None:
        chat = self.chat
        task = self.chat.task
        answer = right_answer(task, chat.record)
        seconds = self.rng.uniform(4, 22)
        if task.task == "card" and not self.recalls(task.item):
            answer = {"action": "blank"}
        elif task.task == "produce":
            slips = [slip for slip in SLIPS if slip[0] in answer["text"]]
            if slips and self.rng.random() < 0.3:
                answer = {"text": answer["text"].replace(*self.rng.choice(slips), 1)}
            self.sentences.append(task.target.answer)
        await give(chat, answer, seconds * (2 if task.task in ("produce", "meet", "speak") else 1))

    async def play(self, command: str) -> None:
        chat = self.chat
        began = self.chat.now
        met = []
        await chat.say(command)
        while chat.last.activity:
            met.append(chat.task)
            await self.answer()
        if command == "/review":
            cards = {task.item for task in met if task.task == "card" and not task.first}
            self.rounds.append(
                ((chat.now - began).total_seconds() / 60, len(cards), sum(task.task == "meet" for task in met))
            )

    def own_use(self) -> list[str]:
        """A sentence with a word that was studied, if it is remembered."""
        studied = cards.studied(self.chat.record, "en", 40)
        card = self.rng.choice(studied) if studied else None
        entry = definitions.find(card.text) if card and self.recalls(card.item) else None
        return [f"{self.rng.choice(OPENINGS)} {entry.example}"] if entry else []

    async def lesson(self) -> None:
        mistakes = [wrong for family in english.rule_book().families.values() for wrong, _ in family.practice]
        await self.chat.say("/english")
        while self.chat.last.activity:
            remarks = [
                "Well, " + ", and ".join(self.rng.sample(REMARKS, 2)) + "." for _ in range(self.rng.randint(1, 3))
            ]
            if self.rng.random() < 0.15:
                remarks += self.own_use()
            await self.chat.say(
                " ".join([*remarks, *[self.rng.choice(mistakes)] * (self.rng.random() < 0.3)]), self.rng.uniform(35, 80)
            )

    async def day(self, number: int) -> None:
        course = self.chat.record.preferences.course
        self.backlogs.append(due.backlog(self.chat.record, course))
        await self.play("/review")
        if due.backlog(self.chat.record, course) > 4 and self.rng.random() < 0.6:
            await self.play("/review")
        if course == "en" and number % 3 == 0:
            await self.lesson()
        elif course == "zh" and number % 2:
            await self.play("/story")
        if number % 7 == 4:
            await self.play("/scenario")


async def with_imported_deck(learner: Learner, folder: Path, top_level: int = 3) -> None:
    words = [word for level in range(1, top_level + 1) for word in learner.chat.app.lexicon.level(level)]
    (folder / "deck.txt").write_text("\n".join(word.hanzi for word in words), encoding="utf-8")
    await learner.chat.send(file=folder / "deck.txt")
    await learner.chat.tap("Add")
    await learner.chat.tap("I already know")
    learner.memory = {word.id: (learner.rng.uniform(60, 900), learner.chat.now.timestamp() / 86_400) for word in words}


def report(name: str, learner: Learner) -> None:
    record = learner.chat.record
    (minutes, reviews, new) = zip(*learner.rounds, strict=True)
    served = [event.data for event in events.latest(record, "content_served", -1) if event.data["content"] == "story"]
    stories = [story for story in served if story["source"][0].isalpha() and story["source"] != "lines"]
    reached = Counter(skill.state for skill in states.with_prefix(record).values())
    print(
        f"{name}: {len(minutes)} rounds, median {statistics.median(minutes):.1f} min, longest {max(minutes):.1f};"
        f" reviews {min(reviews[1:])}-{max(reviews)}, new words {min(new)}-{max(new)}"
    )
    print(
        f"  backlog median {statistics.median(learner.backlogs):.0f}, peak {max(learner.backlogs)}, last"
        f" {learner.backlogs[-1]}; sentences asked {len(learner.sentences)}, different {len(set(learner.sentences))}"
    )
    if served:
        print(
            f"  stories {len(stories)} (and {len(served) - len(stories)} times a starter or a few lines), different"
            f" {len({s['source'] for s in stories})}, in range"
            f" {share(0.9 <= s['known_share'] <= 0.95 for s in stories)}"
        )
    if summaries := [lesson.summary for lesson in lessons.history(record)]:
        topics = [topic for summary in summaries for topic in summary.topics]
        print(
            f"  lessons {len(summaries)}, topics {len(topics)}, different {len(set(topics))}, median share of the main"
            f" phase {statistics.median(s.shares['main'] for s in summaries):.0%}"
        )
    print("  skills:", ", ".join(f"{reached[state]} {state}" for state in states.STATES[1:]))


async def main(folder: Path, transcripts: Path | None) -> None:
    app = make_app(folder)
    for seed, name in enumerate(("beginner", "hsk3", "vanishes", "teenager")):
        learner = Learner(Chat(app, name), seed)
        if name == "hsk3":
            await with_imported_deck(learner, folder)
        elif name == "teenager":
            await learner.chat.say("/settings course English")
        first = learner.chat.now
        for day in range(DAYS):
            learner.chat.now = first
            learner.chat.wait(days=day, hours=learner.rng.uniform(0, 10))
            if not (name == "vanishes" and 30 <= day < 51) and learner.rng.random() < 0.93:
                await learner.day(day)
        report(name, learner)
        if transcripts:
            await learner.chat.say("/progress")
            (transcripts / f"{name}.png").write_bytes(Path(learner.chat.last.media("image")[0]).read_bytes())
            (transcripts / f"{name}.txt").write_text(
                "\n\n".join(f"> {next(iter(line.values()))}\n{answer}" for line, answer in learner.chat.log),
                encoding="utf-8",
            )
    await app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transcripts", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), parser.parse_args().transcripts))
