from pathlib import Path

import click

from toolstudio.cli.console import notify, read_design, read_file, translate, with_path
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


@click.command(
    help=translate(
        Message(
            "Print the diff that brings Python source in line with a design. "
            "Exits with 1 while anything differs."
        )
    )
)
@click.argument("design")
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(True, path_type=Path)
)
@click.option("--write", is_flag=True, help=translate(Message("Change the files, too.")))
@click.pass_context
def apply(context: click.Context, design: str, paths: tuple[Path, ...], write: bool) -> None:
    from toolstudio.design.validity import require_valid
    from toolstudio.source.apply import changes_for
    from toolstudio.whole_files import write_files

    designed = read_design(design, read_file(design)).design
    require_valid(designed)
    try:
        changes = changes_for(designed, paths)
        if write:
            write_files({change.path: change.after for change in changes.files})
    except OSError as error:
        raise BadInput(with_path(error.filename or str(paths[0]), error.strerror)) from error
    for change in changes.files:
        click.echo(change.unified_diff(), nl=False)
    for leftover in changes.leftovers:
        about = ": ".join(filter(None, [leftover.place or design, leftover.subject]))
        notify(with_path(about, leftover.message))
    is_unwritten = bool(changes.files) and not write
    context.exit(int(is_unwritten or any(each.is_difference for each in changes.leftovers)))
