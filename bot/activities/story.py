"""/story: a graded story, its new words, and one question."""

from typing import Any, ClassVar

from bot.activities import sound
from bot.activities.sequence import Sequence
from bot.activities.tasks.choice import ChoiceTask
from bot.activities.tasks.teach import expose
from bot.activities.turn import Choice, Turn
from bot.orchestrator.stories import Told, next_story
from bot.views.words import clip, plural
from engine.content.stories import Story
from engine.errors import NotFound
from engine.ids import digest
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.words import Word
from engine.scheduling import cards, due, reviews
from engine.store import cache, events


class Reading(Sequence):
    name: ClassVar[str] = "story"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        told = await next_story(turn.planner, argument)
        story, key = told.story, digest(told.story.model_dump_json())
        new = [_in_story(word, story) for word in _words(turn, story) if word.hanzi in told.measure.new]
        turn.write(cache.put, "story", key, story.model_dump_json())
        facts: dict[str, Any] = {
            "key": key,
            "source": story.source,
            "title": story.title.text,
            "known_share": round(told.measure.share, 3),
        }
        turn.write(events.append, "content_served", content="story", modality="reading", **facts)
        expose(turn, [word.id for word in _words(turn, story)])
        if note := _note(told, argument):
            turn.say(note)
        turn.say(_text(turn, story, turn.preferences.pinyin), long=True)
        glosses = (
            "New words:\n" + "\n".join(map(turn.display.entry, new)) if new else "You have met every word in this one."
        )
        turn.say(glosses, _buttons(turn, key, bool(new)))
        await cls(tasks=[_question(turn, story)]).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.say("Well read." if self.right else "Reading it once more often helps.", [("Another story", "/story")])


def _words(turn: Turn, story: Story) -> list[Word]:
    tokens = [token for token in analyse(turn.lexicon, story.text, story.names) if token.counts and token.word]
    return list(
        {
            spelling(t): w
            for t in tokens
            if (w := t.word if t.word and t.word.hanzi == spelling(t) else turn.lexicon.get(spelling(t)))
        }.values()
    )


def _in_story(word: Word, story: Story) -> Word:
    """Above HSK 3 a gloss is the dictionary's first senses, which may not be the one that the story means."""
    return word._replace(gloss=story.glosses.get(word.hanzi, word.gloss)) if (word.hsk or 9) > 3 else word


def _note(told: Told, topic: str) -> str:
    if told.too_few_words:
        return "You know too few words for a whole story yet, so here are a few lines. Stories grow as you /review."
    return f'I have no story about "{clip(topic, 40)}" at your level, so here is another.' if told.off_topic else ""


def _text(turn: Turn, story: Story, with_pinyin: bool) -> str:
    lines = [line.text for line in (story.title, *story.lines) if line.text]
    return (
        "\n\n".join(f"{line}\n{turn.display.pinyin(line, story.names)}" for line in lines)
        if with_pinyin
        else "\n".join(lines)
    )


def _buttons(turn: Turn, key: str, has_new: bool) -> list[Choice]:
    offered = {"pinyin": "Pinyin", "english": "Translation"}
    offered |= {"listen": "Listen"} if turn.services.speech.synthesiser.available else {}
    offered |= {"add": "Add the new words"} if has_new else {}
    return [(label, f"/reread {key} {action}") for action, label in offered.items()]


def _question(turn: Turn, story: Story) -> ChoiceTask:
    asked = story.question
    options = turn.rng.sample([asked.answer, *asked.wrong], len(asked.wrong) + 1)
    english = f"\n{asked.ask.english}" if story.source == "lines" else ""
    return ChoiceTask(
        mode="story",
        question=turn.display.sentence(asked.ask.text, story.names) + english,
        right=options.index(asked.answer),
        labels=[turn.display.short(option.text, story.names) for option in options],
        typed=[list(filter(None, option)) for option in options],
        explanation=" ".join(
            filter(
                None,
                [
                    "" if english else asked.ask.english,
                    turn.display.short(asked.answer.text, story.names),
                    asked.answer.english and f"({asked.answer.english})",
                ],
            )
        ),
    )


async def reread(turn: Turn, argument: str) -> None:
    """The buttons under a story. They keep working after its question is answered."""
    key, _, action = argument.partition(" ")
    try:
        story = Story.model_validate_json(cache.get(turn.record, "story", key) or "")
    except ValueError:
        raise NotFound("That story is no longer here. /story brings a new one.") from None
    if action == "english":
        turn.say(f"{story.title.english}\n\n" + " ".join(line.english for line in story.lines), long=True)
    elif action == "listen":
        audio = await sound.reference(turn, story.text)
        turn.say(story.title.english if audio else sound.NO_AUDIO, audio=audio)
        expose(turn, [word.id for word in _words(turn, story)] if audio else [], "listening")
    elif action == "add":
        known = due.known(turn.record)
        new = [word for word in _words(turn, story) if word.hanzi not in known and not cards.get(turn.record, word.id)]
        for word in new:
            turn.write(reviews.add, word)
        turn.say(f"Added {plural(len(new), 'word')} to your reviews." if new else "They are already in your reviews.")
    else:
        turn.say(_text(turn, story, with_pinyin=True), long=True)
