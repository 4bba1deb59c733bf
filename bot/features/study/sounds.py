"""/sounds: a short course on pinyin's sounds, by ear and then aloud. After it come minimal pairs, the weakest first."""

from typing import ClassVar

from bot.kernel.turn import Turn
from bot.tasks import playing
from bot.tasks.choice import ChoiceTask
from bot.tasks.means import means_of
from bot.tasks.sequence import AnyTask, Sequence
from bot.tasks.speak import SpeakTask
from bot.tasks.teach import TeachTask
from bot.views.words import clip
from engine.content.sounds import SoundLesson, book
from engine.errors import BackendFailed, NotFound
from engine.lexicon import pinyin
from engine.lexicon.contrasts import BY_ID, CONTRASTS, Contrast, confusions
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word
from engine.practice import claims
from engine.reports.progress import tries
from engine.skills import graph
from engine.spans import joined, styled
from engine.speech.synthesis import Cue
from engine.store import events
from engine.wording import tr

PAUSE_SECONDS = 0.8
CONTRASTS_A_SET = 2
QUESTIONS_A_CONTRAST = 2


class Sounds(Sequence):
    """One lesson of the course, or one set of pairs."""

    name: ClassVar[str] = "sounds"

    lesson: str = ""

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        wanted = argument.lower().replace("u:", "v").replace("ü", "v").replace("/", " ").replace(",", " ")
        lesson = _lesson_called(wanted) if wanted else next_lesson(turn)
        if wanted == "list":
            _list_lessons(turn)
            return
        tasks = await _lesson_tasks(turn, lesson) if lesson else await _pair_tasks(turn, _contrasts(turn, wanted))
        if not turn.services.speech.synthesiser.available:
            turn.say(tr("I have no audio just now, so I leave out the listening."))
        turn.write(events.append, "content_served", content="sounds", modality="speaking")
        await cls(tasks=tasks, lesson=lesson.id if lesson else "").open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        if self.lesson:
            turn.write(events.append, "sound_lesson", lesson=self.lesson)
        following = next_lesson(turn, just_done=self.lesson)
        label = tr("Next lesson") if following else tr("Pairs to tell apart")
        turn.say(
            joined(" ", [tr("That's the set."), self.score]), [(label, "/sounds"), (tr("All lessons"), "/sounds list")]
        )
        turn.next_steps.append(tr("do one more set of /sounds."))


def _lessons_done(turn: Turn) -> set[str]:
    return {event.data["lesson"] for event in events.latest(turn.record, "sound_lesson", -1)}


def next_lesson(turn: Turn, just_done: str = "") -> SoundLesson | None:
    done = {*_lessons_done(turn), just_done}
    return next((lesson for lesson in book().lesson if lesson.id not in done), None)


def _lesson_called(wanted: str) -> SoundLesson | None:
    """By its number, or by the spelling trap that it alone teaches."""
    lessons = {lesson.id: lesson for lesson in book().lesson}
    by_name = {str(number): lesson for number, lesson in enumerate(book().lesson, 1)}
    by_name |= dict.fromkeys(("ian", "ui", "iu", "un"), lessons["traps"])
    by_name |= dict.fromkeys(("a", "ai", "ei", "ao", "m", "vowels"), lessons["vowels"])
    return (by_name | {"tones": lessons["tones"]}).get(wanted.lstrip("-"))


def _list_lessons(turn: Turn) -> None:
    done = _lessons_done(turn)
    lines = []
    buttons = []
    for number, lesson in enumerate(book().lesson, 1):
        line = f"{number}. {lesson.title}"
        lines.append(tr("{lesson} (done)", lesson=line) if lesson.id in done else line)
        buttons.append((str(number), f"/sounds {number}"))
    turn.say("\n".join(lines), [*buttons, (tr("Pairs to tell apart"), "/sounds pairs")], long=True)


def _words(turn: Turn, spellings: list[str] | tuple[str, str]) -> list[Word]:
    return [word_or_chunk(turn.lexicon, spelling) for spelling in spellings]


def _how(sounds: list[str]) -> list[str]:
    return [joined(": ", [styled("bold", sound), book().how[sound]]) for sound in sounds]


