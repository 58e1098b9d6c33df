BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE answer (
	run_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	content VARCHAR NOT NULL, 
	PRIMARY KEY (run_id, position), 
	FOREIGN KEY(run_id) REFERENCES run (id) ON DELETE CASCADE
);
INSERT INTO "answer" VALUES('80ac137593b1',0,'{"calls":[{"name":"search_documents","arguments":"{\"query\":\"출장\"}"}],"said":"","judgement":{"right_tool":true,"valid_arguments":true,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',1,'{"calls":[],"said":"Hello.","judgement":{"right_tool":false,"valid_arguments":null,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',2,'{"calls":[],"said":"Hello.","judgement":{"right_tool":false,"valid_arguments":null,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',3,'{"calls":[],"said":"Hello.","judgement":{"right_tool":false,"valid_arguments":null,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',4,'{"calls":[],"said":"Hello.","judgement":{"right_tool":false,"valid_arguments":null,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',5,'{"calls":[],"said":"Hello.","judgement":{"right_tool":true,"valid_arguments":null,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',6,'{"calls":[],"said":"Hello.","judgement":{"right_tool":true,"valid_arguments":null,"expected_arguments":null},"failure":""}');
INSERT INTO "answer" VALUES('80ac137593b1',7,'{"calls":[],"said":"Hello.","judgement":{"right_tool":true,"valid_arguments":null,"expected_arguments":null},"failure":""}');
CREATE TABLE comment (
	id VARCHAR NOT NULL, 
	thread_id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	is_edited BOOLEAN NOT NULL, 
	body VARCHAR NOT NULL, 
	suggestion VARCHAR, 
	replaces VARCHAR NOT NULL, 
	is_applied BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id) ON DELETE CASCADE, 
	FOREIGN KEY(author_id) REFERENCES user (id)
);
INSERT INTO "comment" VALUES('4d9d70265c59','ec1090e22a24','ee1a45be5eaa','2027-01-02 17:53:21.586088',0,'@owner 근거가 있나요?',NULL,'',0);
CREATE TABLE contribution (
	toolset_id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (toolset_id, author_id, revision), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE, 
	FOREIGN KEY(author_id) REFERENCES user (id)
);
INSERT INTO "contribution" VALUES('76837e167d4a','3b9804aa85e1',1,'2027-01-02 17:53:21.285828');
INSERT INTO "contribution" VALUES('76837e167d4a','3b9804aa85e1',2,'2027-01-02 17:53:21.445698');
CREATE TABLE credential (
	id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	user_id VARCHAR, 
	toolset_id VARCHAR, 
	label VARCHAR NOT NULL, 
	is_from_link BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (digest), 
	FOREIGN KEY(user_id) REFERENCES user (id), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE
);
INSERT INTO "credential" VALUES('9af34338395e','a0ddcf0ca182e66be09450d15e586ab76bf6e946caa13f68d35ad39866a82aa6','session','3b9804aa85e1',NULL,'testclient',0,'2027-01-02 17:53:21.273891','2027-02-01 17:53:21.273761');
INSERT INTO "credential" VALUES('63339c9027fd','3d562b8626b64421bd5ce75ef54239f291aedb906267a7ac792028d490e905ab','session','ee1a45be5eaa',NULL,'testclient',1,'2027-01-02 17:53:21.303372','2027-02-01 17:53:21.303300');
INSERT INTO "credential" VALUES('f5eddde9e622','c95fe55b6ffaceead84cebb4887d8ed7dfdbcae51201491f53751ebb50482e90','token','3b9804aa85e1',NULL,'',0,'2027-01-02 17:53:22.308393',NULL);
CREATE TABLE decision (
	id VARCHAR NOT NULL, 
	review_id VARCHAR NOT NULL, 
	reviewer_id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	approves BOOLEAN NOT NULL, 
	remark VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(review_id) REFERENCES review (id) ON DELETE CASCADE, 
	FOREIGN KEY(reviewer_id) REFERENCES user (id)
);
INSERT INTO "decision" VALUES('ebf492caaa26','f95ea88e8f54','ee1a45be5eaa',1,1,'','2027-01-02 17:53:21.363554');
CREATE TABLE member (
	toolset_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	PRIMARY KEY (toolset_id, user_id), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES user (id)
);
INSERT INTO "member" VALUES('76837e167d4a','3b9804aa85e1','owner');
INSERT INTO "member" VALUES('76837e167d4a','ee1a45be5eaa','reviewer');
CREATE TABLE notice (
	user_id VARCHAR NOT NULL, 
	comment_id VARCHAR NOT NULL, 
	is_mention BOOLEAN NOT NULL, 
	PRIMARY KEY (user_id, comment_id), 
	FOREIGN KEY(user_id) REFERENCES user (id), 
	FOREIGN KEY(comment_id) REFERENCES comment (id) ON DELETE CASCADE
);
INSERT INTO "notice" VALUES('3b9804aa85e1','4d9d70265c59',1);
CREATE TABLE release (
	toolset_id VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	author_id VARCHAR NOT NULL, 
	review_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	approvers VARCHAR NOT NULL, 
	score FLOAT NOT NULL, 
	notes VARCHAR NOT NULL, 
	PRIMARY KEY (toolset_id, version), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE, 
	FOREIGN KEY(author_id) REFERENCES user (id), 
	FOREIGN KEY(review_id) REFERENCES review (id) ON DELETE CASCADE
);
INSERT INTO "release" VALUES('76837e167d4a','1.0.0',1,'3b9804aa85e1','f95ea88e8f54','2027-01-02 17:53:21.409633','reviewer',12.0,'');
CREATE TABLE review (
	id VARCHAR NOT NULL, 
	toolset_id VARCHAR NOT NULL, 
	proposer_id VARCHAR NOT NULL, 
	summary VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	closed_on INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE, 
	FOREIGN KEY(proposer_id) REFERENCES user (id)
);
INSERT INTO "review" VALUES('f95ea88e8f54','76837e167d4a','3b9804aa85e1','',1,'2027-01-02 17:53:21.349318',1);
INSERT INTO "review" VALUES('00850a952c44','76837e167d4a','3b9804aa85e1','',2,'2027-01-02 17:53:21.614867',NULL);
CREATE TABLE review_request (
	review_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	PRIMARY KEY (review_id, user_id), 
	FOREIGN KEY(review_id) REFERENCES review (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES user (id)
);
INSERT INTO "review_request" VALUES('f95ea88e8f54','ee1a45be5eaa');
INSERT INTO "review_request" VALUES('00850a952c44','ee1a45be5eaa');
CREATE TABLE revision (
	toolset_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	is_sealed BOOLEAN NOT NULL, 
	restored_from INTEGER, 
	header VARCHAR, 
	tool_ids VARCHAR, 
	PRIMARY KEY (toolset_id, number), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE
);
INSERT INTO "revision" VALUES('76837e167d4a',1,'2027-01-02 17:53:21.285737',1,NULL,'{"name":"문서 검색","serverName":"documents","instructions":"돌려받은 문단에 근거해서만 답하고, 문서 제목을 밝히세요.\n\n모든 도구는 같은 형태로 응답합니다. `results`에는 요청한 내용이, `guidance`에는 다음에 할 일이 들어 있습니다. 목록일 때 `total` 값은 조건에 맞는 전체 건수이며, `has_more` 값이 true이면 목록이 전부인 것처럼 말하지 마세요. `results` 값이 비어 있어도 성공이니 찾은 것이 없다고 알리고 지어내지 마세요. `source`, `as_of` 값이 있으면 함께 밝히세요. 실패하면 `error`, `reason`, `what_to_do` 값이 오며, `retryable` 값이 true일 때만 같은 호출을 반복하세요.","responses":{"results":"results","total":"total","has_more":"has_more","guidance":"guidance","source":"source","as_of":"as_of","error":"error","reason":"reason","what_to_do":"what_to_do","retryable":"retryable","when_empty":"인자는 올바르고, 맞는 결과가 없습니다. 그대로 알리고 지어내지 마세요.","when_cut":"전체 {total}건 중 {shown}건만 보여 줍니다. 이를 알리거나 조건을 좁히세요."},"goldenPrompts":[{"text":"사내 문서에서 출장 규정 검색해줘","expect":"search_documents","kind":"direct"},{"text":"신입 직원은 휴가가 며칠이야?","expect":"search_documents","kind":"indirect"},{"text":"택시비도 경비 처리가 돼?","expect":"search_documents","kind":"indirect"},{"text":"문단이 중간에 잘렸네. 그 절 전문을 읽어줘","expect":"read_document_section","kind":"indirect","first":["search_documents"]},{"text":"그 절에 나온 정확한 조건이 뭐야?","expect":"read_document_section","kind":"indirect","first":["search_documents"]},{"text":"펭귄 나오는 농담 하나 해줘","expect":null,"kind":"negative"},{"text":"내일 비 올까?","expect":null,"kind":"negative"},{"text":"2002년 월드컵 우승국이 어디야?","expect":null,"kind":"negative"}],"listing":{"displayName":"문서 검색","starters":["휴가 규정 알려줘"]},"budget":{"context":128000},"waivers":[{"rule":"too-many-tools","reason":"Split at deployment."}],"x-team":{"kept":true}}','08f9d5f3604c 6975c98b358f');
INSERT INTO "revision" VALUES('76837e167d4a',2,'2027-01-02 17:53:21.445614',1,NULL,NULL,NULL);
CREATE TABLE run (
	id VARCHAR NOT NULL, 
	toolset_id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	model VARCHAR NOT NULL, 
	prompt_count INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE, 
	FOREIGN KEY(author_id) REFERENCES user (id)
);
INSERT INTO "run" VALUES('80ac137593b1','76837e167d4a',2,'stand-in',8,'finished','3b9804aa85e1','2027-01-02 17:53:21.634717');
CREATE TABLE thread (
	id VARCHAR NOT NULL, 
	toolset_id VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	pointer VARCHAR NOT NULL, 
	seen VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	is_resolved BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE
);
INSERT INTO "thread" VALUES('ec1090e22a24','76837e167d4a','08f9d5f3604c','/definition/description','"사내 규정과 매뉴얼 문서를 의미로 검색해 짧은 문단과 출처를 돌려줍니다. 직원이 휴가, 경비, 업무 절차를 물을 때 사용하세요. 메일이나 웹은 다루지 않습니다. 맞는 문서가 없으면 빈 목록을 돌려주니 추측하지 말고 그대로 알리세요. 색인을 다시 만드는 동안에는 실패하니 한 번만 재시도하세요. 최신 문서를 먼저 보여 줍니다."','2027-01-02 17:53:21.584621',0);
CREATE TABLE tool (
	toolset_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	deleted_at DATETIME, 
	name VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	definition VARCHAR NOT NULL, 
	notes VARCHAR NOT NULL, 
	unparsed VARCHAR, 
	unparsed_base VARCHAR, 
	PRIMARY KEY (toolset_id, id), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE
);
INSERT INTO "tool" VALUES('76837e167d4a','08f9d5f3604c',1,NULL,'search_documents','25f7e4cdbf1eb74fa36ed9d04789b3e3','{"name":"search_documents","title":"문서 검색","description":"사내 규정과 매뉴얼 문서를 의미로 검색해 짧은 문단과 출처를 돌려줍니다. 직원이 휴가, 경비, 업무 절차를 물을 때 사용하세요. 메일이나 웹은 다루지 않습니다. 맞는 문서가 없으면 빈 목록을 돌려주니 추측하지 말고 그대로 알리세요. 색인을 다시 만드는 동안에는 실패하니 한 번만 재시도하세요. 최신 문서를 먼저 보여 줍니다.","inputSchema":{"type":"object","properties":{"query":{"type":"string","description":"그것만 읽어도 뜻이 통하는 질문 하나.","minLength":2,"maxLength":200,"examples":["연차는 며칠까지 이월되나요?"]},"collection":{"type":"string","description":"생략하면 전체에서 찾습니다.","enum":["hr","finance","it","legal"]},"limit":{"type":"integer","description":"돌려받을 최대 건수.","minimum":1,"maximum":8,"default":5}},"required":["query"],"additionalProperties":false},"outputSchema":{"type":"object","properties":{"results":{"type":"array","description":"관련이 큰 순서.","items":{"type":"object","properties":{"section_id":{"type":"string","description":"read_document_section에 넘길 값.","maxLength":20},"title":{"type":"string","description":"인용할 문서명과 소제목.","maxLength":120},"passage":{"type":"string","description":"질문과 맞는 문장.","maxLength":400},"score":{"type":"number","description":"0에서 1 사이. 0.5 미만은 관련이 약합니다."},"updated_on":{"type":"string","description":"문서를 마지막으로 고친 날.","format":"date"}},"required":["section_id","title","passage","score","updated_on"],"additionalProperties":false},"maxItems":8},"total":{"type":"integer","description":"조건에 맞는 전체 건수."},"has_more":{"type":"boolean","description":"목록이 잘렸으면 true."},"guidance":{"type":"string","description":"사용자에게 안내하거나 다음에 호출할 것.","maxLength":200}},"required":["results","total","has_more","guidance"],"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}','{"errors":{"index_rebuilding":{"kind":"upstream","retryable":true,"wrong":"검색 색인을 다시 만드는 중입니다.","right":"1분쯤 걸리며, 질문에는 이상이 없습니다.","next":"한 번 재시도하고, 그래도 안 되면 직원에게 알리세요."}},"examples":{"연차":{"arguments":{"query":"연차는 며칠까지 이월되나요?"},"outcome":"accepted","result":{"results":[{"section_id":"hr-12.3","title":"휴가 규정: 이월","passage":"쓰지 않은 연차는 5일까지 다음 해로 이월됩니다.","score":0.91,"updated_on":"2026-01-05"}],"total":1,"has_more":false,"guidance":""}},"관련 문서 없음":{"arguments":{"query":"말을 데려와도 되나요?"},"outcome":"empty"},"너무 많이":{"arguments":{"query":"연차","limit":9},"outcome":"refused"}}}',NULL,NULL);
INSERT INTO "tool" VALUES('76837e167d4a','6975c98b358f',2,NULL,'read_document_section','7a8ff65af2519bf27fd60a8fa82bdbb8','{"name":"read_document_section","title":"문서 한 절 읽기","description":"문서에서 한 절의 전문을 읽습니다. 문단이 중간에 잘렸거나 정확한 조건이 중요할 때 사용하세요. id는 search_documents를 먼저 호출해 얻으세요. 파일 전체는 주지 않습니다. 열람 권한이 없는 절이면 실패하니 재시도하지 말고 직원에게 알리세요.","inputSchema":{"type":"object","properties":{"section_id":{"type":"string","description":"search_documents에서 받은 값.","pattern":"^[a-z]+-[0-9]+\\.[0-9]+$","examples":["hr-12.3"]}},"required":["section_id"],"additionalProperties":false},"outputSchema":{"type":"object","properties":{"results":{"type":"object","properties":{"title":{"type":"string","description":"인용할 문서명과 소제목.","maxLength":120},"text":{"type":"string","description":"마크다운 본문.","maxLength":4000},"next_section_id":{"type":["string","null"],"description":"문서의 마지막 절이면 null.","maxLength":20},"updated_on":{"type":"string","description":"문서를 마지막으로 고친 날.","format":"date"}},"required":["title","text","next_section_id","updated_on"],"additionalProperties":false,"description":"요청한 내용."},"guidance":{"type":"string","maxLength":300,"description":"사용자에게 안내하거나 다음에 호출할 것."}},"required":["results","guidance"],"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}','{"errors":{"section_unknown":{"kind":"not_found","retryable":false,"wrong":"id가 {section_id}인 절이 없습니다.","right":"id는 검색 결과에서 받으며 hr-12.3 같은 형태입니다.","next":"search_documents를 먼저 호출하세요."},"section_closed":{"kind":"not_permitted","retryable":false,"wrong":"이 직원에게는 {section_id} 절의 열람 권한이 없습니다.","right":"담당 부서만 열람할 수 있습니다.","next":"직원에게 담당 부서에 문의하라고 안내하세요."}},"examples":{"한 절":{"arguments":{"section_id":"hr-12.3"},"outcome":"accepted","result":{"results":{"title":"휴가 규정: 이월","text":"쓰지 않은 연차는 5일까지 다음 해로 이월됩니다. 이월된 연차는 3월 말에 소멸합니다.","next_section_id":"hr-12.4","updated_on":"2026-01-05"},"guidance":""}},"권한 없는 절":{"arguments":{"section_id":"legal-2.1"},"outcome":"failing","error":"section_closed"}}}',NULL,NULL);
CREATE TABLE toolset (
	id VARCHAR NOT NULL, 
	header VARCHAR NOT NULL, 
	updated_at DATETIME NOT NULL, 
	deleted_at DATETIME, stamp VARCHAR DEFAULT '' NOT NULL, is_open_to_team BOOLEAN DEFAULT 0 NOT NULL, approvals_needed INTEGER, min_score FLOAT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "toolset" VALUES('76837e167d4a','{"name":"문서 검색","serverName":"documents","instructions":"돌려받은 문단에 근거해서만 답하고, 문서 제목을 밝히세요.\n\n모든 도구는 같은 형태로 응답합니다. `results`에는 요청한 내용이, `guidance`에는 다음에 할 일이 들어 있습니다. 목록일 때 `total` 값은 조건에 맞는 전체 건수이며, `has_more` 값이 true이면 목록이 전부인 것처럼 말하지 마세요. `results` 값이 비어 있어도 성공이니 찾은 것이 없다고 알리고 지어내지 마세요. `source`, `as_of` 값이 있으면 함께 밝히세요. 실패하면 `error`, `reason`, `what_to_do` 값이 오며, `retryable` 값이 true일 때만 같은 호출을 반복하세요.","responses":{"results":"results","total":"total","has_more":"has_more","guidance":"guidance","source":"source","as_of":"as_of","error":"error","reason":"reason","what_to_do":"what_to_do","retryable":"retryable","when_empty":"인자는 올바르고, 맞는 결과가 없습니다. 그대로 알리고 지어내지 마세요.","when_cut":"전체 {total}건 중 {shown}건만 보여 줍니다. 이를 알리거나 조건을 좁히세요."},"goldenPrompts":[{"text":"사내 문서에서 출장 규정 검색해줘","expect":"search_documents","kind":"direct"},{"text":"신입 직원은 휴가가 며칠이야?","expect":"search_documents","kind":"indirect"},{"text":"택시비도 경비 처리가 돼?","expect":"search_documents","kind":"indirect"},{"text":"문단이 중간에 잘렸네. 그 절 전문을 읽어줘","expect":"read_document_section","kind":"indirect","first":["search_documents"]},{"text":"그 절에 나온 정확한 조건이 뭐야?","expect":"read_document_section","kind":"indirect","first":["search_documents"]},{"text":"펭귄 나오는 농담 하나 해줘","expect":null,"kind":"negative"},{"text":"내일 비 올까?","expect":null,"kind":"negative"},{"text":"2002년 월드컵 우승국이 어디야?","expect":null,"kind":"negative"}],"listing":{"displayName":"문서 검색","starters":["휴가 규정 알려줘"]},"budget":{"context":128000},"waivers":[{"rule":"too-many-tools","reason":"Split at deployment."}],"x-team":{"kept":true}}','2027-01-02 17:53:21.443192',NULL,'4273eaca8e10',0,NULL,0.0);
CREATE TABLE user (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	handle VARCHAR, 
	is_admin BOOLEAN NOT NULL, 
	password_hash VARCHAR, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (handle)
);
INSERT INTO "user" VALUES('3b9804aa85e1','owner','owner',1,'$argon2id$v=19$m=65536,t=3,p=4$o98QprGNyTSxio05nikbAw$6d+JmeLnxtH7eNaH/Cu8zo/sPXTqmxu8AUhK6jfC2e8','2027-01-02 17:53:21.037553');
INSERT INTO "user" VALUES('ee1a45be5eaa','reviewer','reviewer',0,NULL,'2027-01-02 17:53:21.296507');
CREATE TABLE version (
	toolset_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	definition VARCHAR NOT NULL, 
	notes VARCHAR NOT NULL, 
	PRIMARY KEY (toolset_id, id, revision), 
	FOREIGN KEY(toolset_id) REFERENCES toolset (id) ON DELETE CASCADE
);
INSERT INTO "version" VALUES('76837e167d4a','08f9d5f3604c',1,'search_documents','0bfe54565d870ce07c226cdc311fb202','{"name":"search_documents","title":"문서 검색","description":"사내 규정과 매뉴얼 문서를 의미로 검색해 짧은 문단과 출처를 돌려줍니다. 직원이 휴가, 경비, 업무 절차를 물을 때 사용하세요. 메일이나 웹은 다루지 않습니다. 맞는 문서가 없으면 빈 목록을 돌려주니 추측하지 말고 그대로 알리세요. 색인을 다시 만드는 동안에는 실패하니 한 번만 재시도하세요.","inputSchema":{"type":"object","properties":{"query":{"type":"string","description":"그것만 읽어도 뜻이 통하는 질문 하나.","minLength":2,"maxLength":200,"examples":["연차는 며칠까지 이월되나요?"]},"collection":{"type":"string","description":"생략하면 전체에서 찾습니다.","enum":["hr","finance","it","legal"]},"limit":{"type":"integer","description":"돌려받을 최대 건수.","minimum":1,"maximum":8,"default":5}},"required":["query"],"additionalProperties":false},"outputSchema":{"type":"object","properties":{"results":{"type":"array","description":"관련이 큰 순서.","items":{"type":"object","properties":{"section_id":{"type":"string","description":"read_document_section에 넘길 값.","maxLength":20},"title":{"type":"string","description":"인용할 문서명과 소제목.","maxLength":120},"passage":{"type":"string","description":"질문과 맞는 문장.","maxLength":400},"score":{"type":"number","description":"0에서 1 사이. 0.5 미만은 관련이 약합니다."},"updated_on":{"type":"string","description":"문서를 마지막으로 고친 날.","format":"date"}},"required":["section_id","title","passage","score","updated_on"],"additionalProperties":false},"maxItems":8},"total":{"type":"integer","description":"조건에 맞는 전체 건수."},"has_more":{"type":"boolean","description":"목록이 잘렸으면 true."},"guidance":{"type":"string","description":"사용자에게 안내하거나 다음에 호출할 것.","maxLength":200}},"required":["results","total","has_more","guidance"],"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}','{"errors":{"index_rebuilding":{"kind":"upstream","retryable":true,"wrong":"검색 색인을 다시 만드는 중입니다.","right":"1분쯤 걸리며, 질문에는 이상이 없습니다.","next":"한 번 재시도하고, 그래도 안 되면 직원에게 알리세요."}},"examples":{"연차":{"arguments":{"query":"연차는 며칠까지 이월되나요?"},"outcome":"accepted","result":{"results":[{"section_id":"hr-12.3","title":"휴가 규정: 이월","passage":"쓰지 않은 연차는 5일까지 다음 해로 이월됩니다.","score":0.91,"updated_on":"2026-01-05"}],"total":1,"has_more":false,"guidance":""}},"관련 문서 없음":{"arguments":{"query":"말을 데려와도 되나요?"},"outcome":"empty"},"너무 많이":{"arguments":{"query":"연차","limit":9},"outcome":"refused"}}}');
INSERT INTO "version" VALUES('76837e167d4a','6975c98b358f',1,'read_document_section','7a8ff65af2519bf27fd60a8fa82bdbb8','{"name":"read_document_section","title":"문서 한 절 읽기","description":"문서에서 한 절의 전문을 읽습니다. 문단이 중간에 잘렸거나 정확한 조건이 중요할 때 사용하세요. id는 search_documents를 먼저 호출해 얻으세요. 파일 전체는 주지 않습니다. 열람 권한이 없는 절이면 실패하니 재시도하지 말고 직원에게 알리세요.","inputSchema":{"type":"object","properties":{"section_id":{"type":"string","description":"search_documents에서 받은 값.","pattern":"^[a-z]+-[0-9]+\\.[0-9]+$","examples":["hr-12.3"]}},"required":["section_id"],"additionalProperties":false},"outputSchema":{"type":"object","properties":{"results":{"type":"object","properties":{"title":{"type":"string","description":"인용할 문서명과 소제목.","maxLength":120},"text":{"type":"string","description":"마크다운 본문.","maxLength":4000},"next_section_id":{"type":["string","null"],"description":"문서의 마지막 절이면 null.","maxLength":20},"updated_on":{"type":"string","description":"문서를 마지막으로 고친 날.","format":"date"}},"required":["title","text","next_section_id","updated_on"],"additionalProperties":false,"description":"요청한 내용."},"guidance":{"type":"string","maxLength":300,"description":"사용자에게 안내하거나 다음에 호출할 것."}},"required":["results","guidance"],"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}','{"errors":{"section_unknown":{"kind":"not_found","retryable":false,"wrong":"id가 {section_id}인 절이 없습니다.","right":"id는 검색 결과에서 받으며 hr-12.3 같은 형태입니다.","next":"search_documents를 먼저 호출하세요."},"section_closed":{"kind":"not_permitted","retryable":false,"wrong":"이 직원에게는 {section_id} 절의 열람 권한이 없습니다.","right":"담당 부서만 열람할 수 있습니다.","next":"직원에게 담당 부서에 문의하라고 안내하세요."}},"examples":{"한 절":{"arguments":{"section_id":"hr-12.3"},"outcome":"accepted","result":{"results":{"title":"휴가 규정: 이월","text":"쓰지 않은 연차는 5일까지 다음 해로 이월됩니다. 이월된 연차는 3월 말에 소멸합니다.","next_section_id":"hr-12.4","updated_on":"2026-01-05"},"guidance":""}},"권한 없는 절":{"arguments":{"section_id":"legal-2.1"},"outcome":"failing","error":"section_closed"}}}');
INSERT INTO "version" VALUES('76837e167d4a','08f9d5f3604c',2,'search_documents','25f7e4cdbf1eb74fa36ed9d04789b3e3','{"name":"search_documents","title":"문서 검색","description":"사내 규정과 매뉴얼 문서를 의미로 검색해 짧은 문단과 출처를 돌려줍니다. 직원이 휴가, 경비, 업무 절차를 물을 때 사용하세요. 메일이나 웹은 다루지 않습니다. 맞는 문서가 없으면 빈 목록을 돌려주니 추측하지 말고 그대로 알리세요. 색인을 다시 만드는 동안에는 실패하니 한 번만 재시도하세요. 최신 문서를 먼저 보여 줍니다.","inputSchema":{"type":"object","properties":{"query":{"type":"string","description":"그것만 읽어도 뜻이 통하는 질문 하나.","minLength":2,"maxLength":200,"examples":["연차는 며칠까지 이월되나요?"]},"collection":{"type":"string","description":"생략하면 전체에서 찾습니다.","enum":["hr","finance","it","legal"]},"limit":{"type":"integer","description":"돌려받을 최대 건수.","minimum":1,"maximum":8,"default":5}},"required":["query"],"additionalProperties":false},"outputSchema":{"type":"object","properties":{"results":{"type":"array","description":"관련이 큰 순서.","items":{"type":"object","properties":{"section_id":{"type":"string","description":"read_document_section에 넘길 값.","maxLength":20},"title":{"type":"string","description":"인용할 문서명과 소제목.","maxLength":120},"passage":{"type":"string","description":"질문과 맞는 문장.","maxLength":400},"score":{"type":"number","description":"0에서 1 사이. 0.5 미만은 관련이 약합니다."},"updated_on":{"type":"string","description":"문서를 마지막으로 고친 날.","format":"date"}},"required":["section_id","title","passage","score","updated_on"],"additionalProperties":false},"maxItems":8},"total":{"type":"integer","description":"조건에 맞는 전체 건수."},"has_more":{"type":"boolean","description":"목록이 잘렸으면 true."},"guidance":{"type":"string","description":"사용자에게 안내하거나 다음에 호출할 것.","maxLength":200}},"required":["results","total","has_more","guidance"],"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}','{"errors":{"index_rebuilding":{"kind":"upstream","retryable":true,"wrong":"검색 색인을 다시 만드는 중입니다.","right":"1분쯤 걸리며, 질문에는 이상이 없습니다.","next":"한 번 재시도하고, 그래도 안 되면 직원에게 알리세요."}},"examples":{"연차":{"arguments":{"query":"연차는 며칠까지 이월되나요?"},"outcome":"accepted","result":{"results":[{"section_id":"hr-12.3","title":"휴가 규정: 이월","passage":"쓰지 않은 연차는 5일까지 다음 해로 이월됩니다.","score":0.91,"updated_on":"2026-01-05"}],"total":1,"has_more":false,"guidance":""}},"관련 문서 없음":{"arguments":{"query":"말을 데려와도 되나요?"},"outcome":"empty"},"너무 많이":{"arguments":{"query":"연차","limit":9},"outcome":"refused"}}}');
CREATE INDEX ix_credential_user_id ON credential (user_id);
CREATE INDEX ix_thread_toolset_id ON thread (toolset_id);
CREATE INDEX ix_comment_thread_id ON comment (thread_id);
CREATE INDEX ix_notice_comment_id ON notice (comment_id);
CREATE INDEX ix_review_toolset_id ON review (toolset_id);
CREATE INDEX ix_decision_review_id ON decision (review_id);
CREATE INDEX ix_run_toolset_id ON run (toolset_id);
CREATE INDEX ix_tool_entries ON tool (toolset_id, deleted_at, position, id, name, digest);
COMMIT;
