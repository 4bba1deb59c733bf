"""Produce a sentence, with the repair loop: attempt, hint, retry, correction."""

import re
from typing import Literal

from bot.activities import sound
from bot.activities.session import Undo
from bot.activities.tasks import scaffolds
from bot.activities.tasks.base import Done, Task, tick
from bot.activities.tasks.evidence import uses_in
from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.orchestrator.feedback import Opinion, second_opinion
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.checking.findings import Finding
from engine.content import library
from engine.lexicon.words import has_han
from engine.practice import claims
from engine.practice.evaluation import Evaluation, Said, Target, evaluate
from engine.practice.ladder import Rung, next_rung
from engine.practice.patterns import normalise
from engine.practice.records import InteractionContract, Transfer, Use

PRAISE = ("Yes.", "Good.", "That's it.")
_ASKING = re.compile(r"(answer|show( me)?( the answer)?|tell me|idk|i don'?t know|i give up|skip|pass)[.!]?")


class ProduceTask(Task):
    """`modelled` means that the pattern is on the screen, so that a right answer is help-assisted.

    `given` is other text on it.
    """

    task: Literal["produce"] = "produce"
    mode: str = "drill"
    lead: str = ""
    cue: str
    target: Target
    skill: str = ""
    hint: str = ""
    closing: str = ""
    scenario: str = ""
    given: str = ""
    transfer: Transfer = "substitute"
    modelled: bool = False
    rung: int = 0
    tried: list[str] = []

    async def ask(self, turn: Turn) -> None:
        if self.lead:
            turn.say(self.lead)
        if self.mode == "validation":
            turn.write(claims.postpone, self.skill)
        self._prompt(turn)

    def _prompt(self, turn: Turn) -> None:
        turn.ask(self.cue, [("Hint", "hint")] * (self.rung < Rung.GUIDED) + [("Show answer", "answer")])

    async def press(self, turn: Turn, action: str) -> Done | None:
        if action == "answer":
            turn.attempt(
                self._contract(),
                "",
                "unsure",
                [Use(self.skill, "", passed=False)] if self.mode == "validation" else [],
                help=self.rung,
            )
        return self._climb(turn, next_rung(self.rung, asked=action == "answer"))

    async def listen(self, turn: Turn, note: Attachment) -> Done | None:
        return await self.answer(turn, await sound.hear(turn, note, self.target.language))

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        judged = evaluate(turn.lexicon, said, self.target)
        if judged.outcome != "right" and _ASKING.fullmatch(said.text.strip().lower()):
            return await self.press(turn, "answer")
        guessing = normalise(judged.reading) in ("", *self.tried)
        self.tried = [*self.tried, normalise(judged.reading)]
        opinion = Opinion()
        if judged.outcome == "unsure" and not (guessing or said.doubtful or judged.findings):
            opinion = await second_opinion(turn.planner, self.cue, self.target, said.text)
        findings = [*judged.findings, *opinion.findings]
        self._store(turn, said, judged, [] if guessing else findings)
        if judged.outcome == "right":
            return self._accept(turn, said, judged)
        if opinion.does_the_task:
            return self._let_pass(turn, findings)
        if judged.outcome == "unsure":
            turn.say("I may have misheard." if said.doubtful else self._unplaced(turn, judged, findings))
        uncertain = judged.outcome == "unsure" and bool(findings)
        return self._climb(
            turn, next_rung(self.rung, guessing=guessing, uncertain=uncertain), judged, findings, opinion.hint
        )

    def _unplaced(self, turn: Turn, judged: Evaluation, findings: list[Finding]) -> str:
        """What can be said of an answer that is neither accepted nor shown to be wrong."""
        if has_han(judged.reading) and not self._has_form(judged.reading) and not findings:
            return "That may be good Mandarin, but it doesn't use the pattern that we are practising."
        opening = "That isn't what I expected, though I can't be sure that it is wrong."
        if not findings:
            return opening
        hint = scaffolds.safe_hint(turn, [findings[0].hint], [self.target.answer, findings[0].replacement])
        return f'{opening} Look at "{clip(findings[0].evidence, 30)}". {hint}'.strip()

    def _has_form(self, text: str) -> bool:
        point, answer = library.grammar().get(self.target.grammar), self.target.answer
        return point is None or point.is_used_in(text + answer[-1]) or normalise(text) == normalise(answer)

    def _contract(self) -> InteractionContract:
        return InteractionContract(
            mode=self.mode,
            target_skill=self.skill,
            expected_output=self.target.answer,
            evaluation="patterns and rules",
            success=self.cue,
            scenario=self.scenario,
            language=self.target.language,
        )

    def _store(self, turn: Turn, said: Said, judged: Evaluation, findings: list[Finding]) -> None:
        copied = turn.session.was_shown(judged.reading, turn.ts)
        helped = max(self.rung, int(self.modelled), Rung.CORRECTION * copied)
        uses = (
            self._uses(turn, judged.reading)
            if judged.outcome == "right" and all(f.layer == "phonological" for f in findings)
            else []
        )
        attempt = turn.attempt(
            self._contract(), said.text, judged.outcome, uses, findings, help=helped, layers=judged.layers
        )
        turn.session.undo = Undo(attempt=attempt, what="that sentence")

    def _uses(self, turn: Turn, text: str) -> list[Use]:
        """The target form is credited only if the answer has it.

        Other skills only in a scenario, where nothing models them.
        """
        own = [Use(self.skill, normalise(text), transfer=self.transfer)] if self.skill and self._has_form(text) else []
        return [*(uses_in(turn, text, "recombine", self.given) if self.scenario else []), *own]

    def _accept(self, turn: Turn, said: Said, judged: Evaluation) -> Done:
        notes = [claim_views.marked(turn.display, finding) for finding in judged.findings]
        turn.say("\n".join([self._verdict(turn, said, judged.reading), *notes]))
        if self.closing:
            turn.say(self.closing)
        return Done(True, helped=self.rung > 0)

    def _verdict(self, turn: Turn, said: Said, reading: str) -> str:
        """A tick vouches for the whole sentence. A loose pattern shows only that the meaning got across."""
        if not self.target.accepts_exactly(reading):
            return f"Understood. I would say: {turn.display.short(self.target.answer)}"
        if reading != said.text:
            return f"{tick(turn)} {turn.display.short(reading)}"
        if len(self.tried) > 1:
            return f"{tick(turn)} You got there."
        return tick(turn) if self.scenario else f"{tick(turn)} {turn.rng.choice(PRAISE)}"

    def _let_pass(self, turn: Turn, findings: list[Finding]) -> Done:
        """The model's word moves the talk on, and proves nothing."""
        notes = [claim_views.marked(turn.display, finding) for finding in findings]
        sure = turn.display.short(self.target.answer)
        turn.say("\n".join([f"That seems to work, though I can't verify it. One sure way: {sure}", *notes]))
        return Done()

    def _climb(
        self,
        turn: Turn,
        rung: Rung,
        judged: Evaluation | None = None,
        findings: list[Finding] | None = None,
        model_hint: str = "",
    ) -> Done | None:
        self.rung = int(rung)
        corrections = [finding for finding in findings or [] if finding.is_correction]
        if rung == Rung.CORRECTION:
            notes = [claim_views.marked(turn.display, finding) for finding in findings or []]
            why = ["(/why shows the evidence.)"] * bool(notes)
            turn.say("\n".join([*notes, f"One way to say it:\n{turn.display.sentence(self.target.answer)}", *why]))
            return Done(False)
        # The learner's own sentence is the one to mend, where mending it is enough.
        answer = judged.fixed if judged and corrections and self.target.accepts(judged.fixed) else self.target.answer
        if corrections and rung > Rung.HINT:
            turn.say("Not quite.")
        if rung == Rung.HINT:
            turn.say(scaffolds.hint(turn, answer, corrections, [model_hint, self.hint]))
        elif rung == Rung.SCAFFOLD:
            turn.say(scaffolds.frame(turn, answer, judged.reading if judged else ""))
        else:
            turn.say(scaffolds.tiles(turn, answer))
        self._prompt(turn)
        return None
