"""Finds the sentences that say when to use a tool, what it will not do, and how it fails.

A cue alone earns nothing: the words that it governs must say something of their own. In English
those follow the cue, and in Korean they come before it, except after a label such as "용도:".
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from toolstudio.analysis.text.words import added_terms

# A Korean clause reaches back to the end of the one before, or to a fresh "this tool".
_KOREAN_CLAUSE_START = re.compile(
    r".*(?:[.;]|니다\s|세요\s|(?:^|\s)(?=(?:이|해당|본) (?:도구|작업)))"
)
_LONGEST_CLAUSE = 200


@dataclass(frozen=True)
class Cue:
    # Lower-case text is searched, which is much quicker than ignoring case.
    leading: re.Pattern[str]
    trailing: re.Pattern[str]
    # How many stems of its own the governed clause needs.
    substance: int
    # Whether the whole sentence counts, as in "If the hive is unknown, it fails".
    whole_sentence: bool = False

    def occurs_in(self, sentence: str) -> bool:
        return self._clause(sentence) is not None

    def evidence(self, sentences: Iterable[str], known: frozenset[str] = frozenset()) -> str:
        """The first sentence that holds the cue and backs it with substance."""
        for sentence in sentences:
            clause = self._clause(sentence)
            if clause is not None and len(added_terms(clause, known)) >= self.substance:
                return sentence
        return ""

    def _clause(self, sentence: str) -> str | None:
        if not sentence.isascii() and (match := self.trailing.search(sentence)):
            before = sentence[: match.start()][-_LONGEST_CLAUSE:]
            after = sentence[match.end() :].partition(" ")[2] if self.whole_sentence else ""
            return f"{_KOREAN_CLAUSE_START.sub('', before, count=1)} {after}"
        lower = sentence.lower()
        if match := self.leading.search(lower):
            return f"{lower[: match.start()] if self.whole_sentence else ''} {lower[match.end() :]}"
        return None


def _cue(leading: str, trailing: str, substance: int, whole_sentence: bool = False) -> Cue:
    return Cue(re.compile(rf"\b(?:{leading})"), re.compile(trailing), substance, whole_sentence)


_KOREAN_USE = r"(?:(?:사용|호출|이용|활용|선택|유용|적합)(?![가-힣]{0,2}지|자)|[쓰씁쓴써](?!지))"
WHEN = _cue(
    r"(?<!not )(?<!n't )(?<!never )(?:use[ds]?|call(?:ed)?|invoke|run|choose|prefer)"
    r"(?: (?:this|it|the))?(?: (?:tool|function|endpoint|command|method))?"
    r"(?: (?:only|first|proactively|as the \w+ step|(?:instead of|over) [^.]{1,50}?))?"
    r" (?:when|whenever|if|for|to|after|before|once|whether)\b"
    r"|(?:useful|helpful|ideal|best|intended|suitable|good|great|perfect) (?:for|when|if|to)\b"
    r"|(?:when|whenever|if) (?:the |a |an )?(?:user|someone|customer|you need|you want|asked)"
    r"|for questions|when to use|use cases?:"
    r"|(?:용도|언제|(?:사용|호출) ?(?:시점|시기|상황|조건))\s*:",
    rf"(?:때|경우|시|[뒤후전])(?:에만|에는|에|만|는)?,? (?:[^\s._]+ ){{0,3}}?{_KOREAN_USE}"
    rf"|(?:[으하려다라되르보우]면|는 데|위해|용도로|[문청]에),? (?:[^\s._]+ ){{0,2}}?{_KOREAN_USE}"
    r"|용도(?:입니다|이다|예요|임)|(?:질문|문의|요청)(?:에 답|을 처리|를 처리)",
    substance=2,
)
BOUNDARY = _cue(
    r"(?:does|do|will|can|must|should|is) ?not\b|(?:does|do|wo|ca)n['’]t\b|never\b"
    r"|not (?:for|inc)|no (?:support|changes?)\b|exclud|instead\b|rather than|limited to"
    r"|only (?:works|covers|supports|returns|searches|lists|available)"
    r"|without (?:modify|chang|sav|writ|creat|send|runn|execut)"
    r"|(?:제외|제한|한계|불가|미지원)(?: ?사항)?\s*:",
    r"지(?:는|도)? ?(?:않(?!으면|[은을았]|는 )|마[세십라]|말|못[합한함하해])"
    r"|수(?:는)? 없[습다음어으]|(?<=\s)대신|(?:제외|불가|미지원)(?!\s*:)|못 ?[합한함해]"
    r"|안 [됩된돼합한함해]|만 (?:지원|다룹|다룬|가능)|아[닙니][니다에]",
    substance=1,
)
# "For refunds, use refund_order" draws a boundary without a negative.
REDIRECT = _cue(
    r"instead\b|only\.?$|(?<=, )(?:use|call|prefer) (?:the )?\W?\w+_\w",
    r"대신|전용"
    r"|(?<=[은는] )[a-z]+_[a-z_]+(?:에서|[을를로]) (?:합|한다|하세|처리|[쓰씁쓴]|사용|이용)",
    substance=1,
    whole_sentence=True,
)
RETURNS = _cue(
    r"returns?\b|returning|responds with|outputs\b|yields"
    r"|(?:response|result|output) (?:is|has|includes|contains)",
    r"반환|돌려[줍준주줌줘]|리턴|응답(?:합|한|에는)|출력(?:합|한)|(?:알려|보여) ?[줍준줘]",
    substance=2,
)
FAILURE = _cue(
    r"(?:returns?|raises?|throws?|gives?|reports?|with|or|is|else) (?:an? |the )?(?:[\w`'-]+ )?"
    r"(?:error|exception)\b|(?<!/)fails?\b(?!-)|errors (?:if|when|out)|\w{0,30}errors?:|raises:"
    r"|on (?:failure|error)|(?:is|are) (?:refused|rejected|denied)|rejects\b|refuses\b",
    r"(?:오류|에러|예외)(?:[를가로입이]|\s*[:(]| (?:반환|발생|메시지))|실패[합한함하시해 ]"
    r"|오류 ?시|거부[됩된합한함되하]|거절[됩된되]",
    substance=1,
    whole_sentence=True,
)
NO_RESULTS = _cue(
    r"(?:is|are|be|returns|back) empty(?:[.,;:]|$| if| when)|empty (?:list|array|result)"
    r"|no (?:\w+ ){0,2}(?:match|results?\b|found)|no(?:ne|thing) (?:match|is found|are found|fits)",
    r"빈 (?:목록|배열|리스트|결과)|(?<!\d)0건|(?:결과|항목)[가이] 없",
    substance=0,
)
NEXT_STEP = _cue(
    r"retry|retrying|try again|(?:call|ask|check|correct|use|choose|pick|tell|widen|narrow|wait"
    r"|offer|look|search|contact|fix|suggest|say)\b",
    r"세요|십시오|재시도|재요청|재호출|다시 |바[람랍]|이때는|그때는|→"
    r"|(?:호출|확인|안내|요청|선택|수정)(?:한다|할 것|해야|하라)|묻는다|고른다",
    substance=1,
    whole_sentence=True,
)
CONDITION = re.compile(r"^(?:[Ii]f|[Ww]hen) |(?:[없않있]으|하|아니|이)면[ ,]")

# Nearly every real cause of failure is something missing, refused, used up or out of order.
CAUSE = re.compile(
    r"(?i:\b(?:no|not|too|already|without|outside|out of|past|future|during|while|un[a-z]{4,}"
    r"|in(?:valid|correct|sufficient|active|complete)|miss|lack|blank|empty|wrong|bad|malform"
    r"|ambig|duplicat|conflict|exceed|over|above|below|full|closed|down|off|busy|lock|expire"
    r"|stale|chang|den[iy]|forbid|declin|reject|block|limit|quota|time[sd]? ?out|taken|sold|in use"
    r"|delet|cancel|mismatch|cannot|permission)|n't)"
    r"|없|않|아니|아닌|못|너무|이미|잘못|틀리|틀린|미등록|초과|넘|부족|중복|겹|만료|권한|거[절부]|차단|점검"
    r"|장애|멈|중단|꺼|닫|휴무|마감|품절|매진|만석|공백|누락|빠[지진졌]|바뀌|과거|미래|동안|중에|불일치|다르"
)
CALL_FIRST = re.compile(
    r"\b(?:first|before|after|from|returned by|via)\b|먼저|뒤에|후에|[받얻준]은?"
)
EXAMPLE = re.compile(
    r"(?i:\b(?:e\.g\.?|eg\.|i\.e\.|for example|for instance|examples?\b|such as|like ['\"`]|ex:))"
    r"|(?<![가-힣])예(?:시|제)?\s*[:：)]|예를 들|예컨대|例"
)
FORMAT = re.compile(
    r"YYYY|yyyy|HH:?[mM]{2}|ISO[ -]?\d|RFC ?\d|\b\w{1,5}[- ](?:digit|letter)\b"
    r"|\d+ ?자리|[Ff]ormat(?:ted as|:)|\bin (?:the )?(?:\S+ )?form(?:at)?\b|형식|\w+/\w+ format"
)
CONSENT = re.compile(
    r"(?i:\b(?:confirm|consent|approv|explicit(?:ly)? (?:ask|request|agree)|ask(?:ing)? the user"
    r"|user(?:'s)? (?:permission|agree|has agreed)))"
    r"|동의|승인|확인(?:을 받|받|한 [뒤후]| 후)|허락|명시적"
)
REPEATABLE = re.compile(
    r"(?i:idempoten|upsert|safe to (?:retry|repeat)|already exists|no-op)"
    r"|멱등|중복|이미 있|다시 호출해도"
)
GUARD = re.compile(
    r"(?i:dry[- _]run|allow[- ]?list|audit log|capped|spending limit|recycle bin|soft[- ]delet)"
    r"|감사 로그|허용 목록|한도|상한|미리 ?보기|휴지통"
)
FIXED_LIMIT = re.compile(
    r"(?i:\b(?:up to|at most|top|first|last|latest|max(?:imum)?(?: of)?|limited to)) \d"
    r"|(?:최대|상위|최근) ?\d|\d+ ?[건개](?:까지|만)"
)
SOURCE = re.compile(
    r"(?i:\b(?:from|returned by|obtained|found (?:in|on|with)|shown (?:in|on)|(?:print|paint)ed on"
    r"|given by|provided by|listed (?:in|by)|user (?:gives|provides)|of your choice)\b)"
    r"|[받얻]은|돌려준|반환한|적힌|표시된|알려 ?준|발급|获取|取得"
)
