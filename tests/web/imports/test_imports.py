import html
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
