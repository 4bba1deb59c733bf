"""A message's way through a turn: its words are had, `understand` says what they mean, and that is acted on."""

from bot.features.account import care
from bot.features.reader import opening
from bot.features.study import homework
from bot.features.words import imports, own_words
from bot.kernel.payloads import STALE_BUTTON
from bot.kernel.turn import Activity, Table, Turn
from bot.meaning.expecting import Expecting, OpenTask, Scene
from bot.meaning.meanings import (
    ABOUT_THE_TASK,
    SMALL_TALK,
    Answer,
    Choice,
    Command,
    Concern,
    Confiding,
    Meaning,
    Private,
    Request,
    Sorrow,
    Talk,
    Text,
    Unclear,
    WordList,
)
from bot.meaning.understand import understand
from bot.messages import Button
from bot.orchestrator import prose
from bot.tasks import offers
from bot.tutor import commands, consulting, languages, listening, notices, plans, requests
from bot.tutor.handlers import parents
from bot.views.words import clip
from engine import wording, worker
from engine.content.safety import safety
from engine.courses.course import Feature
from engine.courses.judging import Said
from engine.errors import InvalidArgument
from engine.lexicon.words import has_han
from engine.practice.ladder import gives_away
from engine.reading import sources
from engine.wording import tr
from engine.worker import in_thread

MAX_TEXT = 100_000
# A longer text is read on a thread, so that other learners do not wait for it.
LONGEST_ON_THE_LOOP = 600
LONGEST_ECHO = 900
DOUBLE_TAP_SECONDS = 2


async def route(turn: Turn) -> None:
    has_lapsed = _close_lapsed_activities(turn)
    if turn.incoming.notice:
        with wording.in_language(turn.preferences.interface):
            await notices.handle(turn)
        return
    activity = turn.activity
    task = activity.open_task(turn) if activity else None
    turn.open_task = task
    scene = _scene(turn)
    turn.session.expecting = Expecting()
    is_double_tap = _note_button(turn)
    meaning = await _meaning_of(turn, scene)
    if is_double_tap and isinstance(meaning, Choice) and Command.read(meaning.data):
        turn.say(tr("I got that tap already."))
    elif turn.incoming.file or turn.incoming.photo:
        await _open_attachments(turn, scene, meaning)
    elif meaning is None:
        _cannot_read(turn)
    elif not (has_lapsed and _needs_its_question(meaning)):
        await _handle_first(turn, scene, meaning)
    is_setting_up = isinstance(meaning, Command | Choice) and "/start" in (turn.incoming.button or turn.words)
    if turn.record.learner.last_turn is None or is_setting_up:
        homework.catch_up(turn)
    turn.off_the_record = turn.off_the_record or turn.has_cleared_words
    if any(message.role == "care" for message in turn.messages):
        # A command's question waits behind the care.
        turn.session.expecting = scene.expecting.model_copy(update={"is_caring": turn.session.expecting.is_caring})
        return
    _ask_again(turn, scene.expecting, meaning)
    if activity and task and turn.activity is activity and not turn.asked:
        _note_help(turn, activity, task)
    if activity and turn.activity is None:
        plans.offer_next(turn)


def _scene(turn: Turn) -> Scene:
    """An open question's buttons last as long as it does."""
    expecting = turn.session.expecting.as_of(turn.ts)
    if turn.activity and turn.session.prompt and not expecting.buttons:
        expecting = expecting.model_copy(update={"buttons": turn.session.prompt.buttons})
    worry = turn.session.worry
    may_be_chinese = turn.incoming.voice is not None or has_han(turn.incoming.text or "")
    return Scene(
        lexicon=turn.lexicon,
        course=(turn.activity and turn.activity.own_course) or turn.course,
        expecting=expecting,
        task=turn.open_task,
        quote=turn.incoming.quote,
        forwarded=turn.incoming.forwarded,
        reads_chinese=may_be_chinese and languages.reads_chinese(turn),
        content_dir=turn.services.content_dir,
        cleared=worry.digest if worry and worry.is_cleared else "",
        is_adult=turn.preferences.is_adult,
        pupils=parents.first_names(turn),
    )


async def _meaning_of(turn: Turn, scene: Scene) -> Meaning | None:
    """What the message means, or None if it has no words."""
    incoming = turn.incoming
    if incoming.button is not None:
        turn.said = next((f"[{label}]" for label, data in scene.expecting.buttons if data == incoming.button), "")
        return Choice(incoming.button)
    said = Said((incoming.text or incoming.caption).strip())
    is_a_forwarded_post = incoming.forwarded and bool(said.text)
    if incoming.voice and not is_a_forwarded_post:
        said = await listening.words_of(turn, scene)
        turn.said = said.text
    if len(said.text) > MAX_TEXT:
        too_long = tr("That is more than {limit} characters. Send a long list or text as a file.", limit=MAX_TEXT)
        raise InvalidArgument(too_long)
    if len(said.text) > LONGEST_ON_THE_LOOP:
        return await in_thread(understand, said, scene)
    return understand(said, scene) if said.text or said.spoken else None


