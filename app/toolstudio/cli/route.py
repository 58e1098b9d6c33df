import click

from toolstudio.cli.console import print_error, read_design, read_file, translate
from toolstudio.errors import StudioError
from toolstudio.i18n.message import Message


@click.command(
    help=translate(Message("Check each FILE's test questions. Exits with 1 if one is misrouted."))
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--format", "style", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
@click.option(
    "--model",
    "asks_model",
    is_flag=True,
    help=translate(Message("Ask the model in the environment, instead of checking the wording.")),
)
@click.option(
    "--semantic",
    is_flag=True,
    help=translate(Message("Rank by meaning too. Needs the extra `semantic`.")),
)
@click.option(
    "--follow-up",
    "follows_up",
    is_flag=True,
    help=translate(Message("With --model, let the mock answer the calls for several turns.")),
)
@click.option("--yes", is_flag=True, help=translate(Message("Do not ask before spending tokens.")))
@click.pass_context
def route(
    context: click.Context,
    files: tuple[str, ...],
    style: str,
    asks_model: bool,
    semantic: bool,
    follows_up: bool,
    yes: bool,
) -> None:
    from toolstudio.cli import route_output
    from toolstudio.cli.check_output import print_unusable
    from toolstudio.services.embeddings import local_model

    if asks_model and semantic:
        raise click.UsageError(translate(Message("Choose either `--model` or `--semantic`.")))
    if follows_up and not asks_model:
        raise click.UsageError(translate(Message("`--follow-up` needs `--model`.")))
    similarities = local_model.load() if semantic else None
    status = 0
    for path in files:
        try:
            design = read_design(path, read_file(path)).design
            if asks_model:
                status = max(status, route_output.ask_model(path, design, style, yes, follows_up))
            else:
                status = max(status, route_output.check_wording(path, design, style, similarities))
        except StudioError as error:
            print_error(error)
            print_unusable(path, error, style)
            status = 2
    context.exit(status)
