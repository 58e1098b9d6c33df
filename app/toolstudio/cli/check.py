import click

from toolstudio.cli.console import print_error, profile_option, read_design, read_file, translate
from toolstudio.clients.registry import CLIENTS
from toolstudio.errors import BadInput, StudioError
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
@profile_option
@click.option(
    "--baseline",
    metavar="OLD",
    help=translate(
        Message("Fail only on errors and warnings that OLD lacks, or on a lower score.")
    ),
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
    type=click.Choice(["text", "json", "github", "sarif"], case_sensitive=False),
    default="text",
    help=translate(
        Message("github prints annotations for GitHub Actions, and sarif a log for code scanning.")
    ),
)
@click.option(
    "--hints", is_flag=True, help=translate(Message("List every hint, rather than a summary."))
)
@click.option(
    "--no-cache", is_flag=True, help=translate(Message("Analyse every tool, and store nothing."))
)
@click.pass_context
def check(
    context: click.Context,
    files: tuple[str, ...],
    clients: tuple[str, ...],
    profile: str | None,
    baseline: str | None,
    min_score: float,
    style: str,
    hints: bool,
    no_cache: bool,
) -> None:
    from toolstudio.analysis.baseline import compare_with_baseline
    from toolstudio.analysis.rubric.report import report_on
    from toolstudio.cli.analysis_cache import with_cache
    from toolstudio.cli.check_output import print_results
    from toolstudio.cli.checked_file import CheckedFile, UnusableFile
    from toolstudio.cli.processes import analyse_on_all_cores
    from toolstudio.design.profile_design import for_profile
    from toolstudio.design.toolset import for_clients

    earlier = None
    if baseline is not None:
        if len(files) > 1 or files[0] == baseline == "-":
            raise BadInput(Message("--baseline compares one FILE with an earlier version of it."))
        earlier = for_profile(read_design(baseline, read_file(baseline)).design, profile)
        earlier = for_clients(earlier, list(clients))
    results: list[CheckedFile | UnusableFile] = []
    for path in files:
        try:
            imported = read_design(path, read_file(path))
            design = for_profile(imported.design, profile)
        except StudioError as error:
            print_error(error)
            results.append(UnusableFile(path, error))
            continue
        design = for_clients(design, list(clients))
        analyse = analyse_on_all_cores if no_cache else with_cache(analyse_on_all_cores, path)
        report = report_on(design, analyse)
        comparison = compare_with_baseline(design, report, earlier) if earlier else None
        ids = {tool.id for tool in design.tools}
        positions = [at for at, tool in enumerate(imported.design.tools) if tool.id in ids]
        results.append(
            CheckedFile(path, imported.json_text, report, comparison, min_score, hints, positions)
        )
    print_results(results, style)
    context.exit(
        max(2 if isinstance(each, UnusableFile) else int(not each.passes) for each in results)
    )
