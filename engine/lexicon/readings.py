"""Choose among a word's readings by its neighbours."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.lexicon.segmentation import COUNTERS
from engine.lexicon.words import NUMERALS, Word

EDGE = Word("", "", "", "", pos="")
_DEGREE = "很 太 真 更 最 好 多 挺 非常 特别 比较 有点 有点儿 这么 那么 不 够 越"
_MODALS = "要 想 会 能 可以 别 不要 去 来"
_AMBIGUOUS = (
    "中乐了划发吐啊处好子少差应当待扇炸看落调转都量便传朝曾称冲盛担分"
    "更供冠哄混夹间将结卷露难片切曲塞散省似缝吓相血咽扎涨挣钻"
)
_A_PERSON = re.compile("[人员生师者们工友板理爸妈哥姐弟妹儿孩家事活作]$|孩子|儿子")
_SUBJECT_LIKE = ("r", "d", "t", "c", "name", "aux", "f", "s", "")


class Place(NamedTuple):
    """The words around one, within its clause."""

    before2: Word
    before: Word
    after: Word
    after2: Word
    # The clause from the next word on.
    rest: str = ""

    def follows(self, words: str) -> bool:
        return self.before.hanzi in words.split()

    def precedes(self, words: str) -> bool:
        return self.after.hanzi in words.split()

    @property
    def counted(self) -> bool:
        return bool(self.before.hanzi) and (self.before.hanzi[-1] in COUNTERS or self.before.hanzi.isdigit())

    @property
    def after_verb(self) -> bool:
        return self.before.pos in ("v", "vo")


def _de(at: Place) -> str:
    after_predicate = at.before.pos in ("v", "vo", "a") and not at.follows("是 觉得 知道 可能 认为")
    if at.follows("不"):
        return "de5" if at.before2.pos == "v" and at.after is EDGE else "de2"
    if at.precedes("了 过 病 奖 分 第") and not (at.after_verb and at.precedes("了 过")):
        return "de2"
    if at.precedes("出 知") and not after_predicate and at.after2.pos != "v":
        return "de2"
    if after_predicate or at.follows("下") or at.precedes("很 非常 太 真 不 比 像 越来越 怎么样 这么 那么 特别 最 挺"):
        return "de5"
    return "dei3" if at.before.pos in _SUBJECT_LIKE or at.after.pos in ("v", "vo", "p", "d") else "de5"


def _di(at: Place) -> str:
    before = at.before.hanzi
    is_manner = at.before.pos in ("a", "d", "x") or len(before) > 1 or before == at.before2.hanzi != ""
    is_sure_manner = len(before) > 1 and (at.before.pos in ("a", "d", "x") or before[-1] == before[-2])
    is_one_by_one = at.before.pos == "q" and at.before2.hanzi == "一"
    leads_verb = at.after.pos in ("v", "vo", "p", "d", "a", "aux") or (is_sure_manner and at.after is not EDGE)
    if at.follows("这个 那个 在 的 块 片 亩 扫 种"):
        return "di4"
    return "de5" if (is_manner or is_one_by_one) and leads_verb else "di4"


def _chang(at: Place) -> str:
    grows = (
        at.precedes("得 高 胖 出 出来 着 满 成 在 大")
        or at.follows("没")
        or (at.precedes("长") and at.after2.hanzi == "了")
        or (at.precedes("了") and at.after2 is not EDGE)
    )
    return "zhang3" if (grows or at.follows(_MODALS)) and not at.follows(_DEGREE) else "chang2"


def _guo(at: Place) -> str:
    festival = at.precedes("生日 年 节 春节 马路 周末 河 桥 得 日子")
    experienced = at.before.pos in ("v", "vo", "a", "p") and not at.follows("想 要 喜欢 打算 是 准备")
    return "guo5" if experienced and not festival else "guo4"


def _hai(at: Place) -> str:
    returned = at.precedes("给 钱 书 了 回 回去 回来 清 完 贷款 房贷 的 吗") or at.after is EDGE
    if at.precedes("给") and at.before.pos in ("r", "name") and not at.follows("请 要 会 再"):
        return "hai2"
    return "huan2" if returned or (at.after.hanzi in ("你", "我", "他", "她") and at.before.pos != "c") else "hai2"


def _liao(at: Place) -> str:
    return "liao3" if at.follows("不 得") and at.before2.pos in ("v", "vo", "a") else "le5"


def _zhao(at: Place) -> str:
    reached = at.follows("睡 猜") or (at.follows("找 见") and (at.precedes("了") or at.before2.hanzi == "没"))
    return "zhao2" if reached or (at.follows("不 得") and at.before2.pos == "v") else "zhe5"


def _zhi(at: Place) -> str:
    counting = at.counted and at.after.pos not in ("v", "aux", "p")
    return "zhi1" if counting or (at.follows("有 是 养 了") and at.after.pos == "n") else "zhi3"


def _wei(at: Place) -> str:
    is_passive = re.search("所(?![以有在谓])", at.rest) and not at.precedes("所有")
    becomes = at.after_verb and at.before.pos != "aux" and at.after.pos != "r"
    is_copula = at.precedes("主 荣 例 准 止 期 首") or (at.after.pos == "m" and at.before.pos == "n")
    is_named = at.before2.hanzi in ("称", "选", "视", "封", "推选", "任命", "称呼") and at.before.pos in (
        "r",
        "n",
        "name",
    )
    return "wei2" if is_passive or becomes or is_copula or is_named else "wei4"


def _gan(at: Place) -> str:
    """What dries is a thing, and takes no object."""
    if at.precedes("吗 什么 啥 活 活儿 完 得 过"):
        return "gan4"
    has_a_degree = at.follows(_DEGREE) and not at.follows("不 好 多")
    if has_a_degree or at.follows("擦 晒 吹 喝 变 晾 烘 烤 哭 烧 流") or at.precedes("透 毛巾 衣服 布 辣椒"):
        return "gan1"
    subject = at.before2 if at.before.pos == "d" or at.follows("没 没有 快 还没") else at.before
    is_a_thing = bool(subject.hanzi) and subject.pos in ("n", "s") and not _A_PERSON.search(subject.hanzi)
    ends_there = at.after is EDGE or at.precedes("呢") or (at.precedes("了") and at.after2.pos in ("", "u"))
    is_waited_for = at.follows("没") and at.before2.hanzi == "还"
    return "gan1" if (is_a_thing or is_waited_for) and ends_there else "gan4"


_RULES: dict[str, Callable[[Place], str]] = {
    "得": _de,
    "地": _di,
    "长": _chang,
    "过": _guo,
    "还": _hai,
    "了": _liao,
    "着": _zhao,
    "只": _zhi,
    "为": _wei,
    "系": lambda at: "ji4" if re.match(".{0,2}[带绳扣]|[好上紧着]", at.rest) else "xi4",
    "行": lambda at: "hang2" if at.counted and at.before.hanzi[-1] in NUMERALS + "几每" else "xing2",
    "种": lambda at: "zhong3" if at.counted or at.follows("各 多 多少 某 有") or at.after is EDGE else "zhong4",
    "干": _gan,
    "空": lambda at: "kong4" if at.follows("有 没 没有 抽") or at.precedes("出 出来") else "kong1",
    "重": lambda at: "chong2" if at.after.pos == "v" and not at.follows(_DEGREE) else "zhong4",
    "数": lambda at: "shu3" if at.precedes("一 一下 到 了 不 数 钱") or at.follows(_MODALS + " 数 一") else "shu4",
    "倒": lambda at: (
        "dao3" if at.after_verb or (at.precedes("了 下 在") and at.after2.pos not in ("m", "q")) else "dao4"
    ),
    "背": lambda at: "bei1" if at.precedes("着 包 书包 起 他 她 我 你") else "bei4",
    "假": lambda at: "jia4" if at.counted or at.follows("请 放 休 天 个 了") else "jia3",
    "觉": lambda at: "jiao4" if at.after.pos != "v" else "jue2",
    "个": lambda at: "ge5" if at.follows("这 那 哪") else "ge4",
    "吗": lambda at: "ma2" if at.follows("干") else "ma5",
    "扇": lambda at: "shan4" if at.counted else "shan1",
    "卷": lambda at: "juan4" if at.follows("上 下") or at.before2.hanzi == "第" else "juan3",
    "教": lambda at: "jiao1",
    "弹": lambda at: "tan2",
    "教会": lambda at: "jiao1 hui4" if at.precedes("了") or at.after.pos == "r" else "jiao4 hui4",
}


def has_a_rule(word: Word) -> bool:
    return word.hanzi in _RULES


def reading_at(word: Word, place: Place) -> str:
    if rule := _RULES.get(word.hanzi):
        return rule(place)
    if word.pos == "v" and len(word.hanzi) == 1 and word.hanzi == place.before.hanzi and word.hanzi not in "是有":
        return word.pinyin[:-1] + "5"
    return word.pinyin


def is_ambiguous(text: str) -> bool:
    """Whether it is a lone character that learners meet in more than one reading."""
    return len(text) == 1 and (text in _AMBIGUOUS or text in _RULES.keys() - {"个", "吗"})
