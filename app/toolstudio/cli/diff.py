import click

from toolstudio.cli.console import read_design, read_file, translate
from toolstudio.i18n.message import Message


@click.command(
    help=translate(
        Message("List what changed from OLD to NEW. Exits with 1 if it may break callers.")
    )
)
@click.argument("old")
@click.argument("new")
@click.option(
    "--format", "style", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
@click.option(
    "--drift",
    is_flag=True,
    help=translate(Message("Compare only what a server lists, and exit with 1 on any change.")),
)
@click.pass_context
def diff(context: click.Context, old: str, new: str, style: str, drift: bool) -> None:
    from toolstudio.analysis.diff.change import any_breaks
    from toolstudio.analysis.diff.designs import changes_between, drift_between
    from toolstudio.analysis.rubric.report import reports_on
    from toolstudio.cli.diff_output import print_json, print_text

    before, after = (read_design(path, read_file(path)).design for path in (old, new))
    changes = drift_between(before, after) if drift else changes_between(before, after)
    (print_json if style == "json" else print_text)(changes, *reports_on(before, after))
    context.exit(int(bool(changes) if drift else any_breaks(changes)))
