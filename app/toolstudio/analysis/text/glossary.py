"""Korean words for what tools commonly handle, so that Korean prose can match an English name."""

_PAIRS = """
account 계정 계좌, add 추가, address 주소, album 앨범, alert 알림 경보, amount 금액,
analysis 분석, apartment 아파트, approve 승인, area 면적 지역, arrival 도착,
article 기사 아티클 게시글, attachment 첨부, author 저자 작성자, availability 가능 재고,
available 가능, balance 잔액, bank 은행, bill 요금 고지서, book 도서 책, booking 예약,
branch 지점 브랜치 매장, budget 예산, bus 버스, calendar 달력 캘린더 일정, cancel 취소,
car 차량 자동차, card 카드, cart 장바구니, category 분류 카테고리 범주, cell 셀, channel 채널,
chart 차트, city 도시, claim 청구, class 수업 강의, code 코드, column 열 컬럼 칼럼,
comment 댓글 주석 메모, company 회사 기업, contact 연락처, contract 계약, copy 복사, cost 비용,
country 국가 나라, coupon 쿠폰, course 강좌 과목, create 생성 작성, currency 통화 외화,
customer 고객 손님, database 데이터베이스, date 날짜 일자, delete 삭제, delivery 배송 배달,
department 부서, deploy 배포, device 기기 장치, discount 할인, distance 거리, doctor 의사,
document 문서 파일, download 다운로드, draft 초안 임시, email 이메일 메일, employee 직원 사원,
event 행사 이벤트 일정, exchange 환율 환전 교환, expense 경비 지출, fee 수수료 요금, field 필드,
file 파일, flight 항공편 항공, folder 폴더, food 음식, footer 꼬리말 바닥글, forecast 예보 예측,
form 양식 서식 폼, format 서식 형식 포맷, game 게임 경기, gift 선물, group 그룹,
guest 투숙객 손님, header 머리말 머리글 헤더, heading 제목, history 이력 내역 기록,
holiday 휴일 공휴일, hospital 병원, hotel 호텔 숙소, image 이미지 그림 사진, insert 삽입,
insurance 보험, inventory 재고, invoice 청구서 송장, issue 이슈, job 채용 잡,
keyword 키워드 검색어, language 언어, law 법령 법률, leave 휴가 연차, library 도서관 라이브러리,
link 링크, loan 대출, location 위치, log 로그, map 지도 맵, market 시장, meal 급식 식사 식단,
meeting 회의, member 회원 구성원, memo 메모, menu 메뉴, merge 병합, message 메시지 문자,
movie 영화, music 음악, name 이름, news 뉴스, note 노트 메모, notice 공지, notification 알림,
number 번호, order 주문, outline 개요, page 페이지 쪽, paper 논문 용지, paragraph 문단 단락,
parcel 택배 소포, parking 주차, part 부품, password 비밀번호, patient 환자, payment 결제,
permission 권한, pharmacy 약국, phone 전화 휴대폰, photo 사진, place 장소, plan 계획 요금제,
point 포인트 적립금, policy 정책 규정, post 게시물 게시글, preview 미리보기 프리뷰,
price 가격 시세, product 상품 제품, profile 프로필 프로파일, project 프로젝트, quantity 수량,
query 쿼리 질의, question 질문, rank 순위, rate 환율 비율 금리, receipt 영수증, recent 최근,
recipe 레시피 조리법, recommend 추천, refund 환불, region 지역, remove 제거 삭제,
rent 전월세 임대 월세, report 보고서 리포트, repository 저장소, reservation 예약, reserve 예약,
restaurant 식당 맛집, review 리뷰 후기 검토, room 객실 회의실, route 경로 노선, row 행,
salary 급여, sale 매출 판매, save 저장, schedule 일정, school 학교, score 점수, search 검색,
seat 좌석, section 섹션 구역, segment 세그먼트, send 전송 발송 보내 보냅 보낸, server 서버,
setting 설정, sheet 시트, shipment 배송 출고, shop 상점 가게, similar 비슷 유사, song 노래,
split 분할, station 역 정류장, status 상태 현황, stock 재고 주식, stop 정류장, store 매장 가게,
student 학생, style 스타일 서식, subscription 구독, subway 지하철, summary 요약, table 표 테이블,
tag 태그, task 할일 태스크 작업, tax 세금, team 팀, temperature 기온 온도, template 템플릿 서식,
text 텍스트 본문, ticket 티켓 승차권, time 시간 시각, title 제목, track 추적,
trade 거래 실거래 매매, train 열차 기차, transaction 거래, transfer 이체 송금, translate 번역,
trend 트렌드 추세 동향, trip 여행 출장, update 수정 변경, upload 업로드,
user 사용자, vehicle 차량,
version 버전, video 영상 동영상, warehouse 창고, weather 날씨, weekly 주간, word 단어
"""

ENGLISH_FOR: dict[str, list[str]] = {}
for _entry in _PAIRS.split(","):
    _english, *_korean = _entry.split()
    for _word in _korean:
        ENGLISH_FOR.setdefault(_word, []).append(_english)
