import click

from toolstudio.analysis.diff.change import Impact
from toolstudio.cli.console import notify, read_design, read_file, translate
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
@click.option(
    "--fail-on",
    type=click.Choice([impact.replace(" ", "-") for impact in Impact], case_sensitive=False),
    help=translate(Message("Exit with 1 only on a change of this impact or a graver one.")),
)
@click.pass_context
def diff(
    context: click.Context, old: str, new: str, style: str, drift: bool, fail_on: str | None
) -> None:
    from toolstudio.analysis.diff.designs import changes_between
    from toolstudio.analysis.diff.drift import drift_between, uncompared_lists
    from toolstudio.analysis.rubric.report import reports_on
    from toolstudio.cli.diff_output import print_changes, print_json, print_totals
    from toolstudio.cli.processes import analyse_on_all_cores

    old_file, new_file = (read_design(path, read_file(path)) for path in (old, new))
    before, after = old_file.design, new_file.design
    if drift:
        changes = drift_between(before, after, is_whole_server=new_file.source.is_whole_server)
        for notice in uncompared_lists(before, after):
            notify(notice)
    else:
        changes = changes_between(before, after)
    if style == "json":
        print_json(changes, *reports_on(before, after, analyse_on_all_cores))
    else:
        print_changes(changes)
        # A server lists none of a design's notes, so its score is lower even without drift.
        if not drift:
            print_totals(*reports_on(before, after, analyse_on_all_cores))
    by_default = Impact.HARMLESS if drift else Impact.POSSIBLY_BREAKING
    least = Impact(fail_on.replace("-", " ")) if fail_on else by_default
    context.exit(int(any(change.impact.is_at_least(least) for change in changes)))
