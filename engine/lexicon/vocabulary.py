"""The words and names of a whole text. It cuts as `analyse` does, but takes a book in a second or two."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from engine.lexicon import pinyin
from engine.lexicon.analysis import headword_of
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.segmentation import segment
from engine.lexicon.words import HAN_RUN

_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭林何罗郑梁宋唐韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭陆范汪廖贾韦邹孟"
    "秦邱尹薛闫雷侯陶贺郝龚邵覃戴莫孔汤"
)
_PET_NAMES = frozenset("小老阿")
_IN_FOREIGN_NAMES = frozenset(
    "阿埃艾爱安奥巴贝比彼宾波伯布查达戴丹德迪蒂杜恩尔菲芬弗佛夫盖格哈汉赫吉基加杰卡凯科克肯库拉莱兰朗劳勒雷里丽莉利"
    "林琳卢鲁露伦罗洛马玛迈曼梅蒙米莫姆穆纳娜奈妮尼诺欧帕佩皮普奇琪乔萨塞赛桑瑟森莎斯丝苏索塔泰坦汤特提图托瓦威薇维韦"
    "温沃乌西希辛雅亚伊约泽扎兹祖佐齐珍博福"
)
_NEVER_IN_A_NAME = frozenset(
    "的了着过是在有和跟与也都就又还才很太不没说问看听想要会能去来到把被让给对从这那我你他她它们吗呢吧啊一个上下里"
    "得地笑叫走吃道家只却便已正将向为"
)
_INTRODUCES = ("叫", "名叫", "叫做", "叫作")
MOST_NAMES = 300
LONGEST_NAME = 5
USES_COMPARED = 20


def vocabulary(lexicon: Lexicon, text: str) -> tuple[Counter[str], dict[str, str]]:
    """How often each headword comes up, and the reading of each name that the dictionary lacks."""
    runs = Counter(HAN_RUN.findall(to_simplified(lexicon, text)))
    costs = lexicon.all_costs() if len(text) > 5000 else None
    cut = {run: segment(lexicon, run, costs=costs) for run in runs}
    names = _names(lexicon, cut, runs)
    if names:
        naming = re.compile("|".join(names))
        cut |= {run: segment(lexicon, run, found, costs) for run in runs if (found := naming.findall(run))}
    counts: Counter[str] = Counter()
    for run, words in cut.items():
        for place, word in enumerate(words):
            if word not in names and not (place and word == "儿"):
                is_doubled = len(word) == 4 and not lexicon.get(word)
                counts[word[1:3] if is_doubled else headword_of(word)] += runs[run]
    for name in lexicon.names_among(counts):
        del counts[name]
    return counts, names


def _names(lexicon: Lexicon, cut: dict[str, list[str]], runs: Counter[str]) -> dict[str, str]:
    """What looks like a name is one if it comes back, or is introduced as one."""
    found: Counter[str] = Counter()
    for run, words in cut.items():
        for name, is_introduced in _candidates(words):
            found[name] += runs[run] + is_introduced
    names = {name for name, count in found.most_common(MOST_NAMES) if count > 1}
    # Of 李明 and 李明今, the one that comes up far more often is the name.
    stems = {name[:-1] for name in names if found[name[:-1]] < 1.5 * found[name]}
    longer = {name for name in names if len(name) > 2 and found[name[:-1]] >= 1.5 * found[name]}
    kept = sorted(
        (name for name in names - stems - longer if all(map(lexicon.get, name))), key=lambda one: (-len(one), one)
    )
    whole = dict.fromkeys(_completed(lexicon, name, cut) for name in kept)
    return {name: " ".join(_reading(lexicon, character) for character in name) for name in whole}


def _completed(lexicon: Lexicon, name: str, cut: dict[str, list[str]]) -> str:
    """A lone character that follows the name every time, and is no word that a learner would meet, belongs to it."""
    following = {run.partition(name)[2][:1] for run in islice((run for run in cut if name in run), USES_COMPARED)}
    if len(following) != 1 or len(name) >= LONGEST_NAME:
        return name
    (character,) = following
    word = lexicon.get(character) if character else None
    if word is None or (word.hsk and character not in _IN_FOREIGN_NAMES):
        return name
    return _completed(lexicon, name + character, cut)


def _reading(lexicon: Lexicon, character: str) -> str:
    """No syllable of a name is neutral."""
    readings = [word.pinyin for word in lexicon.readings(character)]
    return next((one for one in readings if pinyin.tone(one) != pinyin.NEUTRAL), readings[0])


def _candidates(words: list[str]) -> Iterator[tuple[str, bool]]:
    """Stretches of lone characters, which no dictionary word explains."""
    for start, first in enumerate(words[:-1]):
        if first not in _SURNAMES and first not in _PET_NAMES and first not in _IN_FOREIGN_NAMES:
            continue
        if start and words[start - 1] in _IN_FOREIGN_NAMES and first in _IN_FOREIGN_NAMES:
            continue
        name = first
        for following in words[start + 1 : start + 5]:
            is_foreign = set(name + following) <= _IN_FOREIGN_NAMES
            is_chinese = (
                first in _SURNAMES and len(name + following) <= 3 and set(following).isdisjoint(_NEVER_IN_A_NAME)
            )
            is_pet_name = first in _PET_NAMES and len(name) == 1 and (following in _SURNAMES or first == "阿")
            is_introduced = start > 0 and words[start - 1] in _INTRODUCES
            if not (
                is_foreign
                or (len(following) == 1 and (is_chinese or is_pet_name or (is_introduced and len(name) == 1)))
            ):
                break
            name += following
            yield name, is_introduced
