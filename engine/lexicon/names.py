"""Surnames in running text, and the names that recur in it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon

# Some of the dictionary's other surnames are everyday words, such as 和 and 那.
COMMON_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭林何罗郑梁宋唐韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭陆范汪廖贾韦邹孟"
    "秦邱尹薛闫雷侯陶贺郝龚邵覃戴莫孔汤"
)
TITLES = frozenset(
    "老师 先生 小姐 太太 女士 经理 医生 大夫 教授 校长 师傅 阿姨 叔叔 律师 爷爷 奶奶 同学 主任 老板 博士 "
    "教练 局长 警官 院长 夫人 同志 护士 大哥 大姐 大爷 大妈 伯伯 部长 队长 处长 科长 秘书".split()
)
_PET_NAMES = frozenset("小老阿")
_IN_FOREIGN_NAMES = frozenset(
    "阿埃艾爱安奥巴贝比彼宾波伯布查达戴丹德迪蒂杜恩尔菲芬弗佛夫盖格哈汉赫吉基加杰卡凯科克肯库拉莱兰朗劳勒雷里丽莉利"
    "林琳卢鲁露伦罗洛马玛迈曼梅蒙米莫姆穆纳娜奈妮尼诺欧帕佩皮普奇琪乔萨塞赛桑瑟森莎斯丝苏索塔泰坦汤特提图托瓦威薇维韦"
    "温沃乌西希辛雅亚伊约泽扎兹祖佐齐珍博福"
)
_NEVER_IN_A_NAME = frozenset(
    "的了着过是在有和跟与也都就又还才很太不没说问看听想要会能去来到把被让给对从这那我你他她它们吗呢吧啊一个上下里"
    "得地笑叫走吃道家只却便已正将向为曰"
)
_INTRODUCES = ("叫", "名叫", "叫做", "叫作")
MOST_NAMES = 300
LONGEST_NAME = 5
USES_COMPARED = 20
FEWEST_USES = 3
# A name that is not plainly one must hold this share of the uses of one of its parts.
HOLDS_TOGETHER = 0.6

# Each run of characters, cut into words.
Cuts = Mapping[str, list[str]]


def is_a_surname(lexicon: Lexicon, word: str, before: str, after: str) -> bool:
    """After 姓, or before a title. There a preposition or an everyday verb is more likely to be itself."""
    if not (before == "姓" or after in TITLES) or word not in lexicon.surnames:
        return False
    if before == "姓" or word in COMMON_SURNAMES:
        return word not in _NEVER_IN_A_NAME
    usual = lexicon.get(word)
    is_read_as_a_name = usual is not None and usual.pinyin != lexicon.surnames[word] and usual.hsk != 1
    is_everyday = usual is not None and (usual.hsk or 9) <= 4 and usual.pos not in ("n", "name")
    return word not in _NEVER_IN_A_NAME and (is_read_as_a_name or not is_everyday)


def recurring(lexicon: Lexicon, cut: Cuts, runs: Counter[str], uses: Counter[str]) -> dict[str, str]:
    """The reading of each name that the dictionary lacks. What looks like one must come back, or be introduced."""
    found: Counter[str] = Counter()
    parts: dict[str, list[str]] = {}
    openers = _PET_NAMES | _IN_FOREIGN_NAMES | COMMON_SURNAMES | lexicon.surnames.keys() - _NEVER_IN_A_NAME
    for run, words in cut.items():
        for start, first in enumerate(words[:-1]):
            if first in openers or (len(first) == 2 and first[0] in lexicon.surnames and len(words[start + 1]) == 1):
                is_introduced = start > 0 and words[start - 1] in _INTRODUCES
                for name, is_plain in _candidates(lexicon, words, start, is_introduced):
                    found["".join(name)] += runs[run] + is_introduced
                    parts["".join(name)] = [] if is_plain else name
    likely = [
        name for name, count in found.most_common() if count > 1 and _holds_together(lexicon, parts[name], count, uses)
    ]
    names = set(likely[:MOST_NAMES])
    # Of 李明 and 李明今, the one that comes up far more often is the name.
    pairs = [(name[:end], name) for name in names for end in range(2, len(name)) if name[:end] in names]
    names -= {short if found[short] < 1.5 * found[long] else long for short, long in pairs}
    tails = {name[at:] for name in names for at in range(1, len(name)) if found[name[at:]] < 1.2 * found[name]}
    kept = sorted((name for name in names - tails if all(map(lexicon.get, name))), key=lambda one: (-len(one), one))
    return {name: reading_of(lexicon, name) for name in (_completed(lexicon, one, cut) for one in kept)}


def _holds_together(lexicon: Lexicon, parts: list[str], count: int, uses: Counter[str]) -> bool:
    """白衬衫 recurs too, but is made of words that a learner would meet."""
    telling = parts[1:] if parts and len(parts[0]) > 1 else parts
    own = [lexicon.get(part) for part in telling if count >= HOLDS_TOGETHER * uses[part]]
    has_an_everyday_word = any(len(part) > 1 and (word := lexicon.get(part)) and word.hsk for part in parts[1:])
    is_a_phrase = has_an_everyday_word and parts[0] not in COMMON_SURNAMES - set("黄周张马林胡汤戴")
    has_a_rare_part = any(word is None or (word.hsk or 9) > 6 for word in own)
    return not parts or (count >= FEWEST_USES and has_a_rare_part and not is_a_phrase)


def _candidates(
    lexicon: Lexicon, words: list[str], start: int, is_introduced: bool
) -> Iterator[tuple[list[str], bool]]:
    """The stretches from `start` that may be a name, and whether each plainly has the shape of one."""
    first = words[start]
    if len(first) == 2 and first not in lexicon.surnames:
        # A surname has run into the next character, as in 高兴华.
        if words[start + 1] not in _NEVER_IN_A_NAME:
            yield words[start : start + 2], False
        return
    if first in _IN_FOREIGN_NAMES and start and words[start - 1] in _IN_FOREIGN_NAMES:
        return
    for end in range(start + 2, min(len(words), start + LONGEST_NAME) + 1):
        name = words[start:end]
        rest = "".join(name[1:])
        if len(first + rest) > LONGEST_NAME or name[-1] in TITLES:
            return
        strangers = [character for character in first + rest if character not in _IN_FOREIGN_NAMES]
        is_given = len(rest) <= 2 and _NEVER_IN_A_NAME.isdisjoint(rest)
        is_lone = len(rest) == len(name) - 1
        is_pet_name = first in _PET_NAMES and len(rest) == 1 and (rest in COMMON_SURNAMES or first == "阿")
        if not strangers or is_pet_name or (is_given and is_lone and (first in COMMON_SURNAMES or is_introduced)):
            yield name, True
        elif is_given and (first in lexicon.surnames or first in _PET_NAMES):
            yield name, False
        elif len(strangers) > 1:
            return
        elif len(rest) > 1 and {first[0], rest[-1]} <= _IN_FOREIGN_NAMES and strangers[0] not in "和的跟与":
            yield name, False


def _completed(lexicon: Lexicon, name: str, cut: Cuts) -> str:
    """A lone character that follows the name every time, and is no word that a learner would meet, belongs to it."""
    following = {run.partition(name)[2][:1] for run in islice((run for run in cut if name in run), USES_COMPARED)}
    if len(following) != 1 or len(name) >= LONGEST_NAME:
        return name
    (character,) = following
    word = lexicon.get(character) if character else None
    if word is None or (word.hsk and character not in _IN_FOREIGN_NAMES):
        return name
    return _completed(lexicon, name + character, cut)


def reading_of(lexicon: Lexicon, name: str) -> str:
    """A surname has its own reading, and no syllable of a name is neutral."""
    is_foreign = len(name) > 1 and set(name) <= _IN_FOREIGN_NAMES
    surname = "" if is_foreign else next((one for one in (name[:2], name[0]) if one in lexicon.surnames), "")
    syllables = [lexicon.surnames[surname]] if surname else []
    for character in name[len(surname) :]:
        readings = [word.pinyin for word in lexicon.readings(character)]
        syllables.append(next((one for one in readings if pinyin.tone(one) != pinyin.NEUTRAL), readings[0]))
    return " ".join(syllables)
