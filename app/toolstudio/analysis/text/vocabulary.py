"""The word lists. Words are written as people write them, and compared by their stems."""

READ_VERBS = """
get list search find fetch read retrieve show view query lookup look describe inspect browse count
check validate verify compare diff preview estimate calculate compute analyze analyse recommend
suggest summarize explain status
"""
# These certainly change something, whatever their object.
WRITE_VERBS = """
create add insert update edit modify set save write upload post put patch append rename move copy
assign merge submit register reserve book place upsert replace publish enable disable approve
reject restore restart install push mark attach unassign archive import subscribe unsubscribe
"""
HARD_TO_UNDO_VERBS = """
delete remove drop destroy purge erase wipe truncate kill terminate revoke cancel send pay charge
refund transfer uninstall
"""
# Verbs that say nothing certain about effects.
OTHER_VERBS = """
run execute call start stop open close convert generate render export download apply manage build
compile deploy sync scan extract resolve connect disconnect translate parse format select pull fork
clone reset clear load scrape trigger request reply dismiss star unstar lock unlock scale dump fill
split repair undo redo test watch wait think match map classify rank score filter sort track pause
resume activate deactivate invite interact compose replay renew promote share notify capture take
make provision commit discover ping issue switch toggle change configure encode decode sign withdraw
recreate reprioritize use rate exec new tail login logout display inform give try simulate
"""
# A name made of these alone could belong to any tool.
VAGUE_NAME_WORDS = """
do get run set make handle process execute perform manage call search query fetch list find read
data info information item items thing things stuff object entity record records result results
value detail details content tool function func action helper util misc main test new my api all
input request response foo bar it
"""
# Grammar, and the words that any description of any tool could use.
FILLER = """
a an the this that these those it its they them their you your we our i me my he she and or but nor
so if then else when whenever while where which who what how whether why of in on at to for from by
with without about into as than is are was were be been being am do does did done doing have has had
can could may might must shall should will would not no yes any some all each every both either
other another such only also just very more most there here via per one s t don doesn e g eg etc use
used using useful need needs needed want wants wish necessary appropriate applicable relevant
required optional please call calls called invoke perform performs execute run handle process tool
tools function operation action task purpose thing things stuff something anything everything
nothing data info information item items detail details result results response output input value
values parameter argument field object given specified specific provided various certain related
corresponding example user users ask asks get gets retrieve retrieves fetch return returns provide
provides give gives show shows allow allows let lets help helps error errors fail fails failure
failed success successful successfully occur occurs wrong go goes case cases way properly correctly
string always never otherwise unrelated simply powerful efficient efficiently comprehensive robust
reliable seamless easily quickly best try again request requests problem requested accordingly later
situation curious weird strange odd nice good happen whatever cannot report message functionality
feature capability avoid design intend hand support proper normal normally expected unexpected
exception raise throw indicate describe outcome scenario circumstance suitable generic general
beyond outside scope
이 그 저 이것 그것 해당 본 및 또는 그리고 하지만 또 등 수 것 때 경우 시 중 위해 위한
대한 대해 통해 관련 모든 각 다른 어떤 특정 주어진 지정 지정된 필요 필요한 필요할 필요시
사용 이용 활용 호출 실행 수행 처리 도구 툴 함수 기능 작업 동작 용도 목적 데이터 정보
항목 내용 상세 세부 결과 응답 입력 출력 값 인자 매개변수 파라미터 사용자 요청 조회 반환
제공 가져 가져옵 가져온 돌려 돌려줍 돌려준 보여 줍 오류 에러 실패 성공 발생 예 예시 있
없 않 있는 없는 있을 없을 없으 있으 않으 않을 않는 마 마세 하 합 됩 되 적절 다양 항상
반드시 외 이외 문제 다시 시도 원할 원하 상황 알맞 효율적 강력 유용 그렇지 아니 이런 이러
무엇 있다 없다 않는다 한다 준다 다루 다룹 것은 것을 외에 그런 때만 때는 쓰 쓰세 않습
하지 여기 궁금 엉뚱 일 짓 생겨 생기 나중 여러 가지 업무 알아서 잘 뭔가 괜찮 괜찮겠다 싶
이상 이런저런 좋 알고 보고 잠시 후 적당 쓸데없 원래 보통 그냥 메시지 지원 밖 밖의 정상
낸다 냅 예외 이상의 경우에만 기타 일반 일반적 빠르게 빠르고 정확 정확하게 간편 쉽게
무관 상관없
"""
# Korean verbs that take too many endings to list.
FILLER_STARTS = "돌려 보여 가져 알려 필요 사용 반환 수행 그렇 않 없 있 쓰지 쓰세 쓴다 씁니 원하"
ALSO_NOUNS = """
book post place issue request pull run commit map rate score status count view query build test
format filter match track share star fork mark archive import export patch transfer refund charge
copy merge diff check preview scan call sign watch lock scale drop
"""
# Tells English from the other languages that share its letters.
ENGLISH_GRAMMAR = "the of to and for with from this that is are when it by or"
OTHER_LATIN_GRAMMAR = """
el la los las del una para por que con y les des une est pour dans avec du le et der das und ein
eine einen für mit von nach ist nicht uma não dos em il di della che un het een van voor yang untuk
dengan dan và của các cho bir ve için dla się och att de
"""
# What nearly any tool does, to whatever it is about.
PLAIN_VERBS = """
create add insert update edit modify change set save write delete remove send check view look lookup
"""
# The corpus has too little Korean to count which words are common. These are first two syllables.
COMMON_KOREAN = """
가능 확인 기준 기본 범위 방법 방식 조건 형식 이름 목록 번호 검색 최대 최소 전체 현재 포함 선택
설정 관리 서비 시스 시간 상태 유형 종류 대상 개수 생성 추가 수정 변경 삭제 문자 단위 여부 하나
먼저 같은 따라 따른 경우 위한 통한 바로 함께 직접 자동 새로 최신 분석 적용 진행 구성 제한 원인
사항 기반 모두 하는 되는 합니 입니 됩니 하세 주세 하며 하고 하여 해야 한다 된다 있습 없습 보다
가장 매우 더욱 우리 언제 어디 어느 누구
"""
