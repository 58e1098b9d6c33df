"""Korean words for what tools commonly handle, so that Korean prose can match an English name."""

_PAIRS = """
account 계정 계좌, add 추가, address 주소, alert 알림 경보, amount 금액,
analysis 분석, apartment 아파트, article 기사 아티클 게시글, availability 가능 재고,
available 가능, balance 잔액, book 도서 책, booking 예약, branch 지점 브랜치 매장,
calendar 달력 캘린더 일정, cancel 취소, cart 장바구니, category 분류 카테고리 범주, cell 셀,
channel 채널, chart 차트, city 도시, code 코드, column 열 컬럼 칼럼,
comment 댓글 주석 메모, company 회사 기업, contact 연락처, contract 계약, copy 복사,
coupon 쿠폰, create 생성 작성, customer 고객 손님, date 날짜 일자, delete 삭제,
delivery 배송 배달, document 문서 파일, email 이메일 메일, employee 직원 사원,
event 행사 이벤트 일정, field 필드, file 파일, folder 폴더, footer 꼬리말 바닥글,
form 양식 서식 폼, format 서식 형식 포맷, gift 선물, group 그룹, header 머리말 머리글 헤더,
heading 제목, history 이력 내역 기록, hotel 호텔 숙소, image 이미지 그림 사진, insert 삽입,
inventory 재고, invoice 청구서 송장, issue 이슈, job 채용 잡, library 도서관 라이브러리,
link 링크, location 위치, log 로그, map 지도 맵, meal 급식 식사 식단, meeting 회의,
member 회원 구성원, memo 메모, menu 메뉴, merge 병합, message 메시지 문자, movie 영화,
name 이름, news 뉴스, note 노트 메모, order 주문, outline 개요, page 페이지 쪽,
paper 논문 용지, paragraph 문단 단락, part 부품, payment 결제, place 장소,
plan 계획 요금제, post 게시물 게시글, preview 미리보기 프리뷰, price 가격 시세, product 상품 제품,
profile 프로필 프로파일, project 프로젝트, recent 최근, refund 환불, region 지역,
remove 제거 삭제, rent 전월세 임대 월세, report 보고서 리포트, reservation 예약,
restaurant 식당 맛집, review 리뷰 후기 검토, room 객실 회의실, route 경로 노선, row 행,
save 저장, schedule 일정, school 학교, search 검색, section 섹션 구역,
segment 세그먼트, server 서버, sheet 시트, similar 비슷 유사, split 분할,
station 역 정류장, status 상태 현황, stock 재고 주식, store 매장 가게, style 스타일 서식,
summary 요약, table 표 테이블, tag 태그, team 팀, template 템플릿 서식, text 텍스트 본문,
ticket 티켓 승차권, time 시간 시각, title 제목, trade 거래 실거래 매매, train 열차 기차,
trend 트렌드 추세 동향, update 수정 변경, version 버전, video 영상 동영상, weather 날씨,
weekly 주간
"""

ENGLISH_FOR: dict[str, list[str]] = {}
for _entry in _PAIRS.split(","):
    _english, *_korean = _entry.split()
    for _word in _korean:
        ENGLISH_FOR.setdefault(_word, []).append(_english)
