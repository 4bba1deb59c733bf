"""/scenario: a role-play that follows its card's steps and branches."""

from typing import ClassVar

from bot.activities import sound
from bot.activities.care import cared_for
from bot.activities.forms import step_task
from bot.activities.sequence import Sequence
from bot.activities.tasks.base import Done
from bot.activities.tasks.produce import ProduceTask
from bot.activities.tasks.teach import TeachTask, word_cards
from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.orchestrator import roleplay
from bot.views import claims as claim_views
from bot.views.words import clip, plural
from engine.checking.findings import Finding
from engine.content import library
from engine.content.scenarios import Ending, LanguageScenario, Step, filled, in_english, in_language
from engine.lexicon.words import Line
from engine.practice import load
from engine.practice.evaluation import Said, Target, evaluate
from engine.practice.records import InteractionContract, Use
from engine.skills import graph, states
from engine.store import cache, events


class Scenario(Sequence):
    """It carries its card, so that a run survives a change to the file."""

    name: ClassVar[str] = "scenario"
    card: LanguageScenario
    values: dict[str, Line]
    place: str
    last_said: str = ""
    taught: list[str] = []
    steps: int = 0
    unaided: int = 0

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        card = await _card(turn, argument)
        if card is None:
            opening = (
                "Pick a scene:"
                if argument == "list"
                else f'I have no scene for "{clip(argument, 40)}". Pick one of these:'
            )
            turn.say(
                opening, [(other.title, f"/scenario {other.id}") for other in roleplay.cards_for(turn.planner)[:40]]
            )
            return
        values = card.draw(turn.rng)
        roles = in_english(f"You are {card.learner}, and I am {card.partner}.\nGoal: {card.goal}", values)
        turn.write(events.append, "content_served", content="scenario", scenario=card.id, modality="mixed")
        turn.say(f"{card.title}\n{roles}", [("Other scenes", "/scenario list")])
        await cls(card=card, values=values, place=card.steps[0].id).open(turn)

    async def finish(self, turn: Turn) -> None:
        if step := self.card.step(self.place):
            await self._enter(turn, step)
        else:
            self._close(turn, self.card.endings[self.place])

    async def _enter(self, turn: Turn, step: Step) -> None:
        point = library.grammar().get(step.grammar)
        # Prerequisites come first: without them the sentence is a set phrase, and the pattern is not taught here.
        point = point if point and not load.missing_prerequisites(turn.record, point) else None
        task = step_task(self.card, step, self.values, point.item if point else "")
        new_pattern = point is not None and load.is_new(turn.record, point)
        new_setting = not self.steps and states.get(turn.record, graph.culture_skill(self.card.setting)) == "unknown"
        words = [word for word in load.new_words(turn.record, task.target.answer) if word.hanzi not in self.taught]
        room = next(n for n in range(load.MAX_NEW_WORDS, -1, -1) if load.Load(n, new_pattern, new_setting).allowed)
        says = await self._partner(turn, filled(turn.rng.choice(step.says), self.values), task)
        task.given, task.modelled = " ".join([says.text, *(word.hanzi for word in words)]), new_pattern
        cards = word_cards(turn, words, room)
        pattern = (
            [TeachTask(text=f"Pattern: {turn.display.inline(point.form)}", skills=[point.item])]
            if point and new_pattern
            else []
        )
        line = TeachTask(text=f"Me: {turn.display.line(says)}", skills=[])
        self.tasks = [
            *(card for card in cards if card.waits),
            line,
            *(card for card in cards if not card.waits),
            *pattern,
            task,
        ]
        self.taught += [word.hanzi for word in words]
        await self.advance(turn)

    async def _partner(self, turn: Turn, scripted: Line, task: ProduceTask) -> Line:
        if not self.last_said or not turn.planner.has_model:
            return scripted
        line, findings = await roleplay.partner_line(
            turn.planner, self.card, self.last_said, scripted, task.cue, task.target
        )
        self._suggest(turn, findings)
        return line

    def _suggest(self, turn: Turn, findings: tuple[Finding, ...]) -> None:
        if findings and not any(claim_views.MARKS["provisional"] in message.text for message in turn.messages):
            turn.attempt(self._contract("model"), self.last_said, "unsure", findings=findings[:1])
            turn.say(claim_views.marked(turn.display, findings[0]))

    def _contract(self, evaluation: str) -> InteractionContract:
        skill = graph.scenario_skill(self.card.id)
        return InteractionContract(
            mode="scenario",
            target_skill=skill,
            evaluation=evaluation,
            success=self.card.goal,
            scenario=self.card.id,
            language=self.card.language,
        )

    async def on_voice(self, turn: Turn, note: Attachment) -> None:
        if "voice" in self.card.inputs:
            await self.on_text(turn, await sound.hear(turn, note, self.card.language))
        else:
            turn.say("This scene is typed.")

    async def on_text(self, turn: Turn, said: Said) -> None:
        step, task = self.card.step(self.place), self.tasks[-1]
        assert step and isinstance(task, ProduceTask)
        answered = evaluate(turn.lexicon, said, task.target).outcome != "unsure"
        if not answered and cared_for(turn, said.text):
            return
        if not said.spoken and "text" not in self.card.inputs and turn.services.speech.can_transcribe:
            turn.say("This scene is spoken: send a voice note.")
            return
        for branch in () if answered else step.branches:
            target = Target(
                answer=in_language(branch.example, self.values),
                accept=[self.card.expand(p, self.values) for p in branch.accept],
                language=self.card.language,
            )
            if (judged := evaluate(turn.lexicon, said, target)).outcome == "right":
                turn.attempt(
                    self._contract("branch"), said.text, "right", findings=judged.findings, layers=judged.layers
                )
                self.tasks, self.place, self.last_said, self.steps = [], branch.next, said.text, self.steps + 1
                await self.advance(turn)
                return
        # Someone who already has the words may answer straight past the cards that teach them.
        self.tasks, self.last_said = [task] if answered else self.tasks, said.text
        await self._play(turn, task, await self.tasks[0].answer(turn, said))

    async def on_button(self, turn: Turn, action: str) -> None:
        task = self.tasks[-1]
        assert isinstance(task, ProduceTask)
        self.last_said = ""
        await self._play(turn, task, await self.tasks[0].press(turn, action))

    async def _play(self, turn: Turn, task: ProduceTask, done: Done | None) -> None:
        if done is None:
            return
        step = self.card.step(self.place)
        if self.tasks.pop(0) is task and step:
            self.place = step.stuck if done.right is False and step.stuck else step.next
            self.steps, self.unaided = self.steps + 1, self.unaided + (done.right is True and not task.rung)
        await self.advance(turn)

    def _close(self, turn: Turn, ending: Ending) -> None:
        card, skill = self.card, graph.scenario_skill(self.card.id)
        earlier = next(
            (
                event.data
                for event in events.latest(turn.record, "scenario_run", 200)
                if event.data["scenario"] == card.id
            ),
            None,
        )
        run = {
            "scenario": card.id,
            "ending": self.place,
            "success": ending.success,
            "steps": self.steps,
            "unaided": self.unaided,
        }
        helped = int(self.unaided < self.steps or bool(self.taught))
        uses = [Use(skill, str(self.values), transfer="recombine", passed=ending.success and self.unaided > 0)]
        attempt = turn.attempt(
            self._contract("ending"), self.place, "right" if ending.success else "partly", uses, help=helped
        )
        turn.write(events.append, "scenario_run", None, attempt, **run)
        turn.write(states.mark_seen, graph.culture_skill(card.setting))
        turn.end()
        turn.say(f"Me: {turn.display.line(filled(ending.says, self.values))}")
        lines = [in_english(ending.note, self.values), f"{self.unaided} of {plural(self.steps, 'step')} without help."]
        if earlier:
            lines.append(
                f"Last time: {earlier['unaided']} of {earlier['steps']}, and the goal was"
                f" {'reached' if earlier['success'] else 'missed'}."
            )
        elif card.culture:
            lines.append(f"Good to know, though customs vary: {turn.display.inline(card.culture)}")
        turn.say("\n".join(lines), [("Again", f"/scenario {card.id}"), ("Another scene", "/scenario")])


async def _card(turn: Turn, name: str) -> LanguageScenario | None:
    if not name:
        return roleplay.next_card(turn.planner)
    if name == "list":
        return None
    if name.startswith("own-") and (kept := cache.get(turn.record, "dialogue", name)):
        return LanguageScenario.model_validate_json(kept)
    if card := roleplay.find_card(turn.planner, name):
        return card
    if card := await roleplay.write_card(turn.planner, name):
        turn.write(cache.put, "dialogue", card.id, card.model_dump_json())
    return card
