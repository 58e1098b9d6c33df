import asyncio
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import mcp
from playwright.sync_api import expect

from tests.browser.steps import row
from tests.designs import tool

QUESTIONS = """\
1. 내 연차 며칠 남았어?
2. 김민수님의 남은 휴가 알려줘
3. 사번 20231 연차 얼마나 썼어?
4. 3월 2일부터 3월 4일까지 연차 신청해 줘
5. 다음 주에 쉬고 싶은데요
6. 이번 달 월급 얼마야?
7. 지난달 급여명세서 보여줘
8. 내일 오후 2시에 회의실 예약해 줘
9. 마케팅팀 회의실 잡아 줘
10. 오늘 점심 뭐 먹지?"""


async def served(folder):
    command = mcp.StdioServerParameters(
        command=sys.executable, args=["server.py", "--examples"], cwd=folder
    )
    async with mcp.Client(command) as client:
        listed = (await client.list_tools()).tools
        return listed, await client.call_tool("get_leave", {"employee_id": "20231"})


def test_ten_korean_questions_become_a_server_without_any_json(page, server, tmp_path):
    page.set_extra_http_headers({"Accept-Language": "ko"})
    page.goto("/new")
    page.get_by_label("한 줄에 하나씩").fill(QUESTIONS)
    page.get_by_label("주제").fill("인사 도우미")
    page.get_by_role("button", name="질문 묶기").click()

    leave = page.get_by_role("region", name="연차 조회")
    leave.locator("label", has_text="김민수님의").click()
    expect(leave.get_by_label("“김민수”의 의미")).to_be_focused()
    page.keyboard.insert_text("직원 이름")
    leave.get_by_label("답변에 꼭 들어갈 내용").fill("남은 일수, 소멸일")
    expect(leave).to_contain_text(
        "get_leave(employee_name, employee_id) → remaining_days, expiry_date"
    )
    row(page, "다음 주에 쉬고 싶은데요").get_by_label("답할 도구").select_option(label="연차 신청")
    expect(page.get_by_role("region", name="연차 신청")).to_contain_text("싶은데요")
    row(page, "오늘 점심 뭐 먹지?").get_by_label("답할 도구").select_option("none")
    salary = page.get_by_role("region", name="월급 조회")
    salary.get_by_text("영문 이름").click()
    salary.get_by_label("도구 이름").fill("get_payslip")

    page.reload()
    expect(salary).to_contain_text("get_payslip(period)")
    page.route("**/preview*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="미리 보기").click()
    expect(page.locator(".unanswered")).to_be_visible()
    page.get_by_role("button", name="미리 보기").click()
    expect(page.get_by_role("dialog")).to_contain_text("받는 값: 직원 이름, 사번")
    expect(page.locator(".unanswered")).to_have_count(0)
    expect(page.get_by_text("inputSchema").first).to_be_hidden()
    page.get_by_role("button", name="적용").click()
    page.get_by_role("link", name="서버 내보내기").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="내려받기", exact=True).click()

    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    [script] = tmp_path.glob("*/server.py")
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as pool:
        listed, result = pool.submit(asyncio.run, served(script.parent)).result()
    assert {each.name: each.title for each in listed} == {
        "get_leave": "연차 조회",
        "request_leave": "연차 신청",
        "get_payslip": "월급 조회",
        "reserve_meeting_room": "회의실 예약",
    }
    assert result.structured_content.keys() == {"remaining_days", "expiry_date"}
    questions = server.design(page.url.removeprefix(server.url).split("/export")[0])[
        "goldenPrompts"
    ]
    assert [each["kind"] for each in questions] == ["indirect"] * 9 + ["negative"]
    assert questions[1]["arguments"] == {"employee_name": "김민수"}


def test_naming_a_tool_that_does_not_exist_offers_to_make_it(page, server):
    toolset = server.create(tool("other"))
    page.goto(f"{toolset}/prompts")
    page.get_by_label("Expected tool").fill("연차 조회")
    page.get_by_label("Question", exact=True).fill("연차 며칠 남았어?")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Make it").click()
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".prompts")).to_contain_text("get_leave")
    assert server.tools(toolset)[1]["title"] == "연차 조회"