async def _handle_first(turn: Turn, scene: Scene, meaning: Meaning) -> None:
    """A recording is shown as it was heard, or opened in the reader if it was sent for that."""
    is_transcribed = bool(turn.recording.transcripts) and not isinstance(
        meaning, Concern | Confiding | Sorrow | Private
    )
    turn.is_talk = isinstance(meaning, Request | Talk | Unclear) or (isinstance(meaning, Text) and meaning.speaks_to_me)
    is_judged_by_ear = isinstance(meaning, Answer) and scene.task is not None and scene.task.takes_any_recording
    if is_transcribed and (_is_to_be_read(turn, scene) or (scene.forwarded and not turn.activity)):
        await opening.open_heard(turn, Said(turn.said))
        return
    if is_transcribed and not is_judged_by_ear:
        turn.say(tr("I heard: {text}", text=turn.display.short(clip(turn.said, LONGEST_ECHO))), long=True)
    await handle(turn, meaning)


async def handle(turn: Turn, meaning: Meaning) -> None:
    if isinstance(meaning, Talk | Unclear | Request):
        request = meaning if isinstance(meaning, Request) else Request("open", text=meaning.said.text)
        if await parents.respond(turn, request):
            return
        if languages.is_from_a_parent(turn) and request.kind in ("open", "write"):
            meaning = Command("help")
    match meaning:
        case Concern():
            if not await _is_left_to_a_model(turn, meaning):
                care.respond(turn, meaning)
        case Confiding():
            care.stay(turn)
        case Sorrow():
            care.console(turn)
        case Private():
            await _keep_private(turn)
        case Command():
            await commands.run_command(turn, meaning)
        case Choice(data):
            await _press(turn, data)
        case Answer():
            await _answer(turn, meaning)
        case Request():
            await requests.respond(turn, meaning)
        case WordList(text):
            await imports.import_bytes(turn, text.encode())
        case Text():
            await _read(turn, meaning)
        case Talk():
            await _talk(turn, meaning)
        case Unclear(said, nearest):
            if not await consulting.respond(turn, said.text):
                requests.offer_nearest(turn, said.text, nearest)


TABLE = Table(handle, commands.load_activity)


async def _is_left_to_a_model(turn: Turn, concern: Concern) -> bool:
    """A faint sign in an adult's talk is answered by the model, with care a tap away. Gives whether it was."""
    text = turn.words
    is_faint = not concern.is_clear and not turn.planner.rules.shows("distress", text)
    is_free_talk = turn.activity is None and Command.read(text) is None
    if not (is_faint and is_free_talk and turn.preferences.is_adult and turn.planner.watches):
        return False
    turn.is_talk = True
    if turn.offers(Feature.READINGS) and prose.is_mostly_chinese(text):
        is_answered = await consulting.talk(turn, Talk(Said(text)))
    else:
        is_answered = await consulting.respond(turn, text, "asks")
    if is_answered:
        care.offer(turn, concern)
    return is_answered


async def _keep_private(turn: Turn) -> None:
    """A talk moves to another subject, so that its next question does not ask for more of the same."""
    care.forget_words(turn)
    turn.say(safety(turn.services.content_dir).personal_reply)
    if turn.activity and turn.open_task and turn.open_task.expects == "talk":
        await turn.activity.on_request(turn, Request("topic"))


async def _press(turn: Turn, data: str) -> None:
    prompt = turn.session.prompt
    if command := Command.read(data):
        turn.session.plan = [step for step in turn.session.plan if step.data != data]
        await commands.run_command(turn, command)
    elif turn.activity and prompt and any(button.data == data for button in prompt.buttons):
        turn.answers_by_button = True
        turn.note_study()
        await turn.activity.on_button(turn, data.partition(":")[2])
    else:
        turn.say(tr(STALE_BUTTON))


async def _answer(turn: Turn, answer: Answer) -> None:
    assert turn.activity and turn.open_task
    text = answer.said.text
    if len(text) > turn.open_task.longest:
        buttons = [offers.check_button(turn, text), offers.read_button(turn, text)]
        turn.say(tr("That is too long for an answer here."), buttons)
    else:
        turn.note_study()
        await turn.activity.on_answer(turn, answer)
        if answer.may_be and turn.activity:
            turn.messages[-1].buttons += [Button(*one) for one in requests.buttons_for(turn, [answer.may_be])]


async def _read(turn: Turn, text: Text) -> None:
    if text.speaks_to_me and await consulting.talk(turn, Talk(Said(text.text, spoken=bool(turn.incoming.voice)))):
        turn.messages[-1].buttons.append(Button(*offers.read_button(turn, text.text)))
        return
    await turn.run("read", text.text)
    if text.may_be_their_own:
        turn.messages[-1].buttons.append(Button(*offers.check_button(turn, text.text, tr("It's mine; check it"))))


