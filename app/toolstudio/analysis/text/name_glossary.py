"""One English word for each Korean one, as a name would use it.

The main glossary lists every meaning of a word, and scores depend on it. A name needs one meaning,
and also the small words of forms and tables, which would make any two descriptions look alike.
"""

from toolstudio.analysis.text.glossary import ENGLISH_FOR

# What is done. A tool's name starts with one of these.
_ACTIONS = """
add 추가 담기, apply 적용, approve 승인, calculate 계산, cancel 취소, check 확인 점검, compare 비교,
convert 변환, create 생성 작성 만들기, delete 삭제, download 다운로드, get 조회 보기,
issue 발급 발행, list 목록 리스트, order 주문, pay 결제 납부, recommend 추천, refund 환불,
register 등록 가입, reject 반려 거절, remove 제거, request 신청 요청, reserve 예약, save 저장,
search 검색 찾기, send 전송 발송 보내기, submit 제출 접수, summarize 요약, track 추적,
transfer 이체 송금, translate 번역, update 수정 변경, upload 업로드, reset 초기화
"""
_THINGS = """
address 배송지, age 나이, amount 금액 액, application 신청서, approval 결재, approver 결재자 승인자,
assignee 담당자, attendance 근태 출근, average 평균, benefit 복지, birth_date 생년월일,
bonus 상여금 보너스, carrier 택배사, certificate 증명서, color 색상, content 내용,
count 건수 개수 횟수 수, current 현재, date 일, datetime 일시,
days 일수, deadline 마감 마감일 기한,
deduction 공제, departure 출발, description 설명, destination 목적지 도착지, detail 상세,
employee 임직원, employee_id 사번 사원번호, employment 재직, end 종료 끝, exchange_rate 환율,
expected 예정 예상, expiry 만료 소멸, extension 내선, floor 층, headcount 인원, id 아이디,
info 정보, item 항목 품목, leave 반차 월차, meeting_room 회의실, method 방법 수단, month 월,
name 명 성명, net_pay 실수령액, origin 출발지, overtime 야근 초과근무, payment 지급 결제,
period 기간, position 직급 직책, purpose 용도 목적, reason 사유 이유,
recipient 수신자 수령인, region 지역, remaining 남은 잔여,
request 신청 요청, reservation 예약, result 결과,
return 반품, salary 월급 봉급 연봉, schedule 일정, size 크기 사이즈, start 시작,
statement 명세서, status 여부, stock 재고, store 매장, total 합계 총 전체 총액,
tracking_number 운송장번호 송장번호, type 종류 유형 구분, unit_price 단가, used 사용 사용한 쓴,
work 근무 업무, year 연도 년도
"""


def _by_korean(pairs: str) -> dict[str, str]:
    entries = (entry.split() for entry in pairs.split(","))
    return {word: english for english, *korean in entries for word in korean}


ACTIONS = _by_korean(_ACTIONS)
NOUNS = ACTIONS | {word: english[0] for word, english in ENGLISH_FOR.items()} | _by_korean(_THINGS)
