from pathlib import Path

import click

from toolstudio.cli.console import (
    notify,
    read_design,
    read_file,
    translate,
    with_path,
)
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


@click.command(
    help=translate(
        Message("Print the diff of the safe fixes for FILE. Exits with 1 if it has any.")
    )
)
@click.argument("file")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="ID",
    help=translate(Message("Apply this rule's fixes instead, safe or not. May be repeated.")),
)
@click.option("--write", is_flag=True, help=translate(Message("Change the file.")))
@click.pass_context
def fix(context: click.Context, file: str, rules: tuple[str, ...], write: bool) -> None:
    from toolstudio.analysis.diff.text import unified_diff
    from toolstudio.bulk.edit import BulkContext
    from toolstudio.bulk.findings import FixFindings
    from toolstudio.cli.processes import analyse_on_all_cores
    from toolstudio.formats.detect import text_of
    from toolstudio.formats.in_place import rewritten

    if write and file == "-":
        raise BadInput(Message("--write needs a file."))
    imported = read_design(file, data := read_file(file))
    result = FixFindings(rules=rules).run(
        BulkContext(imported.design, translate, analyse_on_all_cores)
    )
    new = rewritten(old := text_of(data), imported, result.design)
    click.echo(unified_diff(Path(file), old.encode(), new.encode()), nl=False)
    for caution in result.cautions:
        notify(caution)
    if new == old:
        notify(Message("There is nothing to change."))
    elif write:
        _write(Path(file), new)
    else:
        context.exit(1)


def _write(path: Path, text: str) -> None:
    from toolstudio.whole_files import write_files

    try:
        write_files({path: text.encode()})
    except OSError as error:
        raise BadInput(with_path(str(path), error.strerror)) from error
    notify(Message("Wrote `{path}`.", path=path))
