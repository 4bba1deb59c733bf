"""One review question about one word."""

from collections.abc import Sequence
from typing import Literal

from bot.kernel.session import Undo
from bot.kernel.turn import Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.options import named
from bot.orchestrator.rounds import Kind, plainest_kind
from bot.tasks import card_wording, marking, playing, stubborn
from bot.tasks.base import Done, Task, pick_choices, picked, pressed_index
from bot.tasks.evidence import uses_in
from bot.tasks.means import may_speak
from bot.tasks.speaking import can_be_scored, is_refused, judge_recording
from bot.views import claims as claim_views
from bot.views.words import clip
from engine import courses
from engine.checking.findings import Finding
from engine.courses.judging import Judgement, Outcome, Said, Target
from engine.courses.meanings import means
from engine.lexicon import senses
from engine.lexicon.words import Word, has_han
from engine.practice.records import InteractionContract
from engine.reports import items
from engine.scheduling import cards, reviews
from engine.scheduling.memory import FIRST_MEETING_CAP, PASS, recall_grade
from engine.skills.evidence import Use
from engine.spans import joined
from engine.wording import tr

MAX_RETURNS = 2
MAX_HINTS = 2
PARTLY = 2
NOT_RECOGNISED = 1
BLANK = 0
LONGEST_ECHO = 60
_ASKED_BY_SOUND = ("say", "pinyin")
_MODALITY = {"meaning": "reading", "dictation": "listening", "say": "speaking"}


