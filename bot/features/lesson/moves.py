"""The tutor's next move in a lesson: a direction for a model, or the script's own question."""

import re
from functools import partial

from bot.features.lesson import focus, notes
from bot.features.lesson.clock import Clock
from bot.features.lesson.conversation import QUESTIONS_ON_OWN_SUBJECT, RETEST_AFTER_TURNS, Conversation, planner_for
from bot.features.lesson.script import DEEPEST, Move, is_about
from bot.features.lesson.speech import word_count
from bot.kernel.turn import Turn
from bot.views import lessons as lesson_views
from engine.content import lessons as content
from engine.content.lessons import Topic
from engine.scheduling import cards
from engine.spans import joined, styled
from engine.wording import later, tr

SHORT_ANSWERS_TO_CHANGE = 3
FULL_ANSWER_WORDS = 8
FOCUS_EVERY = 4
MOST_RETESTS = 3
SYMPATHY_WORDS = 7
# How far through the main phase each new word is due, and how much later it is taught even on a busy turn.
WORDS_AT = (0.1, 0.35, 0.6)
OVERDUE_AFTER = 0.25
LAST_WORDS_FROM = 0.75
FEWEST_NEW_WORDS = 2
_ASKING_FOR_A_WORD = (
    later('How would you use "{word}"?'),
    later('What sentence can you make with "{word}"?'),
    later('What could you tell a friend, using "{word}"?'),
)
_FEELS = r"\b(?:i(?: am|'m| was| feel| felt)|it(?: is|'s| was))"
_BAD = "tired|sad|sick|ill|worried|nervous|terrible|awful|upset|bad|unhappy|angry|scared|stressed"
_GOOD = "happy|excited|great|wonderful|fun|amazing|proud"
_BAD_NEWS = re.compile(rf"(?i)(?<!not )(?<!n't ){_FEELS} (?:very |so |really |a bit )?({_BAD})\b")
_GOOD_NEWS = re.compile(rf"(?i){_FEELS} (?:very |so |really )?({_GOOD})\b|\b(we|i) won\b(?!')")


def direction(talk: Conversation, turn: Turn, clock: Clock, wish: str | None) -> str:
    """What a model's next question should do. It is free to find the way."""
    times = turn.services.lesson_times
    phase = clock.phase(times)
    progress = clock.through_main(times)
    if wish:
        return f"They want to talk about {wish}."
    if wish is not None or talk.short_run >= SHORT_ANSWERS_TO_CHANGE:
        talk.short_run = 0
        return "Change the subject, to something easy that they may enjoy."
    if phase != "main":
        return "Keep it light and easy." if phase == "warm-up" else "Look back on today's talk."
    if not talk.script.topic:
        named = talk.topic_set or talk.own_subject
        topic = talk.script.open_topic(turn.services.content_dir, turn.preferences, talk.earlier(turn), turn.rng, named)
        return f"Settle on one subject: {named or f'one of theirs, or else {topic.title}'}."
    if len(talk.words) < len(WORDS_AT) and progress >= WORDS_AT[len(talk.words)]:
        return "Teach one useful new word from their own subject, and ask a question that invites it."
    unused = [word for word in talk.words if word not in (*talk.words_used, *talk.words_asked_again)]
    if progress > LAST_WORDS_FROM and unused:
        talk.words_asked_again.append(unused[0])
        return f'Ask something that invites the word "{unused[0]}".'
    if (followed := talk.working_on(turn)) and talk.turns % FOCUS_EVERY == 0:
        return f"Without saying so, ask something whose answer gives practice in: {focus.title(followed)}."
    patterns = content.follow_ups(turn.services.content_dir)
    return f"If it fits, follow up in this way: {patterns[talk.turns % len(patterns)].purpose}"


def needs_its_own_move(talk: Conversation, turn: Turn, clock: Clock, busy: bool) -> bool:
    """Whether a rule calls for the course's own words: the summing-up, a slip to retest, or an overdue word."""
    times = turn.services.lesson_times
    phase = clock.phase(times)
    if phase != "main":
        return phase == "wrap-up" and not talk.summed_up
    lacks_words = len(talk.words) < FEWEST_NEW_WORDS and clock.through_main(times) > LAST_WORDS_FROM
    return bool(talk.script.topic) and (lacks_words or (not busy and _slip_to_retest(talk) is not None))


