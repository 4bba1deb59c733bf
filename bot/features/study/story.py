"""/story: a graded story, its new words, and one question."""

from typing import ClassVar

from bot.features.study import ahead
from bot.kernel.turn import Choice, Turn
from bot.orchestrator.stories import ChosenStory, next_story
from bot.tasks import offers, playing
from bot.tasks.choice import ChoiceTask
from bot.tasks.glossing import PINYIN_BEHIND_A_TAP_FROM
from bot.tasks.sequence import Sequence
from bot.tasks.teach import expose
from bot.views.words import clip
from engine.content import library
from engine.content.stories import Story
from engine.errors import NotFound
from engine.ids import digest
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.words import Word
from engine.practice import load
from engine.reading import articles
from engine.scheduling import due
from engine.spans import joined
from engine.store import cache, events
from engine.wording import tr

WORDS_TO_RETELL = 50
# Above this level a gloss is the dictionary's first senses, which may not be the one that a story means.
OWN_GLOSSES_UP_TO = 6


class Reading(Sequence):
    """A story that waits for the answer to its question."""

    name: ClassVar[str] = "story"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        prepared = ahead.prepared_story(turn, argument)
        chosen = prepared or await next_story(ahead.story_planner(turn, argument), argument)
        ahead.prepare_story(turn, one_was_taken=prepared is not None)
        await cls(tasks=[tell(turn, chosen, argument)]).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        closing = tr("Well read.") if self.right else tr("Reading it once more often helps.")
        buttons = [(tr("Another story"), "/story")]
        if articles.next_unread(turn.record):
            buttons.append((tr("A longer read"), "/library next"))
        turn.say(closing, buttons)
        if not _is_a_beginner(turn):
            turn.next_steps.append(tr("retell that story in two sentences, with /write."))


async def start_if_unread(turn: Turn) -> bool:
    """Start a story, unless the one that fits best has been read, or is far too easy. Gives whether it did."""
    chosen = ahead.prepared_story(turn, "") or await next_story(ahead.story_planner(turn, ""), "")
    source = chosen.story.source
    served = events.served(turn.record, "story")
    levels = {template.id: template.level for template in library.stories()}
    is_far_too_easy = levels.get(source, 1) < load.level_reached(turn.record) - 1 and source != "model"
    if (
        chosen.too_few_words
        or is_far_too_easy
        or (source != "model" and any(facts.get("source") == source for facts in served))
    ):
        return False
    await Reading(tasks=[tell(turn, chosen, "")]).open(turn)
    return True


def tell(turn: Turn, chosen: ChosenStory, topic: str) -> ChoiceTask:
    """Show the story and its new words. Gives its question."""
    story = chosen.story
    words = _words(turn, story)
    key = _keep(turn, chosen)
    expose(turn, [word.id for word in words])
    turn.put_in_view("story_being_read", story.text)
    if note := _note(chosen, topic):
        turn.say(note)
    with_pinyin = turn.preferences.pinyin and load.level_reached(turn.record) < PINYIN_BEHIND_A_TAP_FROM
    turn.say(_text(turn, story, with_pinyin), long=True, role="teaching")
    new = [turn.display.entry(_in_story(word, story)) for word in words if word.hanzi in chosen.measure.new]
    glosses = "\n".join([tr("New words:"), *new]) if new else tr("You have met every word in this one.")
    buttons = _buttons(turn, key, has_new=bool(new))
    if chosen.too_few_words and not turn.preferences.placed:
        buttons.append((tr("Find my level"), "/placement"))
    turn.say(glosses, buttons, role="teaching")
    return _question(turn, story)


def _is_a_beginner(turn: Turn) -> bool:
    return len(due.met(turn.record)) < WORDS_TO_RETELL


