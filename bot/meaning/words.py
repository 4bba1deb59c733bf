"""A learner's words as the readers see them: each thing about them is worked out once, and only if it is needed."""

from dataclasses import dataclass
from functools import cached_property

from bot.meaning import concern, requests, tries
from bot.meaning.concern import Signs
from bot.meaning.expecting import Scene
from bot.meaning.meanings import Command
from bot.meaning.naming import name_pattern
from bot.meaning.requests import Guess
from bot.meaning.spelling import languages
from engine import courses
from engine.content.safety import Safety, safety
from engine.courses.course import Feature
from engine.courses.judging import Said
from engine.lexicon.words import has_han

# A longer text that is sent to be read is someone else's words.
LONGEST_OWN_READING = 200
SHORTEST_READING = 5


@dataclass
class Words:
    """A learner's words in their scene, with what has been worked out about them so far."""

    said: Said
    scene: Scene

    @property
    def text(self) -> str:
        return self.said.text

    @property
    def learns_characters(self) -> bool:
        return Feature.READINGS in self.scene.course.features

    @cached_property
    def command(self) -> Command | None:
        return None if self.said.spoken or self.scene.forwarded else Command.read(self.text)

    @cached_property
    def guess(self) -> Guess:
        return requests.guess(self.scene.lexicon, self.text)

    @cached_property
    def guess_about_a_pupil(self) -> Guess | None:
        """A head cannot know that Leo is no star sign, so it is given a child in place of the name."""
        if not self.scene.pupils:
            return None
        a_child = "孩子" if languages(self.text).english < 2 else "my son"
        text = self.text
        for name in self.scene.pupils:
            text = name_pattern(name).sub(a_child, text)
        return None if text == self.text else requests.guess(self.scene.lexicon, text)

    @cached_property
    def names_the_answer(self) -> bool:
        task = self.scene.task
        return task is not None and tries.names_the_answer(self.scene.lexicon, task, self.text)

    @property
    def own_words(self) -> str:
        return self.command.argument if self.command and self.command.argument else self.text

    @property
    def rules(self) -> Safety:
        return safety(self.scene.content_dir)

    @property
    def is_unfit(self) -> bool:
        return self.rules.is_unfit(self.text, self.scene.is_adult)

    @cached_property
    def signs(self) -> Signs:
        return concern.signs_in(self.scene.lexicon, self.own_words)

    @property
    def fits_the_task(self) -> bool:
        """Whether the words are the tutor's own: a button's label, a bare command, or the answer asked for."""
        is_a_label = any(self.text.casefold() == label.casefold() for label, _ in self.scene.expecting.buttons)
        is_bare_command = self.command is not None and not self.command.argument
        task = self.scene.task
        if is_a_label or is_bare_command or self.names_the_answer or task is None:
            return is_a_label or is_bare_command or self.names_the_answer
        # A disclosure may share most of its words with a harmless answer, so that answer must be worrying too.
        is_on_a_worrying_sentence = self.signs.unsafe >= concern.FAINT and bool(task.answer)
        return (
            is_on_a_worrying_sentence
            and concern.signs_in(self.scene.lexicon, task.answer).unsafe >= concern.BEARS_OUT_A_PATTERN
            and tries.resembles(self.scene.lexicon, task, self.text)
        )

    @property
    def is_vocabulary(self) -> bool:
        """Whether the words are one entry of the dictionary, sent as a look-up or to answer a card."""
        task = self.scene.task
        command = f"/{self.command.name}" if self.command else self.scene.expecting.command
        is_one_english_word = len(self.own_words.split()) == 1 and not has_han(self.own_words)
        is_on_a_word = command in ("/word", "/add") or (task is not None and task.word is not None)
        return (is_on_a_word or is_one_english_word) and bool(
            self.scene.course.look_up(self.scene.lexicon, self.own_words)
        )

    @property
    def is_brought_to_read(self) -> bool:
        is_for_the_reader = self.command.name in ("read", "assign") if self.command else self.is_invited_text
        return is_for_the_reader and len(self.text) > LONGEST_OWN_READING

    @property
    def is_invited_text(self) -> bool:
        is_in_the_language = courses.of_text(self.text) is self.scene.course and len(self.text) >= SHORTEST_READING
        return self.scene.expecting.takes == "text" and is_in_the_language
