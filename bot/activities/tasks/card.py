"""One review question about one word."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.activities import sound
from bot.activities.session import Undo
from bot.activities.tasks import marking, questions
from bot.activities.tasks.base import Done, Task, picked
from bot.activities.tasks.evidence import uses_in
from bot.activities.tasks.speaking import judge_recording
from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.orchestrator.rounds import Kind, plainest_kind
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.checking.findings import Finding
from engine.lexicon import senses
from engine.lexicon.words import Word, has_han
from engine.practice import answers
from engine.practice.answers import Judgement
from engine.practice.evaluation import Said, Target, evaluate
from engine.practice.records import InteractionContract, Outcome, Use
from engine.reports import items
from engine.scheduling import reviews
from engine.scheduling.memory import FIRST_MEETING_CAP, PASS, recall_grade

MAX_RETURNS = 2
PARTLY, NOT_RECOGNISED, BLANK = 2, 1, 0
_MODALITY = {"meaning": "reading", "dictation": "listening", "say": "speaking"}
_GIVING_UP = re.compile(r"(\?+|？+|idk|i don'?t know|dont know|no idea|dunno|pass|skip|i forgot|forgot)[.!]?")
_LOST = re.compile(r"(what|huh|sorry)\?+|(this is |it'?s )?too (hard|difficult)\W*|i don'?t understand\W*|hint\W*")


class CardTask(Task):
    """`first` is a first meeting.

    An `extra` question is practice and moves no schedule. `seen` means the answer was just shown.
    """

    task: Literal["card"] = "card"
    item: str
    kind: Kind
    first: bool = False
    extra: bool = False
    seen: bool = False
    returns: int = 0
    hints: int = 0
    options: list[str] = []

    def word(self, turn: Turn) -> Word:
        return items.resolve(turn.record, self.item)

    async def ask(self, turn: Turn) -> None:
        await self.ask_about(turn, self.word(turn))

    async def ask_about(self, turn: Turn, word: Word) -> None:
        audio = await sound.reference(turn, word.hanzi) if self.kind == "dictation" else None
        if self.kind == "dictation" and audio is None:
            self.kind = plainest_kind(word, "word")
        if self.kind == "meaning" and not self.options:
            self.options = questions.options(turn, word)
        choices = [(option, f"pick {index}") for index, option in enumerate(self.options)] + [("Hint", "hint")] * (
            self.hints < 2
        )
        turn.ask(
            questions.prompt(turn, word, self.kind), [*choices, ("Don't know", "blank"), ("Bury", "bury")], audio=audio
        )

    async def press(self, turn: Turn, action: str) -> Done | None:
        word = self.word(turn)
        if action == "hint":
            self.hints += 1
            turn.say(questions.hint(turn, word, self.kind, self.hints))
            self.options = questions.narrowed(turn, word, self.options) if self.hints > 1 else self.options
            await self.ask_about(turn, word)
            return None
        if action == "bury":
            return set_aside(turn, word, known=False)
        if action == "blank":
            return self._settle(turn, word, "", Judgement("wrong"))
        chosen = self.options[int(action.removeprefix("pick "))]
        return self._settle(
            turn, word, chosen, Judgement("right" if chosen == questions.label(word) else "wrong"), typed=False
        )

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        word, text = self.word(turn), said.text.strip()
        if has_han(text) and not word.is_chinese:
            turn.say("Please answer in English.")
            return None
        if self.kind == "meaning" and answers.means(turn.lexicon, word, text):
            return self._settle(turn, word, text, Judgement("right"))
        if _GIVING_UP.fullmatch(text.lower()) and text.lower() != word.hanzi:
            return await self.press(turn, "blank")
        if _LOST.fullmatch(text.lower()) and self.hints < 2:
            return await self.press(turn, "hint")
        if self.kind == "meaning":
            return await self._pick_typed(turn, text)
        if self.kind == "sentence":
            return self._sentence(turn, word, said)
        judged = marking.judge(turn, word, self.kind, said)
        if problem := marking.not_an_answer(turn, word, self.kind, said, judged):
            turn.say(problem)
            return None
        return self._settle(turn, word, text, judged)

    async def listen(self, turn: Turn, note: Attachment) -> Done | None:
        word = self.word(turn)
        if self.kind not in ("say", "pinyin") or not word.is_chinese:
            return await self.answer(
                turn, await sound.hear(turn, note, "en" if self.kind == "meaning" else turn.preferences.course)
            )
        if not (await judge_recording(turn, word, note, helped=self.hints > 0)).recognised:
            return None
        return self._settle(turn, word, word.hanzi, Judgement("right"), typed=False)

    async def _pick_typed(self, turn: Turn, text: str) -> Done | None:
        named = [
            i for i, option in enumerate(self.options) if senses.plain(text) in senses.plain_set(option.split(";"))
        ]
        index = named[0] if named else picked(text, len(self.options))
        if index is None:
            turn.say(f'I can\'t tell whether "{clip(text, 40)}" is right. Which of these is closest?')
            return None
        return await self.press(turn, f"pick {index}")

    def _sentence(self, turn: Turn, word: Word, said: Said) -> Done | None:
        judged = evaluate(
            turn.lexicon, said, Target(answer="", language=turn.preferences.course, accept=[f"*{word.hanzi}*"])
        )
        if not questions.is_sentence_with(word, judged.reading):
            turn.say(f"Try a whole sentence with {turn.display.word(word)} in it, however short.")
            return None
        copied = turn.session.was_shown(judged.reading, turn.ts)
        uses = uses_in(turn, judged.reading, "recombine") if judged.outcome != "wrong" and not copied else []
        for finding in judged.findings:
            turn.say(claim_views.marked(turn.display, finding))
        if not judged.findings:
            turn.say(f"{claim_views.NOTHING_FOUND}\n{turn.display.entry(word)}")
        self.seen = self.seen or copied
        self._store(turn, word, said.text, Judgement("right"), True, judged.findings, uses)
        return self._done(word, right=True)

    def _settle(self, turn: Turn, word: Word, text: str, judged: Judgement, typed: bool = True) -> Done:
        self._store(turn, word, text, judged, typed, marking.findings(word, self.kind, text, judged))
        turn.say(marking.feedback(turn, word, text, judged))
        return self._done(word, judged.outcome == "right")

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
        use = Use(word.id, {"sentence": text, "gap": "gap"}.get(self.kind, "word"), produced, passed=right)
        layers = {"lexical": "wrong" if judged.outcome == "wrong" else "right"}
        layers |= {finding.layer: "wrong" for finding in findings if finding.is_correction}
        helped = max(self.hints, self.seen or self.first)
        contract = self._contract(turn, word)
        attempt = turn.attempt(contract, text, judged.outcome, [*more, use], findings, help=helped, layers=layers)
        if not self.extra:
            grade, modality = self._grade(turn, text, judged.outcome, typed), _MODALITY.get(self.kind, "typing")
            capped = self.first and right and not self.hints
            turn.write(reviews.grade, word, grade, attempt=attempt, capped=capped, modality=modality)
        turn.session.undo = Undo(attempt=attempt, what=word.hanzi, task=self.model_dump(mode="json"))

    def _contract(self, turn: Turn, word: Word) -> InteractionContract:
        return InteractionContract(
            mode="sentence" if self.kind == "sentence" else f"card:{self.kind}",
            target_skill=word.id,
            expected_output=word.hanzi,
            evaluation="dictionary",
            success="the word, unaided",
            language=turn.preferences.course,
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
        comes_back = (not right or self.hints) and self.returns < MAX_RETURNS
        kind = plainest_kind(word, "word") if self.kind in ("sentence", "say") else self.kind
        changes: dict[str, object] = {
            "kind": kind,
            "returns": self.returns + 1,
            "seen": True,
            "hints": 0,
            "options": [],
        }
        later = (self.model_copy(update=changes),) if comes_back else ()
        return Done(None if self.returns else right, later, helped=self.hints > 0)


def set_aside(turn: Turn, word: Word, known: bool) -> Done:
    """Bury a word, or declare it known. Either can be undone."""
    contract = InteractionContract(
        mode="declare" if known else "bury", target_skill=word.id, evaluation="none", success="none"
    )
    attempt = turn.attempt(contract, "", "unsure")
    turn.write(reviews.declare if known else reviews.bury, word, "learner", attempt)
    turn.session.undo = Undo(attempt=attempt, what=word.hanzi)
    name = turn.display.word(word)
    turn.say(
        f"Noted: you know {name}. I'll check it some day."
        if known
        else f"Buried {name}: it won't come up again. (/undo, or /add it later.)"
    )
    return Done(drop=word.id)
