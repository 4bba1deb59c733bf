import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.ids import word_id
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.orthography import romanise
from engine.lexicon.sandhi import speak
from engine.lexicon.script import to_simplified
from engine.lexicon.search import look_up
from engine.lexicon.traditional import in_traditional
from engine.lexicon.typed import as_characters


@pytest.mark.parametrize(
    ("typed", "numbered"),
    [
        ("ni3hao3", "ni3 hao3"),
        ("NI3 HAO3", "ni3 hao3"),
        ("nǐ hǎo!", "ni3 hao3"),
        ("ｎｉ３ｈａｏ３", "ni3 hao3"),
        ("dàngāo", "dan4 gao1"),
        ("lv4", "lv4"),
        ("lu:4", "lv4"),
        ("lǜ", "lv4"),
        ("ma0", "ma5"),
        ("xī'ān", "xi1 an1"),
        ("xīān", "xi1 an1"),
        ("nǎr", "na3 r5"),
        ("nar3", "na3 r5"),
        ("nǚ'ér", "nv3 er2"),
        ("kěnéng", "ke3 neng2"),
        ("hello", None),
        ("ni7", None),
        ("", None),
        ("你", None),
    ],
)
def test_typed_pinyin(typed, numbered):
    assert pinyin.numbered(typed) == numbered


@given(st.lists(st.tuples(st.sampled_from(sorted(pinyin.PARTS)), st.integers(1, 4)), min_size=1, max_size=6))
def test_marked_pinyin_reads_back(syllables):
    reading = " ".join(f"{base}{tone}" for base, tone in syllables)
    assert pinyin.numbered(pinyin.marked(reading)) == reading


@given(st.text("aeiouüvnghrzs:' 0135ǎ\u0301你！", max_size=30) | st.text(max_size=30))
def test_any_text_is_parsed_or_refused_with_spans_in_bounds(lexicon, text):
    assert all(0 <= s.start < s.end <= len(text) for s in pinyin.parse(text) or [])
    converted = as_characters(lexicon, text)
    assert len(converted.text) == len(converted.spans)
    assert all(text[token.start : token.end] == token.text for token in analyse(lexicon, text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("号", "hào"),
        ("我得走了", "wǒ děi zǒu le"),
        ("他跑得很快", "tā pǎo de hěn kuài"),
        ("银行不行", "yínháng bùxíng"),
        ("他长得很高，头发很长。", "Tā zhǎng de hěn gāo, tóufa hěn cháng."),
        ("我只有一只猫", "wǒ zhǐyǒu yì zhī māo"),
        ("她高兴地说", "tā gāoxìng de shuō"),
        ("我还没还钱", "wǒ hái méi huán qián"),
        ("三个人", "sān gè rén"),
        ("要是你错过了", "yàoshi nǐ cuòguò le"),
        ("很美的花", "hěn měi de huā"),
        ("我去过北京", "wǒ qùguo Běijīng"),
        ("我有2个", "wǒ yǒu liǎng gè"),
        ("謝謝妳", "xièxie nǐ"),
    ],
)
def test_pinyin_in_context(lexicon, text, expected):
    assert romanise(analyse(lexicon, text)) == expected


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("你好", "ni2 hao3"),
        ("你追我赶", "ni3 zhui1 wo2 gan3"),
        ("不去", "bu2 qu4"),
        ("不来", "bu4 lai2"),
        ("一天", "yi4 tian1"),
        ("一个", "yi2 ge4"),
        ("第一天", "di4 yi1 tian1"),
        ("十一", "shi2 yi1"),
        ("好，我", "hao3 wo3"),
        ("姐姐", "jie3 jie5"),
        ("我很好", "wo3 hen2 hao3"),
    ],
)
def test_sandhi(lexicon, text, spoken):
    assert " ".join(syllable.numbered for syllable in speak(analyse(lexicon, text))) == spoken


def test_either_tone_is_allowed_where_speakers_vary(lexicon):
    assert [syllable.allowed for syllable in speak(analyse(lexicon, "我很好"))] == [{2, 3}, {2}, {3}]


def test_scripts(lexicon):
    assert to_simplified(lexicon, "他看著顯著的變化") == "他看着显著的变化"
    assert in_traditional(lexicon, "吃饭，起床，头发") == "吃飯，起床，頭髮"


def test_three_editions_with_readings_and_glosses(lexicon):
    assert [sum(level == 1 for level in lexicon.levels(edition).values()) for edition in ("2025", "2.0")] == [300, 150]
    assert max(lexicon.levels("2021").values()) == 7
    words = [word for level in range(1, 8) for word in lexicon.level(level)]
    assert len(words) > 10_800
    assert all(word.pinyin and word.gloss for word in words)
    assert all(
        (lexicon.examples(word.hanzi) and "surname" not in word.gloss.split()[0:1]) or word.hanzi == "姓"
        for word in words[:988]
    )


def test_every_hsk_1_character_has_parts_and_a_mnemonic(lexicon):
    assert all(all(lexicon.character(c)) for word in lexicon.level(1) for c in word.hanzi)


def test_ids_come_from_the_word_alone(lexicon):
    assert lexicon.get("茶").id == word_id("茶") == "w_" + hashlib.sha256("茶".encode()).hexdigest()[:12]
    assert lexicon.get("长", "zhang3").id != lexicon.get("长", "chang2").id


@pytest.mark.parametrize("query", ["银行", "銀行", "yinhang", "yin2hang2", "yínháng", "bank", "Bank"])
def test_look_up(lexicon, query):
    assert look_up(lexicon, query)[0].hanzi == "银行"
