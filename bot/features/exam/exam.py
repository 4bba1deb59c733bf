"""/exam: a practice paper, a question at a time, with no feedback until its end."""

import re
from contextlib import suppress
from typing import ClassVar

from bot.features.exam import results
from bot.features.exam.oral import Oral
from bot.kernel.turn import Activity, Choice, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.tasks.base import picked, pressed_index
from engine import worker
from engine.content import library, speaking
from engine.content.papers import SECTION_NAMES, Section
from engine.errors import BackendFailed, InvalidArgument
from engine.ids import digest
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han, only_han
from engine.practice import load, sittings
from engine.practice.sittings import LETTERS, Item, Response, Sitting
from engine.spans import joined
from engine.speech.synthesis import Cue
from engine.store import events
from engine.wording import tr, tr_count

TOP_LEVEL = 6
LONGEST_ESSAY = 2000
PINYIN_UP_TO = 2
AUDIO_TRIES = 2
# A longer gap is a break, and only this much of it counts.
LONGEST_SECONDS = {"free": 45 * 60}
LONGEST_PAUSE = 5 * 60
VOICES = {"woman": "zh-CN-XiaoxiaoNeural", "man": "zh-CN-YunxiNeural"}
_REQUEST = re.compile(r"(?:hsk ?)?(?P<level>[1-6])?\s*(?P<section>listening|reading|writing|speaking|all|whole)?")


