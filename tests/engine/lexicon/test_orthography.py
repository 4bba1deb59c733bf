import pytest

from engine.lexicon import pinyin, zhuyin
from engine.lexicon.analysis import analyse
from engine.lexicon.carriers import carrier
from engine.lexicon.numbers import ways_to_say
from engine.lexicon.orthography import romanise
from engine.lexicon.search import look_up
from engine.lexicon.traditional import in_traditional


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("我不是中国人。你呢？", "Wǒ bú shì Zhōngguó rén. Nǐ ne?"),
        ("他说：“一起去吧！”", "Tā shuō: “Yìqǐ qù ba!”"),
        ("我买了一本书", "wǒ mǎile yì běn shū"),
        ("同学们都来了", "tóngxuémen dōu lái le"),
        ("我去过北京", "wǒ qùguo Běijīng"),
        ("三百六十五天", "sānbǎi liùshíwǔ tiān"),
        ("第二十一课", "dì-èrshíyī kè"),
        ("一月一号是星期一", "yīyuè yī hào shì xīngqīyī"),
        ("一年级", "yī niánjí"),
        ("一点五米", "yī diǎn wǔ mǐ"),
        ("三点一米", "sān diǎn yī mǐ"),
        ("下午一点", "xiàwǔ yī diǎn"),
        ("毛巾干了", "máojīn gān le"),
        ("衣服还没干", "yīfu hái méi gān"),
        ("我不干了", "wǒ bú gàn le"),
        ("洗得干干净净", "xǐ de gāngānjìngjìng"),
        ("高高兴兴地回家", "gāogāoxìngxìng de huí jiā"),
        ("他认真地学习", "tā rènzhēn de xuéxí"),
        ("为人所知", "wéi rén suǒzhī"),
        ("他为大家所熟悉", "tā wéi dàjiā suǒ shúxī"),
        ("请系好安全带", "qǐng jì hǎo ānquándài"),
    ],
)
def test_pinyin_is_written_as_textbooks_write_it(lexicon, text, written):
    assert romanise(analyse(lexicon, text)) == written


@pytest.mark.parametrize(
    ("simplified", "traditional"),
    [
        ("这种药被发给病人", "這種藥被發給病人"),
        ("他是一个中学生", "他是一個中學生"),
        ("喂，你好！", "喂，你好！"),
        ("我去喂猫", "我去餵貓"),
        ("我想吃一碗面", "我想吃一碗麵"),
        ("墙上有一面镜子", "牆上有一面鏡子"),
        ("我只有一只猫", "我只有一隻貓"),
        ("头发干了，你干什么", "頭髮乾了，你幹什麼"),
        ("家里离这儿三里", "家裡離這兒三里"),
        ("他戴着一块表", "他戴著一塊錶"),
        ("我复习了一周", "我複習了一週"),
        ("妳住在台灣", "妳住在台灣"),
    ],
)
def test_each_word_gets_the_traditional_form_of_its_sense(lexicon, simplified, traditional):
    assert in_traditional(lexicon, simplified) == traditional


def test_what_was_typed_in_traditional_characters_is_kept(lexicon):
    assert in_traditional(lexicon, "這碗面, 这里", typed="這碗面") == "這碗面, 這裡"


def test_every_syllable_survives_zhuyin():
    for base in pinyin.PARTS:
        for tone in range(1, 6):
            assert pinyin.numbered(zhuyin.written([f"{base}{tone}"])) == f"{base}{tone}"


@pytest.mark.parametrize(
    ("typed", "numbered"),
    [
        ("ㄋㄧˇㄏㄠˇ", "ni3 hao3"),
        ("ㄒㄧㄝˋ ㄒㄧㄝ˙", "xie4 xie5"),
        ("ㄇㄚ˙ㄇㄚ", "ma1 ma5"),
        ("ㄋㄩˇㄦˊ", "nv3 er2"),
        ("ㄓ", "zhi1"),
    ],
)
def test_zhuyin_is_read(typed, numbered):
    assert pinyin.numbered(typed) == numbered


def test_a_region_changes_the_reading_and_accepts_both(lexicon):
    word = lexicon.in_region("taiwan").get("垃圾")
    assert (word.marked, lexicon.get("垃圾").marked) == ("lèsè", "lājī")
    assert "la1 ji1" in word.variants
    assert romanise(analyse(lexicon.in_region("taiwan"), "两个星期")) == "liǎng gè xīngqí"


def test_no_lone_character_with_several_readings_is_played_bare(lexicon):
    for level in range(1, 7):
        for word in lexicon.level(level):
            if len(word.hanzi) == 1 and len(lexicon.readings(word.hanzi)) > 1:
                assert carrier(lexicon, word.hanzi, word.pinyin) != word.hanzi
    assert carrier(lexicon, "长", "zhang3") != carrier(lexicon, "长", "chang2")
    assert all(character in carrier(lexicon, character) for character in "好喝要吗")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("我8:00起床", "我八点起床"),
        ("2:30", "两点半"),
        ("7:15", "七点一刻"),
        ("¥20", "二十块"),
        ("50%", "百分之五十"),
        ("1.5米", "一点五米"),
    ],
)
def test_a_recognisers_digits_are_read_as_they_may_have_been_said(written, said):
    assert said in ways_to_say(written)


def test_a_word_is_one_with_or_without_its_erhua(lexicon):
    assert look_up(lexicon, "面条") == look_up(lexicon, "面条儿")