async def _played(turn: Turn, words: list[Word]) -> list[AnyTask]:
    """The words one after another, twice, before the ear is tested on them."""
    if not means_of(turn).listening:
        return []
    cues = [Cue(word.hanzi, playing.voice_for(turn, word.hanzi), pause=PAUSE_SECONDS) for word in words]
    try:
        recording = await turn.services.speech.synthesiser.in_turn(2 * cues, turn.meter)
    except BackendFailed:
        return []
    text = tr("Listen first: {words}", words=", ".join(map(turn.display.word, words)))
    return [TeachTask(text=text, skills=[], audio=str(recording))]


async def _lesson_tasks(turn: Turn, lesson: SoundLesson) -> list[AnyTask]:
    place = {"number": book().lesson.index(lesson) + 1, "count": len(book().lesson)}
    heading = tr("Sounds {number} of {count}: {title}", title=lesson.title, **place)
    turn.say(joined("\n", [heading, *_how(lesson.sounds), lesson.says]), role="teaching", long=True)
    tasks: list[AnyTask] = []
    played: set[frozenset[str]] = set()
    for spellings in lesson.by_ear:
        if frozenset(spellings) not in played:
            tasks += await _played(turn, _words(turn, spellings))
        played.add(frozenset(spellings))
        tasks.append(_by_ear(turn, _words(turn, spellings)))
    return [*tasks, *map(SpeakTask.of, _words(turn, lesson.aloud))]


def _weakness(turn: Turn, contrast: Contrast) -> float:
    """One never tried ranks between one that is mostly missed and one that is mostly right."""
    right, total = tries(turn.record, graph.contrast_skill(contrast.id))
    return (right + 1) / (total + 2)


def _contrasts(turn: Turn, wanted: str) -> list[Contrast]:
    named = set() if wanted == "pairs" else set(wanted.replace("-", " ").replace("vs", " ").split())
    fitting = [contrast for contrast in CONTRASTS if named <= set(contrast.id.split("-"))]
    if named == {"ng"}:
        fitting = [contrast for contrast in CONTRASTS if contrast.second.endswith("ng")]
    if not fitting:
        message = tr(
            'I have no drill on "{sound}". Try a sound such as x, zh or ü, or /sounds list.', sound=clip(wanted, 30)
        )
        raise NotFound(message)
    return sorted(fitting, key=lambda contrast: _weakness(turn, contrast))[:CONTRASTS_A_SET]


async def _pair_tasks(turn: Turn, contrasts: list[Contrast]) -> list[AnyTask]:
    tasks: list[AnyTask] = []
    for contrast in contrasts:
        pairs = [_words(turn, pair) for pair in turn.rng.sample(book().pairs[contrast.id], QUESTIONS_A_CONTRAST)]
        explanation = "\n".join(_how([contrast.first, contrast.second]))
        tasks.append(TeachTask(text=explanation, skills=[graph.contrast_skill(contrast.id)]))
        tasks += await _played(turn, pairs[0])
        tasks += [_by_ear(turn, pair) for pair in pairs]
        tasks += map(SpeakTask.of, pairs[0])
    return tasks


def contrast_between(first: Word, second: Word) -> Contrast | None:
    other = pinyin.base(second.pinyin)
    return next((one.contrast for one in confusions(pinyin.base(first.pinyin)) if one.syllable == other), None)


def _by_ear(turn: Turn, words: list[Word]) -> ChoiceTask:
    """Only a choice between two shows one contrast."""
    played = turn.rng.choice(words)
    contrast = contrast_between(*words) if len(words) == 2 else None
    return ChoiceTask(
        mode="ear",
        question=tr("Which did you hear?"),
        audio=played.hanzi,
        skill=graph.contrast_skill(contrast.id) if contrast else "",
        layer="phonological",
        labels=[turn.display.stated(word.pinyin) for word in words],
        typed=[[word.marked, word.pinyin, word.hanzi] for word in words],
        right=words.index(played),
        explanation=tr("It was {word}.", word=turn.display.entry(played)),
    )


def retest(turn: Turn) -> list[AnyTask]:
    """A pair to say, once a corrected sound is due to be tried again."""
    for claim in claims.due_on_sounds(turn.record):
        contrast = BY_ID[claim.skill_id.removeprefix(graph.CONTRAST_PREFIX)]
        if claim.rule == "sound":
            turn.write(claims.postpone, claim.skill_id)
            pair = turn.rng.choice(book().pairs[contrast.id])
            return [*map(SpeakTask.of, _words(turn, pair))]
    return []
