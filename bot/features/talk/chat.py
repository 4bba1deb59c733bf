"""/chat: a short conversation on a topic, with due words as its targets. Corrections wait for its end."""

from typing import ClassVar

from pydantic import BaseModel

from bot.features.talk import chatting
from bot.features.talk.chatting import ChatLine, Tally
from bot.kernel.turn import Activity, Choice, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.meaning.wishes import Size, Wish
from bot.orchestrator import roleplay
from bot.orchestrator.stories import FEWEST_FOR_A_MODEL
from bot.orchestrator.topics import in_dictionary
from bot.tasks import offers, playing
from bot.tasks.evidence import uses_in
from bot.tasks.teach import expose
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.checking.findings import Finding, without_overlaps
from engine.courses.judging import MAX_CORRECTIONS, Outcome, Said, Target
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.words import Line, Word
from engine.practice.records import InteractionContract
from engine.scheduling import cards, due
from engine.skills.evidence import Use
from engine.spans import joined
from engine.store import events
from engine.wording import tr, tr_count

EXCHANGES: dict[Size, int] = {"short": 6, "usual": 8, "long": 10}
TARGETS = 3
LONGEST_TOPIC = 80
# What the partner says when the model has nothing usable. It is all HSK 1.
GO_ON = Line("是吗？还有呢？", "Really? What else?")
GOODBYE = Line("谢谢你，再见！", "Thank you. Goodbye!")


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
    used: list[str] = []
    # How many turns the learner has had.
    turns: int = 0
    line: Line = GO_ON
    tally: Tally = Tally()
    # The ids of the words that were glossed, and the spellings that the learner brought in themselves.
    new_words: list[str] = []
    own_words: list[str] = []
    slips: list[Slip] = []

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        topic = clip(argument, LONGEST_TOPIC)
        if not turn.planner.has_model:
            _offer_a_scene(turn, topic, tr("A free chat needs a language model, and I have none just now."))
            return
        if len(due.known(turn.record)) < FEWEST_FOR_A_MODEL:
            _offer_a_scene(turn, topic, tr("A free chat needs about {count} known words.", count=FEWEST_FOR_A_MODEL))
            return
        targets = _targets(turn)
        chat = cls(topic=topic, exchanges=EXCHANGES[turn.wish.size], targets=[word.hanzi for word in targets])
        opening = await chat._next_line(turn, "")
        if opening is None:
            _offer_a_scene(turn, topic, tr("The language model gave me no line at your level just now."))
            return
        turn.begin(chat)
        turn.write(events.append, "content_served", content="chat", modality="mixed")
        lines = [tr("Let's chat for {count} turns. Type or speak; corrections come at the end.", count=chat.exchanges)]
        if targets:
            lines += [tr("Try to use:"), *map(turn.display.entry, targets)]
        turn.say("\n".join(lines))
        await chat._ask(turn, opening.line, opening.new_words)

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("talk", self.line.text)

    def _contract(self, target_skill: str = "") -> InteractionContract:
        success = tr("Talk about {topic}.", topic=self.topic) if self.topic else tr("Keep the talk going.")
        return InteractionContract(
            mode="chat",
            target_skill=target_skill,
            expected_output=" ".join(self.targets),
            evaluation="rules",
            success=success,
        )

    async def _next_line(self, turn: Turn, said: str) -> ChatLine | None:
        facts = {
            "topic": self.topic,
            "targets": [word for word in self.targets if word not in self.used],
            "difficulty": turn.wish.difficulty,
            "turns_left": self.exchanges - self.turns,
            "learner_text": said,
        }
        known = {*due.known(turn.record), *self.targets, *self.own_words}
        proposed = await chatting.next_line(turn.planner, known, self.tally, facts)
        if proposed:
            self.tally = proposed.tally
        return proposed

    def _shown(self, turn: Turn, line: Line, new_words: list[Word]) -> str:
        self.line = line
        self.new_words += [word.id for word in new_words if word.id not in self.new_words]
        expose(turn, [word.id for word in new_words])
        glosses = "\n".join(map(turn.display.entry, new_words))
        return joined("\n\n", [turn.display.sentence(line.text), glosses])

    async def _ask(self, turn: Turn, line: Line, new_words: list[Word]) -> None:
        choices = [(tr("Translate"), "hint"), (tr("Finish"), "finish")]
        turn.ask(self._shown(turn, line, new_words), choices, audio=await playing.offered(turn, line.text))

    async def on_button(self, turn: Turn, action: str) -> None:
        if action == "hint":
            turn.say(self.line.english, role="teaching")
        else:
            self._close(turn)

    async def on_request(self, turn: Turn, request: Request) -> bool:
        match request.kind:
            case "topic":
                self.topic = clip(request.about, LONGEST_TOPIC)
                await self._go_on(turn, Said(""))
            case "skip":
                await self._go_on(turn, Said(""))
            case "time":
                left = self.exchanges - self.turns
                turn.say(tr_count("{count} more step to go.", "About {count} more steps to go.", left))
            case _:
                return False
        return True

    async def on_stop(self, turn: Turn) -> None:
        self._close(turn)

    async def on_wish(self, turn: Turn, wish: Wish) -> None:
        self.exchanges = max(self.turns + 1, EXCHANGES[wish.size])

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said._replace(doubtful=True) if answer.may_be else answer.said
        judged = await turn.evaluate(said, Target(answer=""))
        self.slips += [Slip(said=said.text, finding=finding) for finding in judged.findings]
        spellings = {spelling(token) for token in analyse(turn.lexicon, judged.reading) if token.word}
        hit = [word for word in self.targets if word in spellings and word not in self.used]
        self.used += hit
        self.own_words = sorted({*self.own_words, *spellings})
        if not said.doubtful and judged.outcome != "wrong":
            self._credit(turn, said.text, judged.reading, hit)
        await self._go_on(turn, said)

    def _credit(self, turn: Turn, text: str, reading: str, hit: list[str]) -> None:
        """The targets were on the screen, so they count as used with help."""
        if not turn.session.was_shown(reading, turn.ts):
            given = " ".join([self.line.text, *self.targets])
            turn.attempt(self._contract(), text, "unsure", uses_in(turn, reading, "recombine", given))
        for word in in_dictionary(turn.planner, hit):
            turn.attempt(self._contract(word.id), text, "unsure", [Use(word.id, reading)], help=1)

    async def _go_on(self, turn: Turn, said: Said) -> None:
        self.turns += 1
        proposed = await self._next_line(turn, said.text)
        already = [slip.finding for slip in self.slips if slip.said == said.text]
        if proposed and not said.doubtful:
            fresh = [one for one in without_overlaps([*already, *proposed.findings]) if one not in already]
            self.slips += [Slip(said=said.text, finding=finding) for finding in fresh]
        if proposed is None and self.line == GO_ON:
            turn.say(tr("The language model has stopped answering, so we'll end here."))
            self._close(turn)
        elif self.turns >= self.exchanges:
            shown = self._shown(turn, proposed.line, proposed.new_words) if proposed else turn.display.line(GOODBYE)
            turn.say(shown, audio=await playing.offered(turn, proposed.line.text if proposed else GOODBYE.text))
            self._close(turn)
        elif proposed:
            await self._ask(turn, proposed.line, proposed.new_words)
        else:
            await self._ask(turn, GO_ON, [])

    def _close(self, turn: Turn) -> None:
        turn.end()
        self._show_slips(turn)
        lines = [tr("That's our chat.")]
        if self.targets:
            lines.append(tr("You used {used} of the {count} words.", used=len(self.used), count=len(self.targets)))
        unsaved = [
            word for item in self.new_words if (word := turn.lexicon.by_id(item)) and not cards.get(turn.record, item)
        ]
        buttons: list[Choice] = [(tr("Another chat"), "/chat")]
        if unsaved:
            lines += ["", tr("New words:"), *map(turn.display.entry, unsaved)]
            buttons.insert(0, offers.add_button(turn, unsaved))
        if missed := in_dictionary(turn.planner, [word for word in self.targets if word not in self.used]):
            turn.next_steps.append(tr("use {word} in one sentence, out loud.", word=turn.display.word(missed[0])))
        turn.say("\n".join(lines), buttons, role="feedback")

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