async def _talk(turn: Turn, talk: Talk) -> None:
    text = talk.said.text
    if turn.offers(Feature.IMMERSION):
        if not await consulting.respond(turn, text):
            await own_words.in_english(turn, talk.said)
        return
    is_to_look_up = turn.course.is_word(turn.lexicon, text) and not talk.is_small_talk
    if turn.incoming.forwarded or is_to_look_up or not await consulting.talk(turn, talk):
        await own_words.in_chinese(turn, talk)


def _is_to_be_read(turn: Turn, scene: Scene) -> bool:
    return scene.expecting.takes == "text" or Command.read(turn.incoming.caption) == Command("read")


def _sets_homework(turn: Turn, scene: Scene) -> Command | None:
    """The /assign that a file belongs to: its caption, or the one that has asked for it."""
    commands_meant = filter(None, map(Command.read, (turn.incoming.caption, scene.expecting.command)))
    return next((command for command in commands_meant if command.name == "assign"), None)


async def _open_attachments(turn: Turn, scene: Scene, caption: Meaning | None) -> None:
    """A caption comes before its file if it shows a concern, and is read with its picture if it is a text."""
    incoming = turn.incoming
    if isinstance(caption, Concern | Confiding):
        await handle(turn, caption)
    elif incoming.photo:
        is_a_text = isinstance(caption, Text | Talk) or (_is_to_be_read(turn, scene) and incoming.forwarded)
        pictures = [incoming.photo, *incoming.more_photos]
        await opening.open_photos(turn, pictures, incoming.caption if is_a_text else "")
    elif incoming.file and (homework_set := _sets_homework(turn, scene)):
        await handle(turn, homework_set)
    elif turn.is_admin and isinstance(caption, Request) and caption.kind == "assign":
        await parents.set_homework(turn, caption)
    elif incoming.file:
        content = await opening.fetch(turn, incoming.file)
        if scene.task and scene.task.takes_anything:
            await handle(turn, Answer(Said((await worker.FILES.run(sources.read, content)).text)))
            return
        asks_to_read = isinstance(caption, Request) and caption.kind == "read"
        if asks_to_read or _is_to_be_read(turn, scene) or sources.is_book_or_picture(content):
            await opening.open_bytes(turn, content)
        else:
            await imports.preview(turn, content)


def _cannot_read(turn: Turn) -> None:
    if turn.incoming.unsupported == "edit":
        turn.say(tr("I don't read edits, so send that again as a new message."))
    else:
        turn.say(tr("I can only read text, voice notes, photos and files."))


def _needs_its_question(meaning: Meaning) -> bool:
    """Whether the message was meant for a question that has just been put away."""
    if isinstance(meaning, Request):
        return meaning.kind in ABOUT_THE_TASK | SMALL_TALK
    return isinstance(meaning, Talk | Unclear)


def _ask_again(turn: Turn, expecting: Expecting, meaning: Meaning | None) -> None:
    """A command's question outlasts an aside, unless that has led somewhere else."""
    is_an_aside = isinstance(meaning, Request) and meaning.kind not in ("stop", "skip")
    has_no_words = meaning is None and not (turn.incoming.file or turn.incoming.photo)
    comes_back = meaning in (Command("help"), Choice("/care fine"), Choice("/care back"))
    still_waits = is_an_aside or has_no_words or comes_back or isinstance(meaning, Talk | Unclear | Sorrow | Private)
    if expecting.question and expecting.takes != "text" and still_waits and not turn.asked:
        turn.messages.append(expecting.question.model_copy(update={"replaces": False, "keeps_chinese": True}))
        turn.session.expecting = expecting.model_copy(update={"is_caring": False})
        turn.asked = True


def _close_lapsed_activities(turn: Turn) -> bool:
    """Close what was left too long. Gives whether the current activity was."""
    if turn.session.paused and commands.load_activity(turn.session.paused).on_wake(turn):
        turn.session.paused = None
    if turn.activity and turn.activity.on_wake(turn):
        turn.end()
        return True
    return False


def _note_button(turn: Turn) -> bool:
    """Remember what was pressed. Gives whether the same was pressed a moment ago."""
    pressed, pressed_at = turn.session.last_button
    turn.session.last_button = (turn.incoming.button or "", turn.ts)
    return turn.incoming.button == pressed and turn.ts - pressed_at < DOUBLE_TAP_SECONDS


def _note_help(turn: Turn, activity: Activity, task: OpenTask) -> None:
    """Whatever was said beside the task, and by whom, it has helped if it gave some of the task away."""
    shown = "\n".join(message.text for message in turn.messages if message.role == "teaching")
    if shown and gives_away(turn.lexicon, shown, task.secrets):
        activity.on_help()
