"""The `sswe` command. Each verb imports what it needs when it runs, so that all start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from sswe.errors import InputError

app = typer.Typer(
    help="Sentiment analysis for any language, from posts that emojis label.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Texts = Annotated[str, typer.Argument(help="A file, folder or glob; - is standard input.")]
Config = Annotated[
    Path | None, typer.Option("--configfile", help="Settings to lay over ./config.yaml.")
]
TextColumn = Annotated[str | None, typer.Option(help="The column or field that holds the text.")]
Encoding = Annotated[str | None, typer.Option(help="The input's encoding, if not UTF-8.")]
InputFormat = Annotated[
    str | None, typer.Option(help="jsonl, json, csv, tsv, text, parquet, xlsx or xml.")
]


@app.command()
def init(folder: Annotated[Path, typer.Argument()] = Path()) -> None:
    """Start a project: a folder with a config.yaml to fill in."""
    from sswe.commands.project import init_project

    typer.echo(init_project(folder))


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
def run(context: typer.Context) -> None:
    """Run the workflow in this folder. Takes Snakemake's arguments."""
    from sswe.commands.project import run_workflow

    run_workflow(sys.argv[sys.argv.index(str(context.info_name)) + 1 :])


@app.command()
def clean(
    file: Texts = "-",
    configfile: Config = None,
    text: TextColumn = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
) -> None:
    """Print each post's tokens and emoji label, as JSON Lines."""
    from sswe.commands.clean import print_cleaned
    from sswe.commands.options import settings_from, source_from

    source = source_from(file, text=text, encoding=encoding, format=input_format)
    print_cleaned(source, settings_from(configfile))


def main() -> None:
    try:
        app()
    except BrokenPipeError:
        # The reader has what it wanted, as `head` does. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
