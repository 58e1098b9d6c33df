from pathlib import Path

import click

from app.cli.console import about, notify, print_document, read_design, read_file, say
from app.spec.errors import BadInput
from app.spec.message import Message


@click.command(help=say(Message("Convert FILE, or - for standard input, to another format.")))
@click.argument("file")
@click.option(
    "--to",
    "format_name",
    required=True,
    metavar="FORMAT",
    help=say(Message("mcp, design or python.")),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help=say(Message("The file to write, or the folder for python. Otherwise it is printed.")),
)
def export(file: str, format_name: str, output: Path | None) -> None:
    from app.formats.exports import format_named
    from app.services.folders import write_project

    format_ = format_named(format_name)
    if format_.is_folder and output is None:
        raise BadInput(Message("This format is a folder. Say where to put it with `-o`."))
    files = format_.files(read_design(file, read_file(file)))
    if output is None:
        print_document(files[0].text)
        return
    try:
        if format_.is_folder:
            for notice in write_project(files, output):
                notify(notice)
        else:
            with click.open_file(output, "wb", atomic=True) as target:
                target.write(files[0].text.encode())
    except OSError as error:
        raise BadInput(about(str(output), error.strerror)) from error
    notify(Message("Wrote `{path}`.", path=output))
