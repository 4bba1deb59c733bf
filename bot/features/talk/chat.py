"""The one conversation with a model: /chat on a topic, or an open role-play. Corrections wait for its end."""

from typing import Any, ClassVar

from pydantic import BaseModel

from bot.features.talk import partner
from bot.features.talk.partner import Ending, PartnerLine
from bot.features.talk.scenes import Scene
from bot.kernel.turn import Activity, Choice, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.meaning.wishes import Size, Wish
from bot.orchestrator import roleplay
from bot.orchestrator.proofreading import proofread
from bot.orchestrator.stories import FEWEST_FOR_A_MODEL
from bot.orchestrator.topics import in_dictionary
from bot.tasks import glossing, offers, playing
from bot.tasks.evidence import uses_in
from bot.tasks.sequence import drill_a_phrase, longest_sayable
from bot.tasks.teach import expose
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.checking.findings import Finding
from engine.courses.course import Feature
from engine.courses.judging import MAX_CORRECTIONS, Outcome, Said, Target
from engine.lexicon.analysis import spelling
from engine.lexicon.words import Line, Word
from engine.practice.records import InteractionContract
from engine.scheduling import cards, due
from engine.skills import graph
from engine.skills.evidence import Use
from engine.spans import joined
from engine.store import events
from engine.store.conversation import PastTurn
from engine.wording import tr, tr_count

EXCHANGES: dict[Size, int] = {"short": 6, "usual": 8, "long": 10}
# A scene may run this much longer than a chat, since it ends when its goal is settled.
SCENE_GRACE = 4
TARGETS = 3
LONGEST_TOPIC = 80


class Slip(BaseModel):
    """Something found in one of the learner's turns, and not yet shown."""

    said: str
    finding: Finding