class Exam(Activity):
    """The sitting itself is stored apart, so that it outlives any other activity."""

    name: ClassVar[str] = "exam"

    key: str
    helped: bool = False

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        unfinished = sittings.unfinished(turn.record)
        resumes = argument.startswith("resume")
        wanted, _, choice = argument.removeprefix("resume").strip().partition(" ")
        if resumes and (paused := [sitting for sitting in unfinished if wanted in ("", sitting.key)]):
            if choice == "silent":
                _leave_out_listening(turn, paused[0])
            await cls._open(turn, paused[0])
            return
        request = _REQUEST.fullmatch("" if resumes else argument.lower())
        if request is None:
            raise InvalidArgument(tr("Give a level from 1 to 6, and a section if you like: /exam 3 reading."))
        level = int(request["level"] or _own_level(turn))
        if not request["section"]:
            _offer(turn, level, unfinished)
        elif request["section"] == "speaking":
            await Oral.sit(turn, level)
        elif sections := _sections(turn, level, request["section"]):
            # It takes the place of the same paper, if that was opened and never begun.
            unbegun = (one.key for one in unfinished if (one.level, one.sections) == (level, sections) and one.is_blank)
            key = next(unbegun, "paper-" + digest(f"{turn.record.learner.id}|{turn.ts}|{turn.rng.random()}"))
            is_resit = _has_sat(turn, level, sections)
            sitting = await worker.REPORTS.run(sittings.set_paper, turn.lexicon, key, level, sections, is_resit)
            turn.write(events.append, "content_served", content="paper", modality="mixed")
            turn.say(
                tr(
                    "{count} questions. I mark them at the end. /stop pauses, and /exam resumes.",
                    count=len(sitting.items),
                )
            )
            await cls._open(turn, sitting)

    @classmethod
    async def _open(cls, turn: Turn, sitting: Sitting) -> None:
        exam = cls(key=sitting.key)
        turn.begin(exam)
        await exam._go_on(turn, sitting, from_the_top=True)

    def _sitting(self, turn: Turn) -> Sitting:
        sitting = sittings.load(turn.record, self.key)
        assert sitting
        return sitting

    async def _go_on(self, turn: Turn, sitting: Sitting, from_the_top: bool = False) -> None:
        """`from_the_top` gives the instruction and the passage even if an earlier question had them."""
        self.helped = False
        turn.write(sittings.save, sitting)
        if len(sitting.responses) >= len(sitting.items):
            turn.end()
            results.close(turn, sitting)
            return
        item = sitting.items[len(sitting.responses)]
        needs_audio = bool(item.heard) and (from_the_top or not item.follows)
        audio = await _recording(turn, item) if needs_audio else None
        if needs_audio and not audio:
            _pause_for_audio(turn, sitting)
        else:
            _ask(turn, sitting, audio, from_the_top)

    def _item(self, turn: Turn) -> Item:
        sitting = self._sitting(turn)
        return sitting.items[min(len(sitting.responses), len(sitting.items) - 1)]

    def _draft_with(self, turn: Turn, sitting: Sitting, given: str) -> Response:
        """The open question's draft, with this turn's words, time and help."""
        draft = sitting.draft
        longest = LONGEST_SECONDS.get(sitting.items[len(sitting.responses)].kind, LONGEST_PAUSE)
        seconds = min(longest, max(0, turn.ts - turn.session.asked_at))
        return Response(
            given="\n".join(filter(None, [draft.given, given])),
            seconds=draft.seconds + seconds,
            helped=draft.helped or self.helped,
        )

    async def _take(self, turn: Turn, given: str) -> None:
        sitting = self._sitting(turn)
        sitting.responses.append(self._draft_with(turn, sitting, given))
        sitting.draft = Response()
        await self._go_on(turn, sitting)

    def _add_to_essay(self, turn: Turn, text: str) -> None:
        """An essay may come in several messages."""
        sitting = self._sitting(turn)
        if len(sitting.draft.given) + len(text) > LONGEST_ESSAY:
            raise InvalidArgument(tr("That would make it too long, so I left that part out. Tap Done."))
        sitting.draft = self._draft_with(turn, sitting, text)
        turn.write(sittings.save, sitting)
        _ask_for_more(turn, sitting)

    async def _go_back(self, turn: Turn) -> None:
        sitting = self._sitting(turn)
        if sitting.draft.given:
            turn.say(joined("\n", [tr("I took this out. Send it again to keep it:"), sitting.draft.given]), long=True)
            sitting.draft.given = ""
        elif sitting.can_go_back:
            sitting.draft = sitting.responses.pop()
            if sitting.items[len(sitting.responses)].kind != "free":
                sitting.draft.given = ""
        else:
            turn.say(tr("There is no earlier question to go back to."))
            return
        await self._go_on(turn, sitting, from_the_top=True)

    async def _play_again(self, turn: Turn) -> bool:
        item = self._item(turn)
        audio = await _recording(turn, item) if item.heard else None
        if audio:
            turn.say(tr("Once more:"), audio=audio)
        return audio is not None

    async def on_button(self, turn: Turn, action: str) -> None:
        if action == "back":
            await self._go_back(turn)
        elif action in ("skip", "done"):
            await self._take(turn, "")
        else:
            await self._take(turn, self._item(turn).options[pressed_index(action)])

    async def on_request(self, turn: Turn, request: Request) -> bool:
        match request.kind:
            case "skip" | "unknown":
                await self._take(turn, "")
            case "undo":
                await self._go_back(turn)
            case "repeat" | "slower":
                return await self._play_again(turn)
            case "time":
                sitting = self._sitting(turn)
                left = len(sitting.items) - len(sitting.responses)
                turn.say(tr_count("{count} more step to go.", "About {count} more steps to go.", left))
            case _:
                return False
        return True

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        item = self._item(turn)
        text = to_simplified(turn.lexicon, said.text.strip())
        index = picked(text, len(item.options))
        if said.spoken:
            turn.say(tr("A paper is answered by tapping and typing."))
        elif item.options and (index is not None or text in item.options):
            await self._take(turn, text if index is None else item.options[index])
        elif item.options:
            turn.say(tr("Tap a letter, or type it."))
        elif not has_han(text):
            turn.say(tr("This one needs Chinese characters. Tap Skip if you have no way to type them."))
        elif item.kind == "free":
            self._add_to_essay(turn, said.text)
        else:
            await self._take(turn, only_han(text))

    def open_task(self, turn: Turn) -> OpenTask:
        if sittings.load(turn.record, self.key) is None:
            # It was set in this turn, and is not stored yet.
            return OpenTask("option")
        item = self._item(turn)
        if item.kind == "free":
            return OpenTask("talk", longest=LONGEST_ESSAY)
        if item.kind == "character":
            return OpenTask("word", secrets=[item.answer])
        return OpenTask(
            "option", options=[*LETTERS, *item.options, item.answer], choices=item.options, secrets=[item.answer]
        )

    def on_help(self) -> None:
        self.helped = True

    async def on_stop(self, turn: Turn) -> None:
        resume = (tr("Resume"), f"/exam resume {self.key}")
        turn.say(tr("Paused. Your answers are kept, and the clock has stopped."), [resume])


def _own_level(turn: Turn) -> int:
    goal = turn.preferences.goal
    return goal.level if goal else min(TOP_LEVEL, max(1, load.level_reached(turn.record)))


def _has_sat(turn: Turn, level: int, sections: list[Section]) -> bool:
    papers = [event.data for event in events.latest(turn.record, "paper", -1)]
    return any(paper["level"] == level and paper["sections"].keys() & sections for paper in papers)


def _sections(turn: Turn, level: int, wanted: str) -> list[Section]:
    sections = [section for section in library.paper(level).minutes if wanted in (section, "all", "whole")]
    if not sections:
        raise InvalidArgument(tr("The HSK {level} paper has no such section.", level=level))
    if "listening" in sections and not turn.services.speech.synthesiser.available:
        sections.remove("listening")
        turn.say(tr("I have no audio just now, so I leave out the listening."))
    return sections


