"""/word and /add, and Chinese that arrives outside an activity."""

import re

from bot.activities import sound
from bot.activities.session import Undo
from bot.activities.tasks.evidence import uses_in
from bot.activities.turn import Choice, Turn
from bot.messages import Attachment
from bot.orchestrator.feedback import define
from bot.tutor.pages import data
from bot.views import claims as claim_views
from bot.views.words import clip, glosses, teaching_card
from engine.decks import cells, datasets
from engine.errors import InvalidArgument, NotFound
from engine.lexicon.analysis import analyse
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters, look_up, word_or_chunk
from engine.lexicon.words import Word, has_han, only_han
from engine.practice.evaluation import Evaluation, Said, Target, evaluate
from engine.practice.records import InteractionContract
from engine.reports import items
from engine.scheduling import cards, reviews

GLOSSED_CHARACTERS = 300
OWN_SENTENCE_CHARACTERS = 40


async def _find(turn: Turn, text: str) -> list[Word]:
    if re.fullmatch("w_[0-9a-f]{12}", text):
        return [items.resolve(turn.record, text)]
    if own := (
        cards.get(turn.record, word_or_chunk(turn.lexicon, text).id)
        if has_han(text) == (turn.preferences.course == "zh")
        else None
    ):
        return [
            own.word(turn.record),
            *(word for word in look_up(turn.lexicon, text) if word.id != own.item and own.course == "zh"),
        ]
    return look_up(turn.lexicon, text) if turn.preferences.course == "zh" else await _find_english(turn, text)


async def _find_english(turn: Turn, text: str) -> list[Word]:
    from engine.checking import english
    from engine.content import definitions

    if listed := definitions.find(text):
        return [listed.word]
    if not re.fullmatch("[A-Za-z' -]{1,40}", text):
        return []
    if defined := await define(turn.planner, text):
        turn.say("This definition is from a language model:")
        return [defined]
    if known := all(map(english.parts_of_speech, text.lower().split())):
        turn.say("I have no definition of that, but we can practise it in sentences.")
    return [word_or_chunk(turn.lexicon, text)] * known


def _not_found(turn: Turn, text: str) -> NotFound:
    if turn.preferences.course == "zh":
        return NotFound(f'I found no word for "{clip(text, 200)}". Try characters, pinyin or one English word.')
    return NotFound("I don't know that as an English word. Check the spelling, or teach me: /add word - its meaning")


async def word(turn: Turn, argument: str) -> None:
    if not argument:
        turn.ask_for("/word", "Which word?" + " Characters, pinyin or English." * (turn.preferences.course == "zh"))
        return
    found = await _find(turn, argument)
    if not found and has_han(argument) and turn.preferences.course == "zh":
        _gloss(turn, argument)
    elif not found:
        raise _not_found(turn, argument)
    else:
        _show(turn, found[0], found[1:])


def _show(turn: Turn, first: Word, others: list[Word]) -> None:
    if turn.activity:
        turn.activity.on_look_up({word.id for word in (first, *others)})
    card, rank = cards.get(turn.record, first.id), datasets.frequency_rank(turn.record.db, first.id)
    level = {"2025": first.hsk, "2021": first.hsk_2021, "2.0": first.hsk_20}[turn.preferences.edition]
    facts = [
        level and f"HSK {'7-9' if level == 7 else level}",
        rank and f"frequency rank {rank}",
        first.traditional not in ("", first.hanzi)
        and not turn.preferences.traditional
        and f"traditional {first.traditional}",
        first.measures
        and f"counted with {first.measures[0]} {turn.display.pinyin('两' + first.measures[0]).split()[-1]}",
        (listed := turn.lexicon.by_id(first.id))
        and first.is_chinese
        and listed.gloss != first.gloss
        and f"in the dictionary: {listed.gloss}",
        card and ("buried" if card.buried else "you know this one" if card.is_known(turn.ts) else "in your reviews"),
    ]
    entry, *more = teaching_card(turn.display, first)
    buttons: list[Choice] = (
        []
        if card and not card.buried
        else [("Add to reviews", f"/add {first.id if first.is_chinese else first.hanzi}")]
    )
    buttons += [
        ("Listen", f"/listen {first.id if first.is_chinese else first.hanzi}")
    ] * turn.services.speech.synthesiser.available
    turn.say("\n\n".join([f"{entry}\n{', '.join(str(fact) for fact in facts if fact)}".strip(), *more]), buttons)
    if others:
        turn.say(
            "Also:\n" + "\n".join(map(turn.display.entry, others)),
            [(turn.display.word(other), f"/word {other.id}") for other in others],
        )


async def listen(turn: Turn, argument: str) -> None:
    text = items.resolve(turn.record, argument).hanzi if argument.startswith("w_") else argument[:60]
    audio = await sound.reference(turn, text)
    turn.say(turn.display.short(text) if audio else sound.NO_AUDIO, audio=audio)