class Chat(Activity):
    """A conversation with a model as the partner."""

    name: ClassVar[str] = "chat"

    topic: str
    exchanges: int
    targets: list[str]
    scene: Scene | None = None
    used: list[str] = []
    # The places of the scene's errands that the learner has got across, and of those that they had a hint for.
    done: list[int] = []
    hinted: list[int] = []
    # How many turns the learner has had.
    turns: int = 0
    line: Line = Line("")
    history: list[PastTurn] = []
    # The turns in which the rules found nothing, for a model to read at the end.
    unchecked: list[str] = []
    # The turns that came as voice notes.
    spoken: list[str] = []
    # The ids of the words that were glossed, and the meanings that they had here.
    new_words: list[str] = []
    meanings: dict[str, str] = {}
    slips: list[Slip] = []
    # The model gave no line for the last turn.
    has_stalled: bool = False

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        topic = clip(argument, LONGEST_TOPIC)
        if turn.planner.can("chat") and not is_ready_for_it(turn):
            _offer_a_scene(turn, topic, tr("A free chat needs about {count} known words.", count=FEWEST_FOR_A_MODEL))
            return
        chat = cls(topic=topic, exchanges=EXCHANGES[turn.wish.size], targets=[word.hanzi for word in _targets(turn)])
        opening = tr("Let's chat for {count} turns. Type or speak; corrections come at the end.", count=chat.exchanges)
        if await chat._open(turn, opening, []):
            turn.write(events.append, "content_served", content="chat", modality="mixed")
        else:
            _offer_a_scene(turn, topic, turn.planner.why_not("chat"))

    @classmethod
    async def play(cls, turn: Turn, scene: Scene, opening: str, buttons: list[Choice]) -> bool:
        """Start a role-play. False if the model gave no first line."""
        exchanges = EXCHANGES[turn.wish.size] + SCENE_GRACE
        targets = (turn.wish.words or scene.words)[:TARGETS]
        return await cls(topic="", exchanges=exchanges, targets=targets, scene=scene)._open(turn, opening, buttons)

    async def _open(self, turn: Turn, opening: str, buttons: list[Choice]) -> bool:
        first = await self._next_line(turn, partner.OPENING)
        if first is None:
            return False
        turn.begin(self)
        targets = [turn.display.entry(word) for word in in_dictionary(turn.planner, self.targets)]
        turn.say("\n".join([opening, *([tr("Try to use:"), *targets] if targets else [])]), buttons, long=True)
        await self._say(turn, first, "", is_last=False)
        return True

    def open_task(self, turn: Turn) -> OpenTask:
        targets = [errand.target for errand in self.scene.errands] if self.scene else []
        return OpenTask("talk", self.line.text, targets=targets[min(self._errands_left(), default=0) :])

    def _errands_left(self) -> list[int]:
        return [place for place in range(len(self.scene.errands) if self.scene else 0) if place not in self.done]

    def _contract(self, target_skill: str = "") -> InteractionContract:
        success = tr("Talk about {topic}.", topic=self.topic) if self.topic else tr("Keep the talk going.")
        return InteractionContract(
            mode="chat",
            target_skill=target_skill,
            expected_output=" ".join(self.targets),
            evaluation="rules",
            success=self.scene.goal if self.scene else success,
            **({"language": self.scene.language} if self.scene else {}),
        )

    async def _next_line(self, turn: Turn, said: str, doubtful: bool = False) -> PartnerLine | None:
        setting = self.scene.described() if self.scene else {"topic": self.topic}
        passing = {"transcript_is_doubtful": doubtful, "last_turn": self.turns + 1 >= self.exchanges}
        request = partner.request_for(
            turn.planner, said, self.history, setting | {"words_to_invite": self.targets}, passing
        )
        proposed = await turn.planner.put(request)
        if proposed:
            self.history.append(PastTurn(said, proposed.line.text))
        return proposed

    async def _say(self, turn: Turn, proposed: PartnerLine, said: str, is_last: bool) -> None:
        self.line = Line(proposed.line.text)
        shown = await glossing.glossed(turn, proposed.line, said)
        self.new_words += [word.id for word in shown.new_words if word.id not in self.new_words]
        self.meanings |= {word.id: word.gloss for word in shown.new_words}
        expose(turn, [word.id for word in shown.new_words])
        audio = await playing.offered(turn, self.line.text)
        if is_last:
            turn.say(shown.text, shown.buttons, audio=audio, long=True)
        else:
            hint = [(tr("Hint"), "hint")] if self._errands_left() else []
            turn.ask(shown.text, [*shown.buttons, *hint, (tr("Finish"), "/stop")], audio=audio, long=True)

    async def on_button(self, turn: Turn, action: str) -> None:
        left = self._errands_left()
        if action != "hint":
            await self._close(turn)
        elif self.scene and left:
            errand = self.scene.errands[left[0]]
            example = turn.display.sentence(errand.target.answer) if left[0] in self.hinted else errand.hint
            self.hinted.append(left[0])
            turn.say(joined("\n", [errand.task, example]), role="teaching")
        else:
            turn.say(self.line.english or tr("Say whatever comes to mind."), role="teaching")

    async def on_request(self, turn: Turn, request: Request) -> bool:
        match request.kind:
            case "topic" if self.scene is None:
                self.topic = clip(request.about, LONGEST_TOPIC)
                await self._go_on(turn, Said(request.text or partner.PASSING))
            case "skip":
                await self._go_on(turn, Said(partner.PASSING))
            case "time":
                left = self.exchanges - self.turns
                turn.say(tr_count("{count} more step to go.", "About {count} more steps to go.", left))
            case _:
                return False
        return True

    async def on_stop(self, turn: Turn) -> None:
        await self._close(turn)

    async def on_wish(self, turn: Turn, wish: Wish) -> None:
        self.exchanges = max(self.turns + 1, EXCHANGES[wish.size])

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        if turn.planner.is_unfit(said.text):
            turn.say(turn.planner.rules.unfit_reply)
            return
        if not (said.doubtful or answer.may_be):
            await self._judge(turn, said)
        await self._go_on(turn, said)

    async def _judge(self, turn: Turn, said: Said) -> None:
        """Only what code finds in a turn is evidence of a skill."""
        judged = await turn.evaluate(said, Target(answer="", language=turn.course.code))
        self.slips += [Slip(said=said.text, finding=finding) for finding in judged.findings]
        self.spoken += [said.text] if said.spoken else []
        self.unchecked += [] if judged.findings else [said.text]
        spellings = {spelling(token) for token in turn.course.tokens(turn.lexicon, judged.reading, {}) if token.word}
        hit = [word for word in self.targets if word in spellings and word not in self.used]
        self.used += hit
        if judged.outcome == "wrong":
            return
        self._credit(turn, said.text, judged.reading, hit)
        for place in self._errands_left():
            if self.scene and (await turn.evaluate(said, self.scene.errands[place].target)).outcome == "right":
                self.done.append(place)
                return

    def _credit(self, turn: Turn, text: str, reading: str, hit: list[str]) -> None:
        """The targets were on the screen, so they count as used with help."""
        if not turn.session.was_shown(reading, turn.ts):
            given = " ".join([self.line.text, *self.targets])
            turn.attempt(self._contract(), text, "unsure", uses_in(turn, reading, "recombine", given))
        for word in in_dictionary(turn.planner, hit):
            turn.attempt(self._contract(word.id), text, "unsure", [Use(word.id, reading)], help=1)

    async def _go_on(self, turn: Turn, said: Said) -> None:
        proposed = await self._next_line(turn, said.text, said.doubtful)
        if proposed is None and (self.has_stalled or not turn.planner.can("chat")):
            turn.say(tr("The language model has stopped answering, so we'll end here."))
            await self._close(turn)
            return
        self.has_stalled = proposed is None
        if proposed is None:
            turn.say(tr("The language model gave me no usable line. Say that again, or in another way."))
            return
        self.turns += 1
        is_last = self.turns >= self.exchanges or bool(proposed.ending and self.scene)
        await self._say(turn, proposed, said.text, is_last)
        if is_last:
            await self._close(turn, proposed.ending)
        if is_last and self.scene and self.spoken:
            lines = [errand.target.answer for errand in self.scene.errands]
            await drill_a_phrase(turn, longest_sayable(turn, lines))

    async def _close(self, turn: Turn, ending: Ending = "") -> None:
        turn.end()
        for checked in await proofread(turn.planner, list(dict.fromkeys(self.unchecked))):
            was_spoken = checked.text in self.spoken
            findings = turn.course.audible(turn.lexicon, checked.findings) if was_spoken else checked.findings
            self.slips += [Slip(said=checked.text, finding=finding) for finding in findings]
        self._show_slips(turn)
        lines = self._close_the_scene(turn, self.scene, ending) if self.scene else [tr("That's our chat.")]
        if self.targets:
            lines.append(tr("You used {used} of the {count} words.", used=len(self.used), count=len(self.targets)))
        buttons: list[Choice] = [(tr("Another chat"), "/chat")]
        if self.scene:
            buttons = [(tr("Again"), f"/scenario {self.scene.id}"), (tr("Another scene"), "/scenario")]
        if unsaved := self._unsaved_words(turn):
            lines += ["", tr("New words:"), *map(turn.display.entry, unsaved)]
            buttons.insert(0, offers.add_button(turn, unsaved))
        if missed := in_dictionary(turn.planner, [word for word in self.targets if word not in self.used]):
            turn.next_steps.append(tr("use {word} in one sentence, out loud.", word=turn.display.word(missed[0])))
        turn.say("\n".join(lines), buttons, role="feedback", long=True)

    def _unsaved_words(self, turn: Turn) -> list[Word]:
        met = [word for item in self.new_words if (word := turn.lexicon.by_id(item))]
        words = [word._replace(gloss=self.meanings.get(word.id, word.gloss)) for word in met]
        words = [*in_dictionary(turn.planner, self.targets), *words]
        return [word for word in {word.id: word for word in words}.values() if not cards.get(turn.record, word.id)]

    def _close_the_scene(self, turn: Turn, scene: Scene, ending: Ending) -> list[str]:
        """The partner's word on the goal is shown, and moves nothing."""
        unaided = len(set(self.done) - set(self.hinted))
        is_shown = bool(scene.errands) and not self._errands_left()
        if is_shown:
            use = Use(graph.scenario_skill(scene.id), task=" ".join(scene.usual_lines), transfer="recombine")
            turn.attempt(self._contract(use.skill), "", "right", [use], help=int(bool(self.hinted)))
        if scene.errands and (is_shown or self.turns >= len(scene.errands) or (ending and self.done)):
            facts: dict[str, Any] = {"success": is_shown, "steps": len(scene.errands), "unaided": unaided}
            turn.write(events.append, "scenario_run", scenario=scene.id, ending="open", **facts)
        verdicts = {"DONE": tr("You reached your goal."), "MISSED": tr("It did not work out this time.")}
        lines = [verdicts.get(ending, tr("That's the scene."))]
        if scene.culture:
            lines.append(tr("Good to know, though customs vary: {custom}", custom=turn.display.inline(scene.culture)))
        return lines

    def _show_slips(self, turn: Turn) -> None:
        """Corrections come before suggestions. Only what is shown becomes a claim."""
        chosen = sorted(self.slips, key=lambda slip: not slip.finding.is_correction)[:MAX_CORRECTIONS]
        before = len(turn.claims)
        for slip in chosen:
            outcome: Outcome = "wrong" if slip.finding.is_correction else "unsure"
            turn.attempt(self._contract(), slip.said, outcome, findings=[slip.finding])
        made = turn.claims[before:]
        changes = [claim_views.changed_and_why(turn.display, claim) for claim in made]
        if left_out := len(self.slips) - len(chosen):
            changes.append(tr("I noticed {count} more, and two are enough for now.", count=left_out))
        if changes:
            turn.say(joined("\n\n", changes), claim_views.practice_buttons(made), role="feedback", long=True)


def is_ready_for_it(turn: Turn) -> bool:
    """Whether the learner has the words for a talk with no script."""
    return turn.offers(Feature.IMMERSION) or len(due.known(turn.record)) >= FEWEST_FOR_A_MODEL


def _targets(turn: Turn) -> list[Word]:
    """Words that are due or, failing those, due soonest."""
    wished = in_dictionary(turn.planner, turn.wish.words)
    waiting = due.soonest(turn.record, turn.course.code, 4 * TARGETS) or cards.studied(
        turn.record, turn.course.code, 4 * TARGETS
    )
    own = [card.word(turn.record) for card in waiting]
    usable = [word for word in own if word.pos in ("n", "v", "a", "vo") and turn.lexicon.get(word.hanzi)]
    return (wished or usable)[:TARGETS]


def _offer_a_scene(turn: Turn, topic: str, reason: str) -> None:
    scene = (topic and roleplay.find_card(turn.planner, topic)) or roleplay.next_card(turn.planner)
    offer = tr('The nearest thing is the role-play "{scene}".', scene=scene.title)
    turn.say(
        joined(" ", [reason, offer]), [(scene.title, f"/scenario {scene.id}"), (tr("Other scenes"), "/scenario list")]
    )
