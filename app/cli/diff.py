import click

from app.cli.console import read_design, read_file, say
from app.spec.message import Message


@click.command(
    help=say(Message("List what changed from OLD to NEW. Exits with 1 if it may break callers."))
)
@click.argument("old")
@click.argument("new")
@click.option(
    "--format", "style", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
@click.pass_context
def diff(context: click.Context, old: str, new: str, style: str) -> None:
    from app.changes.change import any_breaks
    from app.changes.designs import changes_between
    from app.cli.diff_output import print_json, print_text
    from app.rubric.report import report_on

    before, after = (read_design(path, read_file(path)) for path in (old, new))
    changes = changes_between(before, after)
    (print_json if style == "json" else print_text)(changes, report_on(before), report_on(after))
    context.exit(int(any_breaks(changes)))
