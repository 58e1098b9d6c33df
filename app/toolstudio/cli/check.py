import click

from toolstudio.cli.console import print_error, read_design, read_file, translate
from toolstudio.clients.registry import CLIENTS
from toolstudio.errors import StudioError
from toolstudio.i18n.message import Message


@click.command(
    help=translate(
        Message(
            "Score each FILE, or - for standard input. "
            "Exits with 1 on an error finding or a low score, and with 2 on unusable input."
        )
    )
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--client",
    "clients",
    multiple=True,
    type=click.Choice(list(CLIENTS), case_sensitive=False),
    help=translate(Message("Check for this client instead of the file's own. May be repeated.")),
)
@click.option(
    "--min-score",
    type=click.FloatRange(0, 12),
    default=0.0,
    help=translate(Message("Fail below this score, out of 12.")),
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"], case_sensitive=False),
    default="text",
    help=translate(Message("github prints annotations for GitHub Actions.")),
)
@click.option(
    "--hints", is_flag=True, help=translate(Message("List every hint, rather than a summary."))
)
@click.pass_context
def check(
    context: click.Context,
    files: tuple[str, ...],
    clients: tuple[str, ...],
    min_score: float,
    style: str,
    hints: bool,
) -> None:
    from toolstudio.analysis.rubric.report import report_on
    from toolstudio.cli.check_output import PRINTERS, CheckedFile, print_unusable
    from toolstudio.design.toolset import for_clients

    status = 0
    for path in files:
        try:
            imported = read_design(path, read_file(path))
        except StudioError as error:
            print_error(error)
            print_unusable(path, error, style)
            status = 2
            continue
        report = report_on(for_clients(imported.design, list(clients)))
        checked = CheckedFile(path, imported.json_text, report, min_score, hints)
        PRINTERS[style](checked)
        status = max(status, int(not checked.passes))
    context.exit(status)