async def add(turn: Turn, argument: str) -> None:
    if not argument:
        turn.ask_for("/add", "Which word? You can also paste a list, one word a line, or send a file.")
        return
    several = re.split(r"[\s,，、;；]+", argument)
    looked_up = (
        [look_up(turn.lexicon, part.strip()) for part in re.split("[,，、;\n]", argument) if part.strip()][:50]
        if turn.preferences.course == "zh"
        else []
    )
    if len(several) > 1 and all(has_han(part) and by_characters(turn.lexicon, part) for part in several):
        await data.import_bytes(turn, "\n".join(several).encode())
    elif len(looked_up) > 1 and all(looked_up) and not has_han(argument):
        await data.import_bytes(turn, "\n".join(f"{found[0].hanzi}\t{found[0].marked}" for found in looked_up).encode())
    elif (
        "\n" in argument
        or (has_han(argument) and cells.headword(argument)[1])
        or (turn.preferences.course == "en" and re.search(" [-=] |: ", argument))
    ):
        await data.import_bytes(turn, argument.encode())
        if turn.preferences.course == "en" and has_han(argument):
            turn.say("I keep meanings only in English, so I left the Chinese out.")
    else:
        found = await _find(turn, argument)
        _add_one(turn, found[0] if found else _chunk(turn, argument), found[1:])


def _chunk(turn: Turn, text: str) -> Word:
    if not has_han(text) or turn.preferences.course != "zh":
        raise _not_found(turn, text)
    if len(only_han(text)) > CHUNK_SYLLABLES:
        raise InvalidArgument(
            f"A card holds a word or a chunk of up to {CHUNK_SYLLABLES} syllables. Pick a part of that."
        )
    return word_or_chunk(turn.lexicon, text)


def _add_one(turn: Turn, found: Word, others: list[Word]) -> None:
    card = cards.get(turn.record, found.id)
    turn.write(reviews.unbury if card and card.buried else reviews.add, found)
    done = "Already in your reviews" if card and not card.buried else "Added"
    turn.say(
        f"{done}: {turn.display.entry(found)}",
        [(f"Add {clip(turn.display.entry(other), 40)}", f"/add {other.id}") for other in others[:3]],
    )


def is_word_list(turn: Turn, text: str) -> bool:
    """Several lines that each start with a word, unlike a poem or a dialogue."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("//")]
    if len(lines) < 2:
        return False
    words = sum(
        bool(by_characters(turn.lexicon, cells.headword(line.strip())[0])) and not re.search("[。！？：]", line)
        for line in lines
    )
    return words >= max(2, 0.6 * len(lines))


def _gloss(turn: Turn, text: str) -> None:
    shown = text[:GLOSSED_CHARACTERS]
    cut = f"\n(That is the first {GLOSSED_CHARACTERS} characters.)" * (len(text) > len(shown))
    turn.say(f"{shown}\n{turn.display.pinyin(shown)}{cut}", long=True)
    if listed := glosses(turn.display, analyse(turn.lexicon, shown)):
        turn.say(listed)


def gloss_text(turn: Turn, text: str, said: Said | None = None, reading: str = "") -> None:
    """A short sentence that was neither forwarded nor just shown is taken as the learner's own."""
    if found := look_up(turn.lexicon, reading or text):
        _show(turn, found[0], found[1:])
        return
    _gloss(turn, reading or text)
    if (
        len(reading or text) > OWN_SENTENCE_CHARACTERS
        or turn.incoming.forwarded
        or "_" in text
        or (said and said.doubtful)
    ):
        return
    note_own_sentence(turn, text, evaluate(turn.lexicon, said or Said(text), Target(answer="")))


def note_own_sentence(turn: Turn, text: str, judged: Evaluation) -> None:
    clauses = re.findall("[^。！？!?]+", judged.reading)
    if not any(turn.session.was_shown(clause, turn.ts) for clause in clauses) or judged.findings:
        uses = uses_in(turn, judged.reading, "spontaneous") if not judged.findings else []
        contract = InteractionContract(
            mode="free", evaluation="rules", success="no known error", language=turn.preferences.course
        )
        attempt = turn.attempt(contract, text, judged.outcome, uses, judged.findings, layers=judged.layers)
        turn.session.undo = Undo(attempt=attempt, what=clip(text, 20))
    for finding in judged.findings:
        turn.say(claim_views.marked(turn.display, finding))


async def stray_voice(turn: Turn, note: Attachment) -> None:
    if not turn.services.speech.can_transcribe:
        turn.say("There is nothing to say aloud just now. /speak gives you a phrase.", [("Speak", "/speak")])
        return
    said = await sound.transcribe(turn, note, turn.preferences.course)
    if has_han(said.text) and turn.preferences.course == "zh":
        turn.say("I heard:")
        gloss_text(turn, said.text, said)
    else:
        turn.say(f"I heard: {clip(said.text, 200)}")
    turn.say("To have your sounds checked, use /speak.", [("Speak", "/speak")])