def _resume_button(sitting: Sitting) -> Choice:
    part = tr(SECTION_NAMES[sitting.sections[0]]) if len(sitting.sections) == 1 else tr("paper")
    place = {"done": len(sitting.responses), "count": len(sitting.items)}
    label = tr("Resume HSK {level} {part} ({done} of {count})", level=sitting.level, part=part, **place)
    return label, f"/exam resume {sitting.key}"


def _offer(turn: Turn, level: int, unfinished: list[Sitting]) -> None:
    minutes = library.paper(level).minutes
    buttons = [_resume_button(sitting) for sitting in unfinished]
    for section, length in minutes.items():
        label = tr("{section}, {minutes} min", section=tr(SECTION_NAMES[section]).capitalize(), minutes=length)
        buttons.append((label, f"/exam {level} {section}"))
    buttons.append((tr("Whole paper, {minutes} min", minutes=sum(minutes.values())), f"/exam {level} all"))
    is_booked_with_speaking = level in speaking.LEVELS
    if is_booked_with_speaking:
        buttons.append((tr("Speaking test"), f"/exam {level} speaking"))
    buttons += [
        (tr("HSK {level}", level=other), f"/exam {other}") for other in range(1, TOP_LEVEL + 1) if other != level
    ]
    heading = tr("An HSK {level} practice paper.", level=level)
    with_speaking = tr("This level is booked together with a speaking test.") if is_booked_with_speaking else ""
    turn.say(joined(" ", [heading, tr(results.NOT_OFFICIAL), with_speaking]), buttons, role="question", replaces=True)
    turn.asked = True


async def _recording(turn: Turn, item: Item) -> str | None:
    """A second try asks only for the lines that the first did not get."""
    turns = [Cue(text, VOICES[voice]) for voice, text in item.heard]
    for _ in range(AUDIO_TRIES):
        with suppress(BackendFailed):
            return str(await turn.services.speech.synthesiser.in_turn(turns, turn.meter))
    return None


def _pause_for_audio(turn: Turn, sitting: Sitting) -> None:
    turn.end()
    resume = f"/exam resume {sitting.key}"
    turn.say(
        tr("The audio has failed, so I paused the paper. Your answers are kept. Try again in a few minutes."),
        [(tr("Resume"), resume), (tr("Leave out the listening"), f"{resume} silent")],
    )


def _leave_out_listening(turn: Turn, sitting: Sitting) -> None:
    left = sum(bool(item.heard) for item in sitting.items[len(sitting.responses) :])
    sitting.responses += [Response(left_out=True) for _ in range(left)]
    turn.say(tr("I leave out the last {count} listening questions.", count=left))


def _ask(turn: Turn, sitting: Sitting, audio: str | None, from_the_top: bool) -> None:
    place = len(sitting.responses)
    item = sitting.items[place]

    def shown(text: str) -> str:
        has_pinyin = sitting.level <= PINYIN_UP_TO and item.section != "writing"
        return turn.display.sentence(text, sitting.names) if has_pinyin else text

    heading = tr(
        "{number} of {count}, {section} ({used:.0f} of {allowed} min)",
        number=place + 1,
        count=len(sitting.items),
        section=tr(SECTION_NAMES[item.section]),
        used=sitting.minutes_in(item.section),
        allowed=sitting.minutes[item.section],
    )
    is_new_part = from_the_top or item.instruction != sitting.items[place - 1].instruction
    options = "\n".join(f"{letter}. {shown(option)}" for letter, option in zip(LETTERS, item.options, strict=False))
    passage = "\n".join(map(shown, item.text.splitlines()))
    paragraphs = [joined("\n", [heading, item.instruction if is_new_part else ""]), passage, shown(item.ask), options]
    if audio:
        turn.say(tr("Listen:"), audio=audio, role="teaching")
    choices = [(letter, f"pick {index}") for index, letter in enumerate(LETTERS[: len(item.options)])]
    choices.append((tr("Skip"), "skip"))
    if sitting.can_go_back:
        choices.append((tr("Previous question"), "back"))
    if sitting.draft.given:
        turn.say(joined("\n\n", [*paragraphs, sitting.draft.given]), long=True)
        _ask_for_more(turn, sitting)
    else:
        turn.ask(joined("\n\n", paragraphs), choices, long=True)


def _ask_for_more(turn: Turn, sitting: Sitting) -> None:
    so_far = tr("{count} characters so far. Send more, or tap Done.", count=len(only_han(sitting.draft.given)))
    turn.ask(so_far, [(tr("Done"), "done"), (tr("Start it again"), "back")])
