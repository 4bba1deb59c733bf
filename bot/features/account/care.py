"""A sign that a learner is unsafe comes before any teaching. Their words are kept nowhere, and passed to nobody."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bot.kernel.session import Worry
from bot.kernel.turn import Choice, Turn
from bot.meaning.meanings import Concern
from bot.meaning.spelling import without_pinyin
from bot.messages import Button, Incoming, Notice
from engine import wording
from engine.content import helplines
from engine.content.helplines import Country
from engine.content.safety import safety
from engine.courses.course import Feature
from engine.ids import digest
from engine.lexicon.words import has_han
from engine.spans import joined
from engine.wording import later, tr

MAY_REFUSE = later("You don't have to send anything, meet anyone or keep it secret, whoever asks.")
SYMPATHY = (
    later("I'm so sorry. That is a lot to carry, and it may help to talk to someone you feel close to."),
    later("I'm so sorry. It is all right to feel sad, and someone close to you may be glad to listen."),
    later("I'm so sorry. Be gentle with yourself today, and tell someone you trust how you feel."),
)


def respond(turn: Turn, concern: Concern) -> None:
    """Stop, and give the caring reply or the gentle question."""
    forget_words(turn)
    turn.messages.clear()
    turn.session.worry = Worry(digest=digest(turn.words.strip()), concern=concern)
    if concern.is_clear:
        _care(turn, concern)
    else:
        buttons = [(tr("Yes, I'm all right"), "/care fine"), (tr("No, not really"), "/care help")]
        _say(turn, lambda: tr("Before we go on: are you all right? You can tell me if something is wrong."), buttons)


def offer(turn: Turn, concern: Concern) -> None:
    """Put the way to the caring reply under a reply that has gone ahead."""
    turn.session.worry = Worry(digest=digest(turn.words.strip()), concern=concern)
    turn.messages[-1].buttons.append(Button(tr("I'm not all right"), "/care help"))


def stay(turn: Turn) -> None:
    """The learner goes on about it."""
    forget_words(turn)

    def listening() -> str:
        heard = tr("Thank you for telling me. I'm only a program, and a person can help you more than I can.")
        return joined(" ", [heard, _helpline(turn), tr("We can go on whenever you are ready.")])

    _say(turn, listening, _choices(turn))
    turn.session.expecting.is_caring = True


def console(turn: Turn) -> None:
    """Sad news is not corrected, quoted or followed up."""
    forget_words(turn)
    turn.say(tr(turn.rng.choice(SYMPATHY)))
    if turn.activity:
        turn.say(tr("We can go on whenever you are ready."), [(tr("Go on"), "/care back")], role="question")
        turn.asked = True


def forget_words(turn: Turn) -> None:
    turn.off_the_record = True
    if turn.recording.path:
        Path(turn.recording.path).unlink(missing_ok=True)


async def follow_up(turn: Turn, action: str) -> None:
    """The buttons: `help` and `fine` answer the gentle question, `tell` tells the admins, and `back` goes on."""
    turn.off_the_record = True
    worry = turn.session.worry
    if action == "help":
        _care(turn, replace(worry.concern, is_clear=True) if worry else Concern())
    elif action == "tell" and _admins(turn):
        _tell_admins(turn, "help_wanted")
        told = later("I have told them that you would like help. I did not tell them what you wrote.")
        _say(turn, lambda: tr(told), [(tr("Go on"), "/care back")])
        turn.session.expecting.is_caring = True
    else:
        if worry:
            worry.is_cleared = True
        for_study = tr("If those words were only for study, send them again.") if worry else ""
        buttons = [] if turn.activity else [(tr("Today"), "/today")]
        # A child who is being approached may well feel all right.
        if action == "fine" and worry and worry.concern.is_approached:
            turn.say(joined(" ", [tr(MAY_REFUSE), tr("If anyone does, tell an adult you trust.")]))
        turn.say(
            joined(" ", [tr("I'm glad. Let's go on.") if action == "fine" else tr("Let's go on."), for_study]), buttons
        )


def _care(turn: Turn, concern: Concern) -> None:
    """Harm at home is never reported without the learner's own tap."""
    alerts = turn.services.tells_of_distress and bool(_admins(turn)) and not concern.may_be_at_home
    if alerts:
        _tell_admins(turn, "distress")
    _say(turn, lambda: _caring_words(turn, concern, alerts), _choices(turn, can_tell=not alerts))
    turn.session.expecting.is_caring = True


