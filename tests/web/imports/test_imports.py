import html
import json
import re


def test_invalid_json_keeps_the_pasted_text_and_stores_nothing(studio):
    text = '{"tools": [\n  </textarea> ]}'
    page = studio.client.post("/import", data={"text": text})
    assert page.status_code == 422
    assert "line 2, column 3" in page.text
    assert (
        html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page.text, re.S)[1]) == text
    )
    assert "/toolsets/" not in studio.client.get("/").text


def test_an_uploaded_file_names_the_toolset_and_says_what_was_mended(studio):
    content = '[{"name": "a", "input_schema": {"type": "object"}}]'.encode("utf-16")
    page = studio.client.post("/import", files={"file": ("주문.json", content)})
    assert 'value="주문"' in page.text
    assert "became" in page.text
    assert studio.client.get("/api/toolsets").json() == []


def test_every_place_of_a_notice_can_be_seen(studio):
    paths = {f"/{n}": {"get": {"operationId": f"part_{n}", "deprecated": True}} for n in range(45)}
    text = json.dumps({"openapi": "3.1.0", "paths": paths})
    page = studio.client.post("/import", data={"text": text}).text
    assert re.search(r"and 5 more.*?Show the rest</summary>[^<]*44", page, re.S)


def test_a_malformed_field_is_named_in_the_readers_language(studio):
    form, korean = {"text": "[]", "keep": "2.5"}, {"Accept-Language": "ko"}
    page = studio.client.post("/import/confirm", data=form, headers=korean)
    assert page.status_code == 422
    assert "<code>keep</code> 값은 정수여야 합니다." in page.text
    assert "valid integer" not in page.text
