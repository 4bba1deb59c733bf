"""/scenario: a role-play. With no model as the partner, it follows its card's steps and branches."""

from dataclasses import replace
from typing import ClassVar

from bot.features.talk import scenes
from bot.features.talk.chat import Chat, is_ready_for_it
from bot.features.talk.scenes import Scene
from bot.kernel.turn import Turn
from bot.meaning.expecting import Expected, OpenTask
from bot.meaning.meanings import Answer, Request
from bot.orchestrator import roleplay
from bot.tasks import playing
from bot.tasks.base import Done
from bot.tasks.forms import partner_says, step_task
from bot.tasks.means import may_speak
from bot.tasks.produce import ProduceTask
from bot.tasks.sequence import Sequence, drill_a_phrase
from bot.tasks.teach import TeachTask, word_cards
from bot.views.words import clip
from engine.content import library
from engine.content.scenarios import Branch, Ending, LanguageScenario, Step, filled, in_english, in_language
from engine.courses.judging import Outcome, Said, Target
from engine.lexicon.words import Line
from engine.practice import load
from engine.practice.records import InteractionContract
from engine.skills import graph, states
from engine.skills.evidence import Use
from engine.spans import joined
from engine.store import cache, events
from engine.wording import tr, tr_count

MOST_LISTED = 60
GUIDED = " guided"


