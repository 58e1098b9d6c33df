import os
import re
from typing import Any

import click

from toolstudio.cli.console import notify, printable, read_file, translate, translator
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_object, inline

# The address of any page of a toolset will do, and so will the API's.
_TOOLSET_URL = re.compile(r"(https?://.+?)(?:/api)?/toolsets/([0-9a-z]+)(?:[/?#].*)?", re.I)
_SECONDS, _LONGEST_VALUE = 120, 300
_LISTS = {
    "added": Message("Added: {names}"),
    "changed": Message("Changed: {names}"),
    "deleted": Message("Deleted: {names}"),
    "missing": Message("No longer in the file, and kept until you pass --delete: {names}"),
    "leftOut": Message("Left out or deleted in the studio, until you pass --add: {names}"),
}


@click.command(
    help=translate(
        Message(
            "Merge FILE, or - for standard input, into the toolset at URL. The token is in "
            "TOOLSTUDIO_TOKEN. Exits with 1 if there are conflicts."
        )
    )
)
@click.argument("file")
@click.argument("url")
@click.option(
    "--take",
    multiple=True,
    metavar="CONFLICT",
    help=translate(Message("Take the file's value here. May be repeated.")),
)
@click.option(
    "--keep",
    multiple=True,
    metavar="CONFLICT",
    help=translate(Message("Keep the studio's value here. May be repeated.")),
)
@click.option(
    "--prefer",
    type=click.Choice(["studio", "file"], case_sensitive=False),
    help=translate(Message("Who wins any other conflict.")),
)
@click.option(
    "--add",
    multiple=True,
    metavar="TOOL",
    help=translate(Message("Bring in a tool that was left out. May be repeated.")),
)
@click.option(
    "--overrule",
    multiple=True,
    nargs=2,
    metavar="OLD NEW",
    help=translate(Message("Say that a guessed rename is none. May be repeated.")),
)
@click.option(
    "--delete", is_flag=True, help=translate(Message("Delete the tools that FILE no longer has."))
)
@click.option("--dry-run", is_flag=True, help=translate(Message("Only say what would change.")))
@click.pass_context
def push(context: click.Context, /, file: str, url: str, dry_run: bool, **choices: Any) -> None:
    from toolstudio.design.merge.conflicts import GuessedRename

    choices["overrule"] = [GuessedRename(*names).id for names in choices["overrule"]]
    query = {key: value for key, value in (choices | {"dryRun": dry_run}).items() if value}
    reply = _send(_imports_url(url), query, read_file(file))
    if "conflicts" in reply:
        _print_conflicts(reply)
        context.exit(1)
    _print_outcome(reply)


def _imports_url(url: str) -> str:
    if not (match := _TOOLSET_URL.fullmatch(url)):
        raise BadInput(Message("Give the address of the toolset, as your browser shows it."))
    return f"{match[1]}/api/toolsets/{match[2]}/imports"


def _send(url: str, query: JsonObject, body: bytes) -> JsonObject:
    """No redirect is followed, so the token goes to this address and nowhere else."""
    import httpx2

    if not re.fullmatch(r"[!-~]+", token := os.environ.get("TOOLSTUDIO_TOKEN", "").strip()):
        raise BadInput(
            Message("Put an “Edit directly” token from your Account page in TOOLSTUDIO_TOKEN.")
        )
    headers = {"Authorization": f"Bearer {token}", "Accept-Language": translator.language}
    try:
        response = httpx2.post(url, params=query, content=body, headers=headers, timeout=_SECONDS)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        reason = str(error) or type(error).__name__
        raise BadInput(Message("The studio did not answer: {reason}", reason=reason)) from error
    is_json = response.headers.get("content-type", "").startswith("application/json")
    match reply := as_object(response.json() if is_json else None):
        case {"conflicts": list()} | {"changedSettings": bool()}:
            return reply
        case {"error": str(reason), "details": list(details)}:
            raise BadInput(
                Message("The studio refused it: {reason}", reason=" ".join([reason, *details]))
            )
    raise BadInput(Message("The server answered HTTP {status}.", status=response.status_code))


def _print_conflicts(reply: JsonObject) -> None:
    sides = {"studio": Message("In the studio"), "file": Message("In the file")}
    for conflict in reply["conflicts"]:
        click.secho(printable(conflict["id"]), bold=True)
        for side, label in sides.items():
            value = inline(conflict[side]) if side in conflict else translate(Message("Removed"))
            cut = value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…"
            click.echo(f"  {translate(label)}: {printable(cut)}")
    notify(Message("Nothing was stored. Settle each conflict with --take, --keep or --prefer."))


def _print_outcome(reply: JsonObject) -> None:
    for notice in reply["notices"]:
        click.echo(printable(notice), err=True)
    lines = [it.with_values({"names": ", ".join(reply[k])}) for k, it in _LISTS.items() if reply[k]]
    if reply["changedSettings"]:
        lines.append(Message("The toolset's settings changed."))
    for line in lines or [Message("No changes.")]:
        click.echo(printable(translate(line)))