def _keep(turn: Turn, chosen: ChosenStory) -> str:
    """Store the story for its buttons, and log it. Gives its key."""
    body = chosen.story.model_dump_json()
    key = digest(body)
    turn.write(cache.put, "story", key, body)
    turn.write(
        events.append,
        "content_served",
        content="story",
        modality="reading",
        key=key,
        source=chosen.story.source,
        title=chosen.story.title.text,
        known_share=round(chosen.measure.share, 3),
    )
    return key


def _words(turn: Turn, story: Story) -> list[Word]:
    """Each once, under the headword that a learner would study."""
    words = {}
    for token in analyse(turn.lexicon, story.text, story.names):
        if token.counts and token.word:
            headword = spelling(token)
            if word := token.word if token.word.hanzi == headword else turn.lexicon.get(headword):
                words[headword] = word
    return list(words.values())


def _in_story(word: Word, story: Story) -> Word:
    if word.hsk and word.hsk <= OWN_GLOSSES_UP_TO:
        return word
    return word._replace(gloss=story.glosses.get(word.hanzi, word.gloss))


def _note(chosen: ChosenStory, topic: str) -> str:
    if chosen.too_few_words:
        return tr("You know too few words for a whole story yet, so here are a few lines. Stories grow as you /review.")
    if chosen.off_topic:
        return tr('I have no story about "{topic}" at your level, so here is another.', topic=clip(topic, 40))
    return ""


def _text(turn: Turn, story: Story, with_pinyin: bool) -> str:
    lines = [line.text for line in (story.title, *story.lines) if line.text]
    if not with_pinyin:
        return "\n".join(lines)
    return "\n\n".join(f"{line}\n{turn.display.pinyin(line, story.names)}" for line in lines)


def _buttons(turn: Turn, key: str, has_new: bool) -> list[Choice]:
    labels = {"pinyin": tr("Pinyin"), "english": tr("Translation")}
    if turn.services.speech.synthesiser.available:
        labels["listen"] = tr("Listen")
    if has_new:
        labels["add"] = tr("Add the new words")
    return [(label, f"/reread {key} {action}") for action, label in labels.items()]


def _question(turn: Turn, story: Story) -> ChoiceTask:
    """A beginner gets the question's English with it, and anyone else once it is answered."""
    asked = story.question
    options = turn.rng.sample([asked.answer, *asked.wrong], len(asked.wrong) + 1)
    question = turn.display.sentence(asked.ask.text, story.names)
    explanation = turn.display.short(asked.answer.text, story.names)
    if asked.answer.english:
        explanation = f"{explanation} ({asked.answer.english})"
    if story.source == "lines" or _is_a_beginner(turn):
        question = f"{question}\n{asked.ask.english}"
    else:
        explanation = joined(" ", [asked.ask.english, explanation])
    return ChoiceTask(
        mode="story",
        question=joined("\n", [tr("From what you have just read:"), question]),
        right=options.index(asked.answer),
        labels=[turn.display.short(option.text, story.names) for option in options],
        typed=[list(filter(None, option)) for option in options],
        explanation=explanation,
    )


async def reread(turn: Turn, argument: str) -> None:
    """The buttons under a story. They keep working after its question is answered."""
    key, _, action = argument.partition(" ")
    try:
        story = Story.model_validate_json(cache.get(turn.record, "story", key) or "")
    except ValueError:
        raise NotFound(tr("That story is no longer here. /story brings a new one.")) from None
    if action == "english":
        translation = "\n".join(line.english for line in story.lines)
        turn.say(f"{story.title.english}\n\n{translation}", long=True, role="teaching")
    elif action == "listen":
        if await playing.play(turn, story.text, caption=story.title.english):
            expose(turn, [word.id for word in _words(turn, story)], "listening")
    elif action == "add":
        _add_new_words(turn, story)
    else:
        turn.say(_text(turn, story, with_pinyin=True), long=True, role="teaching")


def _add_new_words(turn: Turn, story: Story) -> None:
    known = due.known(turn.record)
    offers.add_new(turn, [word for word in _words(turn, story) if word.hanzi not in known])