class Scenario(Sequence):
    """One run of a role-play."""

    name: ClassVar[str] = "scenario"
    # The whole scenario, so that a run survives a change to its file.
    card: LanguageScenario
    # What its variations came out as.
    values: dict[str, Line]
    # The id of the current step, or of the ending.
    place: str
    taught: list[str] = []
    steps: int = 0
    unaided: int = 0

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        """`NAME guided` follows the card's steps even where a model could play the partner."""
        if argument == "list":
            _offer_scenes(turn, tr("Pick a scene:"))
            return
        name = argument.removesuffix(GUIDED)
        chosen = await _chosen(turn, name)
        if chosen is None:
            _offer_scenes(turn, tr('I have no scene for "{name}". Pick one of these:', name=clip(name, 40)))
            return
        is_open = isinstance(chosen, Scene) or (name == argument and _may_be_open(turn, chosen))
        if not (is_open and await _play_openly(turn, chosen)):
            if isinstance(chosen, Scene):
                _offer_scenes(turn, joined(" ", [turn.planner.why_not("chat"), tr("Pick a scene:")]))
                return
            values = chosen.draw(turn.rng)
            turn.say(in_english(_introduction(chosen), values), [(tr("Other scenes"), "/scenario list")])
            await cls(card=chosen, values=values, place=chosen.steps[0].id).open(turn)
        turn.write(events.append, "content_served", content="scenario", scenario=chosen.id, modality="mixed")

    async def finish(self, turn: Turn) -> None:
        if step := self.card.step(self.place):
            await self._enter(turn, step)
        else:
            await self._close(turn, self.card.endings[self.place])
            await drill_a_phrase(turn, self.to_drill)

    async def _enter(self, turn: Turn, step: Step) -> None:
        point = library.grammar().get(step.grammar)
        if point and load.missing_prerequisites(turn.record, point):
            # Prerequisites come first: without them the sentence is a set phrase, and the pattern is not taught here.
            point = None
        task = step_task(self.card, step, self.values, point.item if point else "")
        task.modelled = point is not None and load.is_new(turn.record, point)
        words = [word for word in load.new_words(turn.record, task.target.answer) if word.hanzi not in self.taught]
        self.taught += [word.hanzi for word in words]
        says = filled(turn.rng.choice(step.says), self.values)
        task.given = " ".join([says.text, *(word.hanzi for word in words)])
        task.partner = says.text
        teaching = word_cards(turn, words, self._room_for_words(turn, task.modelled))
        self.tasks = [one for one in teaching if one.waits]
        self.tasks.append(TeachTask(text=partner_says(turn, says), skills=[], spoken=says.text))
        self.tasks += [one for one in teaching if not one.waits]
        if point and task.modelled:
            pattern = tr("Pattern: {form}", form=turn.display.inline(point.form))
            self.tasks.append(TeachTask(text=pattern, skills=[point.item]))
        self.tasks.append(task)
        await self.advance(turn)

    def _room_for_words(self, turn: Turn, new_pattern: bool) -> int:
        """How many new words may come with the step itself."""
        new_setting = not self.steps and states.get(turn.record, graph.culture_skill(self.card.setting)) == "unknown"
        return load.MAX_NEW_WORDS if load.Load(load.MAX_NEW_WORDS, new_pattern, new_setting).allowed else 0

    def _contract(self, evaluation: str) -> InteractionContract:
        return InteractionContract(
            mode="scenario",
            target_skill=graph.scenario_skill(self.card.id),
            evaluation=evaluation,
            success=self.card.goal,
            scenario=self.card.id,
            language=self.card.language,
        )

    @property
    def _step_task(self) -> ProduceTask:
        """The current step's own task, which comes after whatever teaches for it."""
        task = self.tasks[-1]
        assert isinstance(task, ProduceTask)
        return task

    def _branch_target(self, branch: Branch) -> Target:
        return Target(
            answer=in_language(branch.example, self.values),
            accept=[self.card.expand(pattern, self.values) for pattern in branch.accept],
            language=self.card.language,
        )

    def open_task(self, turn: Turn) -> OpenTask:
        """The step's own task may be answered even while a card before it waits."""
        step = self.card.step(self.place)
        task = self._step_task.open_task(turn)
        branches = [self._branch_target(branch) for branch in step.branches] if step else []
        expects: Expected = "sentence" if self.tasks[0] is self._step_task else "tap"
        return task._replace(expects=expects, targets=[*task.targets, *branches])

    def on_help(self) -> None:
        self._step_task.note_help()

    async def on_request(self, turn: Turn, request: Request) -> bool:
        task = self.tasks[0]
        if request.kind not in ("skip", "unknown"):
            return False
        await self._play(turn, task.skip(turn) if request.kind == "skip" else await task.give_up(turn))
        return True

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        task = self._step_task
        judged = await turn.evaluate(said, task.target)
        answered = judged.outcome != "unsure"
        if said.spoken and "voice" not in self.card.inputs:
            turn.say(tr("This scene is typed."))
            return
        could_be_spoken = turn.services.speech.can_transcribe and may_speak(turn)
        if not said.spoken and "text" not in self.card.inputs and could_be_spoken:
            turn.say(tr("This scene is spoken: send a voice note."))
            return
        self.note_phrase(turn, task, answer)
        if answered:
            # Someone who already has the words may answer straight past the cards that teach them.
            self.tasks = [task]
        elif await self._take_branch(turn, said):
            return
        if self.tasks[0] is task:
            await self._play(turn, await task.respond_to(turn, said, judged))
        else:
            await self._play(turn, await self.tasks[0].answer(turn, said))

    async def _take_branch(self, turn: Turn, said: Said) -> bool:
        """Follow the branch that foresaw this answer. False if none did."""
        step = self.card.step(self.place)
        assert step
        for branch in step.branches:
            judged = await turn.evaluate(said, self._branch_target(branch))
            if judged.outcome == "right":
                contract = self._contract("branch")
                turn.attempt(contract, said.text, "right", findings=judged.findings, layers=judged.layers)
                self.tasks = []
                self.place = branch.next
                self.steps += 1
                await self.advance(turn)
                return True
        return False

    async def on_button(self, turn: Turn, action: str) -> None:
        await self._play(turn, await self.tasks[0].press(turn, action))

    async def _play(self, turn: Turn, done: Done | None) -> None:
        if done is None:
            return
        step = self.card.step(self.place)
        task = self.tasks.pop(0)
        if step and isinstance(task, ProduceTask):
            self.place = step.stuck if done.right is False and step.stuck else step.next
            self.steps += 1
            if done.right and not done.helped:
                self.unaided += 1
        await self.advance(turn)

    async def _close(self, turn: Turn, ending: Ending) -> None:
        self._record_run(turn, ending)
        if self.unaided < self.steps:
            turn.next_steps.append(tr('play "{scene}" again, with less help.', scene=self.card.title))
        turn.end()
        last_word = filled(ending.says, self.values)
        turn.say(partner_says(turn, last_word), audio=await playing.offered(turn, last_word.text))
        unaided = tr_count(
            "{unaided} of {count} step without help.",
            "{unaided} of {count} steps without help.",
            self.steps,
            unaided=self.unaided,
        )
        turn.say(
            joined("\n", [in_english(ending.note, self.values), unaided, self._comparison_or_custom(turn)]),
            [(tr("Again"), f"/scenario {self.card.id}"), (tr("Another scene"), "/scenario")],
            role="feedback",
        )

    def _record_run(self, turn: Turn, ending: Ending) -> None:
        passed = ending.success and self.unaided > 0
        use = Use(graph.scenario_skill(self.card.id), task=str(self.values), transfer="recombine", passed=passed)
        helped = self.unaided < self.steps or bool(self.taught)
        outcome: Outcome = "right" if ending.success else "partly"
        attempt = turn.attempt(self._contract("ending"), self.place, outcome, [use], help=int(helped))
        turn.write(
            events.append,
            "scenario_run",
            subject=attempt,
            scenario=self.card.id,
            ending=self.place,
            success=ending.success,
            steps=self.steps,
            unaided=self.unaided,
        )
        turn.write(states.mark_seen, graph.culture_skill(self.card.setting))

    def _comparison_or_custom(self, turn: Turn) -> str:
        """How the last run went or, on a first run, a word on customs."""
        runs = [event.data for event in events.latest(turn.record, "scenario_run", 200)]
        last = next((run for run in runs if run["scenario"] == self.card.id and run["ending"] != "open"), None)
        if last and last["success"]:
            return tr("Last time: {unaided} of {steps}, and the goal was reached.", **last)
        if last:
            return tr("Last time: {unaided} of {steps}, and the goal was missed.", **last)
        if self.card.culture:
            return tr("Good to know, though customs vary: {custom}", custom=turn.display.inline(self.card.culture))
        return ""


