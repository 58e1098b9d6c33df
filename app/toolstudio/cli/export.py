from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolstudio.cli.console import (
    notify,
    print_document,
    profile_option,
    read_design,
    read_file,
    translate,
    with_path,
)
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

if TYPE_CHECKING:
    from toolstudio.design.toolset import Design


@click.command(help=translate(Message("Convert FILE, or - for standard input, to another format.")))
@click.argument("file")
@click.option(
    "--to",
    "format_name",
    required=True,
    metavar="FORMAT",
    help=translate(
        Message("Such as mcp, design, python or openai-chat. A wrong one lists them all.")
    ),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help=translate(
        Message("The file to write, or the folder for python. Otherwise it is printed.")
    ),
)
@profile_option
@click.option(
    "--only",
    multiple=True,
    metavar="TOOL",
    help=translate(Message("Only this tool. May be repeated.")),
)
@click.option(
    "--listing",
    "listed",
    multiple=True,
    metavar="KEY=VALUE",
    help=translate(
        Message("A field that a manifest needs, such as version=1.0.0. May be repeated.")
    ),
)
@click.option(
    "--force",
    is_flag=True,
    help=translate(Message("Replace the output even if it is hand-written, or is the input.")),
)
def export(
    file: str,
    format_name: str,
    output: Path | None,
    profile: str | None,
    only: tuple[str, ...],
    listed: tuple[str, ...],
    force: bool,
) -> None:
    from toolstudio.design.profile_design import for_profile
    from toolstudio.design.toolset import select_by_name
    from toolstudio.formats.registry import format_named
    from toolstudio.services.files import write_export

    format_ = format_named(format_name)
    if format_.archive and output is None:
        raise BadInput(Message("This format is a folder. Say where to put it with `-o`."))
    design = for_profile(read_design(file, read_file(file)).design, profile)
    design = _with_listing(select_by_name(design, only), listed)
    exported = format_.write(design, translate)
    for notice in exported.notices:
        notify(notice)
    if output is None or (output == Path("-") and not format_.archive):
        print_document(exported.files[0].text)
        return
    try:
        notices = write_export(exported.files, format_, output, Path(file), force)
    except OSError as error:
        raise BadInput(with_path(str(output), error.strerror)) from error
    for notice in [*notices, Message("Wrote `{path}`.", path=output)]:
        notify(notice)


def _with_listing(design: "Design", pairs: tuple[str, ...]) -> "Design":
    from toolstudio.design.listing import LABELS
    from toolstudio.design.toolset import Design

    values = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    for key in values.keys() - LABELS:
        known = ", ".join(LABELS)
        raise BadInput(Message("`{key}` is not a field. Use {known}.", key=key, known=known))
    return Design(design.settings.with_listing(values), design.tools) if values else design