def next_move(talk: Conversation, turn: Turn, clock: Clock, text: str, wish: str | None, busy: bool) -> Move:
    """When `busy`, the turn already has something to say, and takes on no more."""
    times = turn.services.lesson_times
    phase = clock.phase(times)
    if wish and phase != "wrap-up":
        return _new_topic(talk, turn, wish)
    if phase == "main":
        return _main_move(talk, turn, clock.through_main(times), text, wish, busy)
    if phase == "wrap-up":
        return (talk.summed_up and _unused_word(talk)) or _wrap_up_move(talk, turn, clock)
    return _on_own_subject(talk, turn) or _on_topic_asked_for(talk, turn) or _warm_up_move(talk, turn, text)


def _on_topic_asked_for(talk: Conversation, turn: Turn) -> Move | None:
    """In the warm-up there is a topic only if the pupil named it."""
    topic = talk.topic(turn)
    question = talk.script.topic_question(topic, 0, turn.rng) if topic else ""
    return Move(question) if question else None


def _on_own_subject(talk: Conversation, turn: Turn) -> Move | None:
    if not talk.own_questions_left:
        return None
    talk.own_questions_left -= 1
    question = talk.script.question_on(turn.services.content_dir, talk.own_subject, turn.rng)
    return Move(question) if question else None


def _unused_word(talk: Conversation) -> Move | None:
    """Each is asked for once more before the end."""
    for word in talk.words:
        if word not in (*talk.words_used, *talk.words_asked_again):
            talk.words_asked_again.append(word)
            frame = _ASKING_FOR_A_WORD[(len(talk.words_asked_again) - 1) % len(_ASKING_FOR_A_WORD)]
            return Move(tr(frame, word=word), is_open=False)
    return None


def _warm_up_move(talk: Conversation, turn: Turn, text: str) -> Move:
    own = turn.services.content_dir
    follow_up = None if talk.followed_up else talk.script.follow_up(own, text, [], turn.rng, plain=False)
    talk.followed_up = follow_up is not None
    question = talk.script.fresh(content.talk(own).warm_ups, turn.rng)
    if follow_up:
        return follow_up
    if question:
        return Move(question)
    return talk.script.last_resort(own, turn.rng)


def _wrap_up_move(talk: Conversation, turn: Turn, clock: Clock) -> Move:
    own = turn.services.content_dir
    question = talk.script.fresh(content.talk(own).wrap_ups, turn.rng)
    if not talk.summed_up:
        talk.summed_up = True
        return Move(question, is_open=False, lead=_summing_up(talk, turn, clock))
    if question:
        return Move(question)
    return talk.script.last_resort(own, turn.rng)


def _summing_up(talk: Conversation, turn: Turn, clock: Clock) -> str:
    """The best quotes are kept for the closing summary, where there are others to use here."""
    commonest = notes.commonest(talk.slips)
    others = {
        "quotes": [quote for quote in talk.quotes[1:] if quote.text] or talk.quotes,
        "shortest": talk.shortest[-1:],
        "slips": [slip for slip in talk.slips if slip is not commonest] or talk.slips,
    }
    topics = content.topics(turn.services.content_dir)
    titles = [topics[name].title for name in talk.script.topics if name in topics]
    if talk.own_subject:
        titles[-1:] = [talk.own_subject]
    return lesson_views.summing_up(talk.model_copy(update=others).summary(turn, clock), titles)


