import click

from app.cli.console import complain, read_design, read_file, say
from app.spec.design import CLIENTS, Design, Header
from app.spec.errors import StudioError
from app.spec.message import Message


@click.command(
    help=say(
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
    help=say(Message("Check for this client instead of the file's own. May be repeated.")),
)
@click.option(
    "--min-score",
    type=click.FloatRange(0, 12),
    default=0.0,
    help=say(Message("Fail below this score, out of 12.")),
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"], case_sensitive=False),
    default="text",
    help=say(Message("github prints annotations for GitHub Actions.")),
)
@click.option("--hints", is_flag=True, help=say(Message("List every hint, rather than a summary.")))
@click.pass_context
def check(
    context: click.Context,
    files: tuple[str, ...],
    clients: tuple[str, ...],
    min_score: float,
    style: str,
    hints: bool,
) -> None:
    from app.cli.check_output import PRINTERS, Checked, print_unusable
    from app.rubric.report import report_on

    status = 0
    for path in files:
        try:
            imported = read_design(path, read_file(path))
        except StudioError as error:
            complain(error)
            print_unusable(path, error, style)
            status = 2
            continue
        report = report_on(_targeting(imported.design, clients))
        checked = Checked(path, imported.json_text, report, min_score, hints)
        PRINTERS[style](checked)
        status = max(status, int(not checked.passes))
    context.exit(status)


def _targeting(design: Design, clients: tuple[str, ...]) -> Design:
    chosen = {"clients": list(clients)} if clients else {}
    return Design(Header(design.header.fields | chosen), design.tools)