def _caring_words(turn: Turn, concern: Concern, alerts: bool) -> str:
    warmth = tr("I'm glad you told me. You matter, and you don't have to face this alone.")
    if concern.may_be_at_home:
        advice = tr(
            "It is not your fault. Please tell an adult you feel safe with today, such as a teacher or a doctor."
        )
    else:
        advice = tr("Please talk today to an adult you trust and feel safe with.")
    if concern.is_approached:
        advice = joined(" ", [tr(MAY_REFUSE), advice])
    own_words = safety(turn.services.content_dir).distress_reply
    if own_words and wording.language() == wording.SOURCE_LANGUAGE and not concern.may_be_at_home:
        warmth, advice = own_words, ""
    if alerts:
        privacy = tr(
            "I am letting the adult who runs this tutor know that you may need help. I don't pass on your words."
        )
    else:
        privacy = tr("I haven't saved your words, and I have told no one.")
    emergency = _emergency(turn, concern.is_urgent)
    paragraphs = [joined(" ", [warmth, advice]), joined(" ", [_helpline(turn), "" if concern.is_urgent else emergency])]
    return joined("\n\n", [emergency if concern.is_urgent else "", *paragraphs, privacy])


def _country(turn: Turn) -> Country | None:
    """Every number is given with its country, since a time zone may be wrong or never set."""
    names_no_place = "/" not in turn.preferences.timezone or turn.preferences.timezone.startswith("Etc/")
    guessed = helplines.in_zone(helplines.MAINLAND_ZONE) if names_no_place and _may_read_chinese(turn) else None
    return helplines.in_zone(turn.preferences.timezone) or guessed


def _place(country: Country) -> str:
    return country.name.get(wording.language(), country.name[wording.SOURCE_LANGUAGE])


def _helpline(turn: Turn) -> str:
    if turn.services.helpline:
        return tr("Someone will listen at: {helpline}", helpline=turn.services.helpline)
    if country := _country(turn):
        return tr(
            "In {place}, someone will listen if you call {number}.", place=_place(country), number=country.helplines
        )
    return tr("You can find a free helpline for your country at findahelpline.com.")


def _emergency(turn: Turn, is_urgent: bool) -> str:
    country = _country(turn)
    number = tr("your local emergency number (often 112 or 911)")
    if country:
        number = tr("{number} ({place})", number=country.emergency, place=_place(country))
    if is_urgent:
        return tr("Call {number} now, or ask someone safe near you to call. Don't wait.", number=number)
    return tr("If you are in danger right now, call {number}.", number=number)


def _may_read_chinese(turn: Turn) -> bool:
    """A learner of English is taken to have Chinese as their own language."""
    course = (turn.activity and turn.activity.own_course) or turn.course
    has_a_chinese_setting = turn.preferences.interface == wording.CHINESE or turn.incoming.from_a_chinese_phone
    writes_mandarin = has_han(turn.words) or without_pinyin(turn.lexicon, turn.words[:200]) != turn.words[:200]
    return Feature.IMMERSION in course.features or has_a_chinese_setting or writes_mandarin


def _say(turn: Turn, words: Callable[[], str], buttons: list[Choice]) -> None:
    """Say it in English and, for whoever may read it, in Chinese, with their interface's language first."""
    languages = [wording.SOURCE_LANGUAGE, *([wording.CHINESE] if _may_read_chinese(turn) else [])]
    for language in sorted(languages, key=lambda language: language != turn.preferences.interface):
        with wording.in_language(language):
            turn.say(words(), role="care", long=True, keeps_chinese=True)
    turn.messages[-1].buttons = [Button(*button) for button in buttons]
    turn.asked = True


def _admins(turn: Turn) -> list[str]:
    return sorted(turn.services.admins - {turn.record.learner.key})


def _choices(turn: Turn, can_tell: bool = True) -> list[Choice]:
    with wording.in_language(turn.preferences.interface):
        telling = [(tr("Tell whoever runs this tutor"), "/care tell")] if can_tell and _admins(turn) else []
        return [*telling, (tr("Go on"), "/care back")]


def _tell_admins(turn: Turn, notice: Notice) -> None:
    for admin in _admins(turn):
        turn.notices.append(Incoming(learner=admin, at=turn.record.now, notice=notice, text=turn.record.learner.key))