def _main_move(talk: Conversation, turn: Turn, progress: float, text: str, wish: str | None, busy: bool) -> Move:
    topic = talk.topic(turn)
    if topic is None or wish is not None or talk.short_run >= SHORT_ANSWERS_TO_CHANGE:
        named = (talk.topic_set or talk.own_subject or _first_interest(talk, turn)) if topic is None else ""
        return _new_topic(talk, turn, named)
    just_followed_up = talk.followed_up
    talk.followed_up = False
    leaves_words_to_a_model = planner_for(turn).can("lesson") and progress <= LAST_WORDS_FROM
    if not leaves_words_to_a_model and (move := _new_word(talk, turn, topic, progress, busy)):
        return move
    if not busy and (move := _retest(talk)):
        return move
    if progress > LAST_WORDS_FROM and not busy and (move := _unused_word(talk)):
        return move
    if move := _on_own_subject(talk, turn):
        return move
    if talk.own_subject:
        return _new_topic(talk, turn)
    follow_up = partial(talk.script.follow_up, turn.services.content_dir, text, topic.keywords, turn.rng)
    if not just_followed_up and (move := follow_up(plain=word_count(text) >= FULL_ANSWER_WORDS)):
        talk.followed_up = True
        return move
    depth = min(DEEPEST, int(progress * 3), talk.at_ease // 2)
    if question := talk.script.topic_question(topic, depth, turn.rng):
        return Move(question)
    return follow_up() or _new_topic(talk, turn)


def _first_interest(talk: Conversation, turn: Turn) -> str:
    """The very first lesson is about what the pupil said they like."""
    liked = [] if talk.earlier(turn) else turn.preferences.interests
    return next((re.sub(r"^my ", "your ", one) for one in liked if one == notes.speakable(one)), "")


def _new_topic(talk: Conversation, turn: Turn, wish: str = "") -> Move:
    own = turn.services.content_dir
    change = talk.script.phrase(content.talk(own).topic_changes, turn.rng) if talk.script.topic else ""
    topic = talk.script.open_topic(own, turn.preferences, talk.earlier(turn), turn.rng, wish)
    talk.short_run = 0
    talk.followed_up = False
    talk.own_subject = "" if is_about(topic, wish) else wish
    talk.own_questions_left = QUESTIONS_ON_OWN_SUBJECT if talk.own_subject else 0
    if talk.own_subject:
        talk.interests = list(dict.fromkeys([*talk.interests, wish]))
        lead = tr("Let's talk about {subject}.", subject=wish)
        question = tr("What would you like to tell me about {subject}?", subject=wish)
        if not talk.script.is_new(question):
            question = talk.script.question_on(own, wish, turn.rng) or talk.script.last_resort(own, turn.rng).question
        return Move(question, lead=lead)
    change = "" if wish else change
    question = talk.script.topic_question(topic, 0, turn.rng) or talk.script.last_resort(own, turn.rng).question
    return Move(question, is_open=False, lead=joined(" ", [change, topic.intro]))


def _new_word(talk: Conversation, turn: Turn, topic: Topic, progress: float, busy: bool) -> Move | None:
    """A word that is overdue is taught even on a busy turn, so that every lesson has two."""
    if len(talk.words) >= (FEWEST_NEW_WORDS if talk.script.is_brief else len(WORDS_AT)):
        return None
    due_at = WORDS_AT[len(talk.words)] + (OVERDUE_AFTER if busy else 0)
    unused = [one for one in topic.words if one.word not in talk.words and talk.script.is_new(one.question)]
    if progress < due_at or not unused:
        return None
    entry = min(unused, key=lambda one: cards.get(turn.record, one.as_word().id) is not None)
    talk.teach(turn, entry.as_word(), topic.title)
    lead = tr('A new word: "{word}" means {meaning}.', word=styled("bold", entry.word), meaning=entry.definition)
    return Move(entry.question, is_open=False, lead=lead)


def _slip_to_retest(talk: Conversation) -> notes.Slip | None:
    waiting = [slip for slip in talk.slips if not slip.retested and talk.turns - slip.turn >= RETEST_AFTER_TURNS]
    just_recast = talk.turns - talk.last_recast < 2
    has_had_enough = sum(slip.retested for slip in talk.slips) >= (1 if talk.script.is_brief else MOST_RETESTS)
    return waiting[0] if waiting and not (just_recast or has_had_enough) else None


def _retest(talk: Conversation) -> Move | None:
    slip = _slip_to_retest(talk)
    if slip is None:
        return None
    slip.retested = True
    talk.last_recast = talk.turns
    question = tr('Earlier you said "{slip}", so how could you say that better?', slip=slip.clause or slip.wrong)
    if not talk.script.is_new(question):
        return None
    talk.retesting = talk.slips.index(slip)
    return Move(question, is_open=False)


def reaction(talk: Conversation, turn: Turn, text: str, room: int) -> str:
    """A few words before the question, if the learner's share of the talk leaves room for them."""
    stock = content.talk(turn.services.content_dir)

    if _BAD_NEWS.search(text):
        options = stock.sympathy
        room = max(0, room) + SYMPATHY_WORDS
    elif talk.short_run == SHORT_ANSWERS_TO_CHANGE - 1:
        options = stock.encouragements
    elif _GOOD_NEWS.search(text):
        options = stock.glad
    else:
        options = stock.acknowledgements
    fitting = [option for option in options if word_count(option) <= room]
    return talk.script.phrase(fitting, turn.rng) if fitting else ""