def _introduction(scene: Scene | LanguageScenario) -> str:
    roles = tr("You are {learner}, and I am {partner}.", learner=scene.learner, partner=scene.partner)
    return "\n".join([scene.title, roles, tr("Goal: {goal}", goal=scene.goal)])


def _may_be_open(turn: Turn, card: LanguageScenario) -> bool:
    takes_either = len(set(card.inputs)) > 1
    return turn.planner.can("chat") and takes_either and is_ready_for_it(turn)


async def _play_openly(turn: Turn, chosen: Scene | LanguageScenario) -> bool:
    buttons = [(tr("Other scenes"), "/scenario list")]
    if isinstance(chosen, LanguageScenario):
        buttons.insert(0, (tr("Step by step"), f"/scenario {chosen.id}{GUIDED}"))
        chosen = Scene.of(chosen, turn.rng)
    return await Chat.play(turn, chosen, _introduction(chosen), buttons)


def _offer_scenes(turn: Turn, opening: str) -> None:
    """The learner's own come first."""
    playable = [one for one in scenes.own(turn.record) if isinstance(one, LanguageScenario) or turn.planner.can("chat")]
    listed = [*playable, *roleplay.cards_for(turn.planner)[:MOST_LISTED]]
    turn.say(opening, [(clip(scene.title, 50), f"/scenario {scene.id}") for scene in listed])


async def _chosen(turn: Turn, name: str) -> Scene | LanguageScenario | None:
    if not name:
        # Weighing every card's words is too long for the loop.
        planner = turn.planner
        return await turn.services.database.read(
            lambda db: roleplay.next_card(replace(planner, record=planner.record.on(db)))
        )
    if kept := scenes.kept(turn.record, name):
        return kept
    if shipped := roleplay.named_card(turn.planner, name):
        return shipped
    if written := await scenes.write_scene(turn.planner, name):
        turn.write(cache.put, "dialogue", written.id, written.model_dump_json())
        return written
    if nearest := roleplay.find_card(turn.planner, name):
        turn.say(tr('I have no scene for exactly "{name}". This is the nearest.', name=clip(name, 40)))
    return nearest
