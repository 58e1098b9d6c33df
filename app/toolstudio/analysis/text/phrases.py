"""The phrases by which English and Korean show what kind of thing a sentence says.

A phrase earns nothing. It tells a boundary from a failure, and `substance` decides whether the
sentence is about the tool. All patterns are searched in lower-case text, which is much quicker
than ignoring case.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.text.words import has_any


@dataclass(frozen=True)
class Phrase:
    """One meaning in both languages, so that English text is never searched for Korean.

    The patterns are compiled when first needed, because all of them would slow every command.
    """

    english: str
    korean: str
    # If there are any, every English match holds one. They are far quicker to look for.
    cues: tuple[str, ...] = ()

    def search(self, lower: str) -> re.Match[str] | None:
        is_cued = not self.cues or has_any(lower, self.cues)
        found = self._english.search(" " + lower) if is_cued else None
        return found if found or lower.isascii() else self._korean.search(lower)

    @cached_property
    def _english(self) -> re.Pattern[str]:
        # A search can skip ahead to the character before a word, but not to `\b`. So the text is
        # given a space in front, and `^` comes to mean the place after it.
        phrase = re.sub(r"(?<!\[)\^", "(?<=^ )", self.english)
        return re.compile(rf"\W(?=[a-z])(?:{phrase})")

    @cached_property
    def _korean(self) -> re.Pattern[str]:
        return re.compile(self.korean)


_THIS = r"(?:this|it)(?: (?:tool|function|endpoint|command|method|one))?"
_PERSON = r"(?:users?|someone|somebody|people|customers?|they|you|one)"
_PLAIN_VERB = r"(?:get|retrieve|fetch|list|search|create|add|update|delete|remove|read|execute)\b"
_KOREAN_USE = (
    r"(?:(?:사용|호출|이용|활용|선택|실행|유용|적합|권장|추천|제격|알맞|도움)(?![가-힣]{0,2}지 |자)"
    r"|[쓰씁쓴써쓸](?!지)|부[르릅른]|좋[습다아])"
)
WHEN = Phrase(
    # An instruction to use the tool, with its occasion: "Call this after a payment fails."
    r"(?<!not )(?<!n't )(?<!never )(?:"
    r"(?:use|call|invoke|run|choose|pick|prefer|try|consult|(?:reach|go|opt) for"
    rf"|turn to) {_THIS}\b"
    r"[^.]{0,120}?\b(?:when(?:ever)?|if|after|before|once|while|during|first|instead of|over"
    r"|any ?time|as soon as|in case)\b"
    r"|(?:^use|^call|^run|^invoke|be (?:used|called|run|invoked|executed)|triggers?)"
    r"(?: only| always| first)? (?:when(?:ever)?|if|after|before|once|for|first|at the)\b"
    rf"|(?:(?:use|call|run) {_THIS}|^use|^used"
    r"|(?:it|this|tool|^can|^should) (?:can |should |is )?(?:be )?used)(?: only)? "
    rf"(?:for\b|as\b|to\b(?! {_PLAIN_VERB})))"
    # Praise for an occasion: "Ideal for late parcels."
    r"|(?:usefull?|helpful|handy|(?<!works )best|ideal|intended|meant|suit(?:able|ed)|good|great"
    r"|perfect|essential|(?<!not )recommended|effective|valuable|go-to|right (?:tool|choice|call))"
    r"(?: used| tool| choice)? (?:for|when(?:ever)?|if|to|in|after|before|once)\b|comes in handy"
    r"|(?:this|it|tool) helps\b|^helps (?:you|to)\b|designed (?:for|to help|to assist)"
    r"|(?:always|must|should) (?:be (?:called|used)|(?:call|use) this)"
    # A purpose with cases of it: "… to compare values, such as sales by region."
    r"|(?:to|for) \w+ [^.]{10,200}, (?:such as|like|for example)\b"
    # The occasion itself: "If a user mentions a parcel, …"
    rf"|(?:when(?:ever)?|if|once|any ?time|should) (?:the |an? )?(?:{_PERSON} (?:\w+ )?"
    r"(?:ask|want|need|mention|request|say|wonder|wish|would like|look|inquire)|asked)"
    r"|(?:for|answers?|answering) (?:\w+ )?(?:questions|requests|queries)"
    r"(?: like| such| about| of|:)"
    rf"|^(?:when(?:ever)?|if|before|after|once|to|for)\b.*\b(?:use|call|run|invoke) {_THIS}(?!\w)"
    r"(?! (?:parameter|field|value))|start (?:here|with this)"
    r"|this is (?:the|your) (?:\w+ )?(?:tool|one)"
    r" (?:to|for|when)|first step",
    r"(?:때|경우|[ 가-힣]시|[뒤후전]|상황|다음|참)(?:에만|에는|에서|에|만|는|라면)?,? "
    rf"(?:[^\s._]+ ){{0,3}}?{_KOREAN_USE}"
    r"|(?:[으하려다라되르보우이]면|는 ?데|위해|용도로|용으로|[문청의인석]에(?:는|게)?),? "
    rf"(?:[^\s._]+ ){{0,2}}?{_KOREAN_USE}"
    r"|용도(?:입니다|이다|예요|임|\.|$)"
    r"|(?:질문|문의|요청|물음)(?:에 답|에 대응|[을를] 처리|용|이 오면|을 위한)"
    r"|(?:때|[다으]면|려면|경우),? (?:바로 )?이 도구|(?:물을|찾을|싶을|원할|궁금할|궁금해할) 때"
    r"|로 (?:\S+ )?(?:사용|활용)하세요|(?:이걸|이 도구를) (?:\S+ )?(?:부르|호출|사용)"
    r"| 등[을에 ].{0,40}(?:전용|용도)"
    r"|위한 (?:도구|기능)",
)
BOUNDARY = Phrase(
    # What the tool does not do.
    r"(?:does|will|can|is|are) ?not\b"
    r"(?! (?:be )?(?:provided|specified|given|set|found|required|exist"
    r"|empty|undone|have to|need))|(?:does|wo|ca|is|are)n['’]t\b(?! (?:find|exist|be undone))"
    r"|(?:do not|don['’]t|never|must not|should not) (?:use|call|be used) "
    r"(?:this|it|for|to|when|if|on|in)\b"
    r"|(?:it|this|tool|but|and|is|are) never\b|^never \w+s\b|(?:, |but |^|\()not (?!all\b)\w"
    r"|not (?:for|inc|supp|impl|recomm|avail|cover|suit|inten|meant|part)|neither\b|unable to"
    r"|no (?:support|changes?|effect|access)\b|nothing (?:is|gets) \w+ed|unsupported"
    r"|exclud(?:es|ed|ing)\b"
    r"|except\b|rather than"
    r"|without (?:actually )?(?:modif|chang|sav|writ|creat|send|runn|execut|delet|affect)"
    # What it leaves alone, or to others.
    r"|out(?:side| of) (?:of )?(?:its|the|this)? ?(?:tool's )?(?:scope|reach|remit)"
    r"|beyond (?:its|this)"
    r"|(?:stays?|remains?|left|are|is) "
    r"(?:un(?:touched|changed|affected)|intact|alone|out\b|as (?:it|they))"
    r"|leaves? [^.]{1,40} (?:alone|out|un\w+ed|intact|to)\b|elsewhere|off[- ]limits"
    r"|belongs? (?:to|with) (?:the|an)\b"
    r"|(?:another|a different|a separate) (?:tool|matter|job|step)"
    r"|(?:handled|done) (?:by|separately)"
    # How far it reaches.
    r"|(?:including|returning|showing) only|must be (?:within|inside|under)|(?:limit|maximum) of \d"
    r"|(?:maximum|max\.?|at most|up to|no more than) \d"
    r"|(?:limited|restricted|confined) to|only\W{0,2}$|only[,;]| only (?:and|but)\b"
    r"|only (?:works?|covers?|supports?|returns|search|lists|shows|reads|applies|available|takes"
    r"|handles"
    r"|includes|accepts|for|\w+ (?:\w+ ){0,3}(?:is|are|can))"
    r"|(?:can|is|are|works|covers|supports|returns"
    r"|included|available) only"
    r"|requires? (?:an? )?(?:\w+ ){0,2}(?:restart|permission|plan|subscription|access)",
    r"지(?:는|도)? ?(?:않(?!으면|[은을았게]|도록|는 )|마[세십라]|말 것|못[합한함하해])"
    r"|수(?:는|가)? 없[습다음어으고]|(?<=\s)대신|제외|불가|미지원|미포함|못 ?[합한함해]|전용|한정"
    r"|국한"
    r"|안 ?[됩된돼됨합한함해]|만 (?:지원|다[룹룬루뤄]|가능|대상|해당|조회|검색|처리|제공"
    r"|[합한함해])|아[닙니님][니다에라며.]"
    r"|(?:최대|많아야) ?\d|\d ?\S? 초과|별개|(?:범위|소관|대상|영역) ?[밖외]|소관|몫|담당[입이.]"
    r"|그대로 (?:[둡둔두남]|유지)|빠[집진져]"
    r"|별도(?:의|로)? ?(?:도구|처리)",
)
# "For refunds, use refund_order" draws a boundary without a negative.
REDIRECT = Phrase(
    r"instead\b|(?:for|to|if)\b.*\b(?:use|call|prefer|see|try) (?:the )?\W?[a-z]+[_-][a-z_-]+\b"
    r"(?![=:]| ?param)"
    r"|use (?:the )?\W?[a-z]+_[a-z_]+\W? (?:tool )?for\b|for\b.*, use the [\w ]+ tools?\b",
    r"(?:[은는면]|땐) `?[a-z]+_[a-z_]+`?(?:에서|[을를로이가]|으로| 도구를) ?"
    r"(?:합|한다|하세|처리|[쓰씁쓴]|사용|이용|맡|담당)",
    cues=("instead", "use ", "call ", "prefer ", "see ", "try "),
)
RETURNS = Phrase(
    r"returns?\b|returning|responds with|replies with|answers with|outputs\b|yields"
    r"|you (?:will )?(?:get|receive)"
    r"|(?:gives?|hands?|sends?|comes?|reports?) back|back come"
    r"|(?:response|result|output|reply|answer|entry|row)s? (?:is|are|has|have|includes?|contains?"
    r"|carr(?:y|ies)|holds?|lists?|gives?|shows?|names?|states?|tells?|consists?)\b",
    r"반환|돌려[줍준주줌줘받]|돌아[옵온와]|리턴|(?:응답|결과)(?:합|한|에는|에 |[으]?로 |[은는] )"
    r"|출력(?:합|한)"
    r"|받[습게]|담[깁긴겨]|나[옵온와]",
)
FAILURE = Phrase(
    # "Returns a table or an error message" is true of any tool, so it tells of no failure.
    r"(?:returns?|raises?|throws?|gives?|reports?|get|receive|with|is|else) (?:an? |the )?"
    r"(?:(?!or )[\w`'-]+ ){0,3}(?:error|exception)\b(?! handling| messages?\W*$)"
    r"|(?<!/)fails?\b(?!-)|errors (?:if|when|out|due)|error (?:message|string) (?:if|when|for)"
    r"|error (?:if|when|means|occurs)|on (?:failure|error)"
    r"|(?:is|are|be|gets?) (?:refused|rejected|denied"
    r"|turned (?:down|away))|rejects\b|refuses\b",
    r"(?:오류|에러|예외)(?:[를가로입이는]|\s*[:(]| (?:반환|발생|메시지\w))|실패[합한함하시해 ]"
    r"|오류 ?시|거부[됩된합한함되하]|거절[됩된되]|반려[됩된되]",
    cues=("error", "exception", "fail", "refuse", "reject", "denied", "turned"),
)
# These admit that a call can fail, and say neither when nor why.
BARE_FAILURE = Phrase(
    r"or (?:an? )?error|error (?:handling|messages?)\b",
    r"(?:또는|이나) (?:오류|에러)|(?:오류|에러) (?:처리|메시지)",
    cues=("error",),
)
# A code that the sentence explains, as in "NOT_FOUND means …". This one is searched as written.
ERROR_CODE = re.compile(
    r"\b(?:[A-Z]{2,}(?:_[A-Z]{2,})+|[45]\d\d|[A-Z]\w+Error)\b`?"
    r"(?::|[은는이가] | (?:means|signals|indicates|says|tells|shows|comes|is (?:returned|raised)"
    r"|if|when)\b)"
    r"|\b(?:yields|gives|get|raises|brings|produces|answers|expect) `?[A-Z]{2,}(?:_[A-Z]{2,})+"
)
# Any other word in capitals is an error's code if its words give a cause, as in `SEAT_TAKEN`.
CAPITALS = re.compile(r"\b[A-Z]{2,}(?:_[A-Z]{2,})+(?![A-Za-z_])")
NO_RESULTS = Phrase(
    r"(?:is|are|be|returns|back) empty(?:[.,;:]|$| if| when)|empty (?:list|array|result)"
    r"|no (?:\w+ ){0,2}(?:match|results?\b|found|hits)"
    r"|no(?:ne|thing) (?:match|is found|are found|fits|was)",
    r"빈 (?:목록|배열|리스트|결과)|(?<!\d)0건|(?:결과|항목)[가이] 없|목록[이은] 비",
    cues=("empty", "no ", "none ", "nothing "),
)
NEXT_STEP = Phrase(
    r"retry|retrying|try\b|again\b|attempt"
    r"|(?:call|ask|check|correct|use|choose|pick|tell|widen|narrow"
    r"|wait|offer|look|search|contact|fix|suggest|say|inform|let|have the|send|give|make sure"
    r"|ensure)\b",
    r"세요|십시오|재시도|재요청|재호출|다시 |바[람랍]|이때는|그때는|→|[가-힣] 것\.?$"
    r"|(?:호출|확인|안내|요청|선택|수정)(?:한다|합니다|해야|하라)|묻는다|고른다|알린다",
)
REQUIREMENT = Phrase(
    r"must (?:be|exist|have|not)|requires?\b|at most\b",
    r"[어아해여]야 (?:합|한|함)|필요합",
    cues=("must", "require", "at most"),
)
CONDITION = Phrase(r"^(?:if|when|unless) ", r"(?:[없않있]으|하|아니|이|되)면[ ,]")
# Nearly every real cause of failure is something missing, refused, used up or out of order.
CAUSE = Phrase(
    r"(?:if|when|due to|because|means|signals|no|not|too|already|without|outside|out of|past"
    r"|during|while)\b"
    r"|un[a-z]{4,}|in(?:valid|correct|sufficient|active|complete)|miss|lack|blank|wrong|malform"
    r"|\w+ed$|taken|busy|full|down|error|duplicat|conflict|exceed|expire|limit|quota"
    r"|time[sd]? ?out|permission",
    r"면[ ,]|없|않|아니|아닌|못|너무|이미|잘못|틀[리린]|초과|부족|모자[라란]|중복|만료|권한|동안"
    r"|중에|경우|때|뜻",
)

# What a label such as "Returns:" or "## Limitations" says of the text under it.
WHEN_LABEL = Phrase(
    r"when to (?:use|call)|use ?cases?|(?:use|call)(?: this| it)?(?: tool)? (?:when|if|for|to)$"
    r"|(?:best|good|ideal|useful|perfect) (?:for|when)|^when$|situations?$|scenarios?$|triggers?$",
    r"용도|언제|시점|시기|상황|이럴 때|쓰임|(?:사용|호출|활용) ?(?:조건|사례)|[쓸할는] (?:때|경우)",
)
BOUNDARY_LABEL = Phrase(
    r"limitations?|limits$|restrictions?|constraints|caveats?"
    r"|not (?:for|to|covered|included|supported)"
    r"|out of scope|exclu|(?:do not|don't) use|does not",
    r"제외|제한|한계|불가|미지원|밖|않는|안 [되하]|못 ?하|아닌",
)
RETURNS_LABEL = Phrase(
    r"returns?\b|outputs?\b|response|results?$|yields|you get|reply",
    r"반환|응답|결과|출력|리턴|받는|돌려",
)
FAILURE_LABEL = Phrase(r"errors?\b|raises|throws|failures?|exceptions", r"오류|에러|실패|예외")
ARGUMENTS_LABEL = Phrase(
    r"^(?:\w+ )?(?:args|arguments|param(?:eter)?s|inputs?|options|takes)$",
    r"인자|인수|매개변수|파라미터|입력",
)

CALL_FIRST = Phrase(r"(?:first|before|after|from|returned by|via)\b", r"먼저|뒤에|후에|[받얻준]은?")
EXAMPLE = Phrase(
    r"e\.g\.?|eg\b|i\.e\.|for example|for instance|examples?\b|such as|like ['\"`]|ex:",
    r"(?<![가-힣])예(?:시|제)?\s*[:：)]|예를 들|예컨대|例",
)
FORMAT = Phrase(
    r"yyyy|hh:?mm|iso[ -]?\d|iso\b|rfc ?\d|unix|epoch|\w{1,5}[- ](?:digit|letter)\b|format",
    r"\d+ ?자리|형식|yyyy",
)
CONSENT = Phrase(
    r"confirm|consent|approv|go-ahead|sign-off|green light|explicit(?:ly)? (?:ask|request|agree)"
    r"|(?:ask(?:ing)?|check with) the user"
    r"|user(?:['’]s)? (?:permission|ok|agree|has agreed|says? yes)",
    r"동의|승인|확인(?:을 받|받|한 [뒤후]| 후|부터)|허락|명시적|먼저 (?:물어|묻|확인)|확답",
)
PERMANENT = Phrase(
    r"permanent|irreversibl|for good|forever|(?:cannot|can't) be (?:undone|recovered|restored)"
    r"|no way back",
    r"영구|되돌릴 수 없|복구(?:할 수 없| ?불가)",
)
REPEATABLE = Phrase(
    r"idempoten|upsert|safe to (?:retry|repeat)|already exists|no-op"
    r"|or (?:update|replace|overwrite)",
    r"멱등|중복|이미 있|다시 호출해도",
)
GUARD = Phrase(
    r"dry[- _]run|allow[- ]?list|audit log|capped|spending limit|recycle bin|trash|soft[- ]delet",
    r"감사 로그|허용 목록|한도|상한|미리 ?보기|휴지통",
)
FIXED_LIMIT = Phrase(
    r"(?:up to|at most|top|first|last|latest|max(?:imum)?(?: of)?|limited to|no more than"
    r"|capped at)"
    r" (?:\d|(?:three|five|ten|twenty|fifty)\b)",
    r"(?:최대|상위|최근|많아야) ?\d|\d+ ?[가-힣](?:까지|만|씩)",
)
SOURCE = Phrase(
    r"(?:from|returned by|obtained|found (?:in|on|with)|shown (?:in|on)|(?:print|paint)ed on|url"
    r"|given by|provided by|listed (?:in|by)|or (?:its )?name|name or|user (?:gives|provides)"
    r"|of your choice)\b",
    r"[받얻]은|돌려준|반환한|적힌|표시된|인쇄된|있는|나온|가져|알려 ?준|발급|获取|取得",
)
