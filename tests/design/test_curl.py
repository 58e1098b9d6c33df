"""A pasted `curl` command becomes a binding and arguments, and none of its secrets is stored."""

import json

import pytest

from tests.designs import TEXT, fields, tool
from toolstudio.design.bindings.curl_command import read_curl
from toolstudio.design.bindings.from_curl import bind_to_request
from toolstudio.design.bindings.gaps import gaps
from toolstudio.design.edits import apply
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput


def bound(command, **definition):
    document = {"definition": tool(**definition), "notes": {}}
    return Tool.from_document(apply(document, bind_to_request(document, read_curl(command)))[0])


def places(made):
    return {name: place["in"] for name, place in made.notes.binding["arguments"].items()}


@pytest.mark.parametrize("line_break", [" \\\n  ", " ^\r\n", " `\n", " "])
def test_each_value_of_the_request_becomes_an_argument(line_break):
    words = [
        "curl -sXPATCH",
        "'https://shop.example/orders/17?notify=true'",
        """-d '{"메모": "a"}'""",
    ]
    made = bound(line_break.join(words) + " | jq .")
    assert made.notes.operation == "PATCH /orders/{order_id}"
    assert made.notes.binding["server"] == "https://shop.example"
    assert places(made) == {"order_id": "path", "notify": "query", "메모": "body"}
    expected = fields(["order_id"], order_id=TEXT, notify={"type": "boolean"}, 메모=TEXT)
    assert made.definition["inputSchema"] == expected
    assert list(gaps(made)) == []


@pytest.mark.parametrize(
    ("options", "method", "media_type", "place"),
    [
        ("-d a=1", "POST", "application/x-www-form-urlencoded", "body"),
        ("-G --data-urlencode 'a=b&c'", "GET", None, "query"),
        ("--url-query a=1 --cert c.pem -so out.json", "GET", None, "query"),
        ("--form-string a=1 -x http://proxy.example", "POST", "multipart/form-data", "body"),
        (
            "-H 'Content-Type: multipart/form-data; boundary=X' --data-raw "
            r"""$'--X\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--X--\r\n'""",
            "POST",
            "multipart/form-data",
            "body",
        ),
        ("-F a=@photo.png -o out.json", "POST", "multipart/form-data", "body"),
        ("""--json '{"a": 1}'""", "POST", "application/json", "body"),
    ],
)
def test_the_options_decide_the_method_and_the_body(options, method, media_type, place):
    made = bound(f"curl {options} https://shop.example")
    assert (made.notes.binding["method"], made.notes.binding.get("mediaType")) == (
        method,
        media_type,
    )
    assert places(made) == {"a": place}


@pytest.mark.parametrize(
    "command",
    [
        "curl https://a.example -H 'Authorization: Bearer hunter2'",
        "curl https://a.example -H 'Authorization: hunter2'",
        "curl https://a.example -u ann:hunter2",
        "curl --oauth2-bearer hunter2 https://a.example",
        "curl https://a.example?appid=hunter2",
        "curl https://ann:hunter2@a.example",
        "curl https://a.example -H 'X-Anything: hunter2'",
        "curl https://a.example -b session=hunter2",
        "curl https://a.example?serviceKey=hunter2",
        "curl https://a.example/hooks/hunter2hunter2hunter2/send",
        """curl https://a.example -d '{"client_secret": "hunter2"}'""",
    ],
)
def test_a_credential_is_left_to_the_environment(command):
    made = bound(command)
    assert "hunter2" not in json.dumps(made.document)
    assert made.notes.binding.get("security") or made.notes.binding["pinned"][0]["env"]
    assert places(made) == {}


def test_a_designed_argument_is_kept_and_one_with_no_place_is_reported():
    designed = fields(q=TEXT | {"description": "Words."}, dry_run={"type": "boolean"})
    made = bound("curl https://a.example?q=1&pageToken=x", inputSchema=designed)
    assert made.definition["inputSchema"]["properties"] == designed["properties"] | {
        "pageToken": TEXT
    }
    assert "`dry_run` has no place" in " ".join(str(gap) for _, gap in gaps(made))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("wget https://a.example", "starts with `curl`"),
        ("curl 'https://a.example", "quote"),
        ("curl https://a.example/x\ncurl -X DELETE https://a.example/y", "one command"),
        ("curl https://a.example/x; curl -X DELETE https://a.example/y", "one command"),
        ("curl -T notes.txt https://a.example", "in a file"),
        ("curl $URL", "no address"),
        ("curl https://[a", "no address"),
        ("curl https://a.example -d @body.json", "in a file"),
        ("curl https://a.example -d '{a'", "Invalid JSON"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(command, cause):
    with pytest.raises(BadInput, match=cause):
        bound(command)


@pytest.mark.parametrize(
    "command",
    [
        r"""curl 'https://a.example/?a=1&b=2' -H 'Prefer: x' --data-raw $'{"c":"it\'s\u0021"}'""",
        'curl ^"https://a.example/?a=1^&b=2^" ^\n -H ^"Prefer: x^" ^\n'
        r""" --data-raw ^"^{^\^"c^\^":^\^"it's^!^\^"^}^" """,
        r"""curl https://a.example/?a=1&b=2 \ -H 'Prefer: x' \ -d "{\"c\":\"it's!\"}"|jq .""",
        "# Don't forget\ncurl \u2018https://a.example/?a=1&b=2\u2019 -H \u201cPrefer: x\u201d"
        r""" -d '{"c":"it'\''s!"}'; # -X PUT""",
    ],
    ids=["a browser, for bash", "a browser, for cmd", "flattened to one line", "a blog"],
)
def test_a_command_reads_the_same_wherever_it_was_copied_from(command):
    request = read_curl(command)
    assert (request.method, request.url) == ("POST", "https://a.example/?a=1&b=2")
    assert (request.headers, request.data) == ({"prefer": "x"}, ["""{"c":"it's!"}"""])


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        ("/users/${USER}/orders/{order-id}.json", "/users/{USER}/orders/{order-id}.json"),
        ("/rest/api/3/issues/10", "/rest/api/3/issues/{issue_id}"),
        ("/3/movies/507f1f77bcf86cd799439011", "/3/movies/{movie_id}"),
        (
            "/customers/cus_AbcdEfGhIjKlMn/payment_methods",
            "/customers/{customer_id}/payment_methods",
        ),
    ],
)
def test_the_ids_in_a_path_become_arguments_and_its_version_does_not(pasted, path):
    made = bound(f"curl https://a.example{pasted}")
    assert (made.notes.binding["path"], list(gaps(made))) == (path, [])


def test_what_differs_in_each_call_is_not_pinned():
    made = bound("curl https://a.example?continuationToken=x -H 'Idempotency-Key: 1'")
    assert places(made) == {"continuationToken": "query", "idempotency-key": "header"}


@pytest.mark.parametrize(
    "rest",
    [
        " -d hunter2",
        " -H 'Bearer hunter2'",
        "/hunter2hunter2hunter2/7",
        " --data-urlencode hunter2",
    ],
)
def test_a_value_never_becomes_a_name(rest):
    assert "hunter2" not in json.dumps(bound(f"curl https://a.example{rest}").document).lower()