class CardTask(Task):
    """A question on one of the learner's cards."""

    task: Literal["card"] = "card"
    item: str
    kind: Kind
    # The word was met for the first time in this round.
    first: bool = False
    # It is only practice, and moves no schedule.
    extra: bool = False
    # The answer was just shown.
    seen: bool = False
    # How often it has come back in this round.
    returns: int = 0
    hints: int = 0
    options: list[str] = []

    def word(self, turn: Turn) -> Word:
        return items.resolve(turn.record, self.item)

    def open_task(self, turn: Turn) -> OpenTask:
        word = self.word(turn)
        if self.kind == "meaning":
            meanings = [meaning.strip().removeprefix("to ") for meaning in word.gloss.split(";")]
            return OpenTask(
                "meaning", word.hanzi, word, options=self.options, secrets=meanings, language=courses.ENGLISH
            )
        if self.kind == "sentence":
            with_the_word = Target(answer="", language=turn.course.code, accept=[f"*{word.hanzi}*"])
            return OpenTask("sentence", word.hanzi, word, targets=[with_the_word])
        if self.kind == "order":
            target = Target(answer=word.hanzi, language=turn.course.code)
            return OpenTask("sentence", word.hanzi, word, targets=[target], secrets=[word.hanzi])
        example = cards.example_of(turn.record, word) if self.kind in ("gap", "dictation") else None
        whole = [Target(answer=word.hanzi), Target(answer=example.text)] if example else []
        return OpenTask("word", word.hanzi, word, targets=whole, secrets=[word.hanzi], is_scored=self._is_scored(word))

    def note_help(self) -> None:
        self.hints = max(self.hints, 1)

    async def ask(self, turn: Turn) -> None:
        await self.ask_about(turn, self.word(turn))

    async def ask_about(self, turn: Turn, word: Word, slow: bool = False) -> None:
        audio = None
        if self.kind == "dictation":
            audio = await playing.offered(turn, card_wording.own_sentence(turn, word) or word.hanzi, slow=slow)
        if (self.kind == "dictation" and audio is None) or (self.kind == "say" and not may_speak(turn)):
            self.kind = plainest_kind(word, "word")
        if self.kind == "meaning" and not self.options:
            self.options = card_wording.options(turn, word)
        choices = pick_choices(self.options)
        if audio and not slow:
            choices.append((tr("Slow"), "slow"))
        if self.hints < MAX_HINTS:
            choices.append((tr("Hint"), "hint"))
        choices += [(tr("Don't know"), "blank"), (tr("Bury"), "bury")]
        turn.ask(card_wording.prompt(turn, word, self.kind), choices, audio=audio)

    async def press(self, turn: Turn, action: str) -> Done | None:
        word = self.word(turn)
        if action == "hint":
            await self._hint(turn, word)
            return None
        if action == "slow":
            await self.ask_about(turn, word, slow=True)
            return None
        if action == "bury":
            return set_aside(turn, word, known=False)
        if action == "blank":
            return self._settle(turn, word, "", Judgement("wrong"))
        return self._pick(turn, word, pressed_index(action))

    async def _hint(self, turn: Turn, word: Word) -> None:
        self.hints += 1
        turn.say(card_wording.hint(turn, word, self.kind, self.hints), role="teaching")
        if self.hints > 1:
            self.options = card_wording.narrowed(turn, word, self.options)
        await self.ask_about(turn, word)

    def _pick(self, turn: Turn, word: Word, index: int) -> Done:
        chosen = self.options[index]
        judged = Judgement("right" if chosen == card_wording.label(word) else "wrong")
        return self._settle(turn, word, chosen, judged, typed=False)

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        word = self.word(turn)
        text = said.text.strip()
        if said.spoken and self._is_scored(word):
            if not self._goes_by_its_transcript(turn, word, said):
                return await self._spoken(turn, word, said)
            turn.say(tr("I heard: {text}", text=turn.display.short(clip(text, LONGEST_ECHO))))
        takes_chinese = self.kind == "meaning" and (has_han(word.gloss) or means(turn.lexicon, word, text))
        if has_han(text) and not has_han(word.hanzi) and not takes_chinese:
            turn.say(tr("Please answer in English."))
            return None
        if self.kind == "meaning" and means(turn.lexicon, word, text):
            return self._settle(turn, word, text, Judgement("right"))
        if self.kind == "meaning":
            return self._pick_typed(turn, word, text)
        if self.kind == "sentence":
            return await self._sentence(turn, word, said)
        if self.kind == "order":
            return await self._order(turn, word, said)
        judged = await marking.judge_in_context(turn, word, self.kind, said)
        if problem := marking.not_an_answer(turn, word, self.kind, said, judged):
            turn.say(problem)
            return None
        return self._settle(turn, word, text, judged)

    async def give_up(self, turn: Turn) -> Done | None:
        return await self.press(turn, "blank")

    def _goes_by_its_transcript(self, turn: Turn, word: Word, said: Said) -> bool:
        """Whether a recogniser made out Chinese that the assessors cannot vouch for, such as a whole sentence."""
        has_a_transcript = bool(turn.recording.transcripts) and has_han(said.text)
        if self.kind in _ASKED_BY_SOUND or not has_a_transcript:
            return False
        return is_refused(turn) or marking.judge(turn, word, self.kind, said) != Judgement("right")

    async def _spoken(self, turn: Turn, word: Word, said: Said) -> Done | None:
        """Recall and pronunciation are graded apart."""
        if self.kind not in _ASKED_BY_SOUND and not has_han(said.text):
            turn.say(tr("I may have misheard, so that doesn't count. Say it again, or type it."))
            return None
        result = await judge_recording(turn, word, helped=self.hints > 0)
        if not result.recognised:
            return None
        if result.is_clean:
            return self._settle(turn, word, word.hanzi, Judgement("right"), typed=False)
        self._store(turn, word, word.hanzi, Judgement("right"), typed=False, findings=[])
        turn.say(tr("You remembered the word: {word}", word=turn.display.entry(word)), role="feedback")
        return self._done(word, right=True)

    def _is_scored(self, word: Word) -> bool:
        return self.kind in (*_ASKED_BY_SOUND, "word", "gap", "dictation") and can_be_scored(word)

    def _pick_typed(self, turn: Turn, word: Word, text: str) -> Done | None:
        for place, option in enumerate(self.options):
            if senses.plain(text) in senses.plain_set(option.split(";")):
                return self._pick(turn, word, place)
        # A lone "second" may be a wrong guess at the meaning.
        is_a_phrase = len(text.split()) > 1
        index = named(turn.lexicon, text, self.options) if is_a_phrase else picked(text, len(self.options))
        if index is None:
            turn.say(tr('I can\'t tell whether "{text}" is right. Which of these is closest?', text=clip(text, 40)))
            return None
        return self._pick(turn, word, index)

    async def _sentence(self, turn: Turn, word: Word, said: Said) -> Done | None:
        judged = await turn.evaluate(said, Target(answer="", language=turn.course.code, accept=[f"*{word.hanzi}*"]))
        if not turn.course.is_sentence_with(word, judged.reading):
            turn.say(tr("Try a whole sentence with {word} in it, however short.", word=turn.display.word(word)))
            return None
        copied = turn.session.was_shown(judged.reading, turn.ts)
        uses = [] if copied or judged.outcome == "wrong" else uses_in(turn, judged.reading, "recombine")
        for finding in judged.findings:
            turn.say(claim_views.marked(turn.display, finding), role="feedback")
        if not judged.findings:
            turn.say(f"{tr(claim_views.NOTHING_FOUND)}\n{turn.display.entry(word)}", role="feedback")
        self.seen = self.seen or copied
        self._store(turn, word, said.text, Judgement("right"), typed=True, findings=judged.findings, more=uses)
        return self._done(word, right=True)

    def _settle(self, turn: Turn, word: Word, text: str, judged: Judgement, typed: bool = True) -> Done:
        self._store(turn, word, text, judged, typed, marking.findings(word, self.kind, text, judged))
        turn.say(marking.feedback(turn, word, text, judged), role="feedback", keeps_chinese=has_han(word.gloss))
        if judged.outcome == "wrong" and not self.first:
            stubborn.help_after_a_miss(turn, word, text)
        return self._done(word, right=judged.outcome == "right")

    async def _order(self, turn: Turn, word: Word, said: Said) -> Done | None:
        """Another order may be good language too, so a miss makes no claim."""
        judged = await turn.evaluate(said, Target(answer=word.hanzi, language=turn.course.code))
        if judged.outcome == "right":
            return self._settle(turn, word, said.text, Judgement("right"))
        if said.doubtful:
            turn.say(tr("I may have misheard, so that doesn't count. Say it again, or type it."))
            return None
        self._store(turn, word, said.text, Judgement("partly"), typed=True, findings=[])
        turn.say(
            joined("\n", [tr("The sentence on your card is:"), turn.display.sentence(word.hanzi)]), role="feedback"
        )
        return self._done(word, right=False)

    def _store(
        self,
        turn: Turn,
        word: Word,
        text: str,
        judged: Judgement,
        typed: bool,
        findings: Sequence[Finding],
        more: Sequence[Use] = (),
    ) -> None:
        right = judged.outcome == "right"
        produced = self.kind in ("word", "gap", "sentence", "say") and judged.other is None
        task = {"sentence": text, "gap": "gap"}.get(self.kind, "word")
        uses = [*more, Use(word.id, task, produced=produced, passed=right)]
        layers = {"lexical": "wrong" if judged.outcome == "wrong" else "right"}
        layers |= {finding.layer: "wrong" for finding in findings if finding.is_correction}
        helped = self.hints or int(self.seen or self.first)
        contract = self._contract(turn, word)
        attempt = turn.attempt(contract, text, judged.outcome, uses, findings, help=helped, layers=layers)
        if not self.extra:
            turn.write(
                reviews.grade,
                word,
                self._grade(turn, text, judged.outcome, typed),
                attempt=attempt,
                capped=self.first and right and not self.hints,
                modality=_MODALITY.get(self.kind, "typing"),
            )
        turn.session.undo = Undo(attempt=attempt, what=word.hanzi, task=self.model_dump(mode="json"))
        turn.session.subject = word.hanzi

    def _contract(self, turn: Turn, word: Word) -> InteractionContract:
        return InteractionContract(
            mode="sentence" if self.kind == "sentence" else f"card:{self.kind}",
            target_skill=word.id,
            expected_output=word.hanzi,
            evaluation="dictionary",
            success="the word, unaided",
            language=turn.course.code,
        )

    def _grade(self, turn: Turn, text: str, outcome: Outcome, typed: bool) -> int:
        if outcome == "wrong":
            return NOT_RECOGNISED if text else BLANK
        if outcome == "partly" or self.hints:
            return PARTLY
        if self.first:
            return FIRST_MEETING_CAP
        return PASS if self.seen else recall_grade(turn.ts - turn.session.asked_at, typed)

    def _done(self, word: Word, right: bool) -> Done:
        """Only a first try counts towards the round's score."""
        done = Done(right=None if self.returns else right, helped=self.hints > 0)
        if (right and not self.hints) or self.returns >= MAX_RETURNS:
            return done
        again = CardTask(
            item=self.item,
            kind=plainest_kind(word, "word") if self.kind in ("sentence", "say") else self.kind,
            first=self.first,
            extra=self.extra,
            seen=True,
            returns=self.returns + 1,
        )
        return done._replace(later=(again,))


def set_aside(turn: Turn, word: Word, known: bool) -> Done:
    """Bury a word, or declare it known. Either can be undone."""
    mode = "declare" if known else "bury"
    contract = InteractionContract(mode=mode, target_skill=word.id, evaluation="none", success="none")
    attempt = turn.attempt(contract, "", "unsure")
    turn.session.undo = Undo(attempt=attempt, what=word.hanzi)
    name = turn.display.word(word)
    if known:
        turn.write(reviews.declare, word, "learner", attempt)
        turn.say(tr("Noted: you know {word}. I'll check it some day.", word=name))
    else:
        turn.write(reviews.bury, word, "learner", attempt)
        turn.say(tr("Buried {word}: it won't come up again. (/undo, or /add it later.)", word=name))
    return Done(drop=word.id)
