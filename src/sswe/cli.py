"""The `sswe` command. Each verb imports what it needs when it runs, so that all start quickly."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from sswe import InputError, load
from sswe.commands.options import INPUT, LABELS, overrides_from, source_from, with_options

app = typer.Typer(
    help="Sentiment analysis for any language, from posts that emojis label.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Texts = Annotated[str, typer.Argument(help="A file, folder or glob; - is standard input.")]
ModelFolder = Annotated[Path, typer.Argument(help="A model folder, such as results/model.")]
Config = Annotated[
    Path | None, typer.Option("--configfile", help="Settings to lay over ./config.yaml.")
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
@with_options(INPUT)
def clean(file: Texts = "-", configfile: Config = None, **options: Any) -> None:
    """Print each post's tokens and emoji label, as JSON Lines."""
    from sswe.commands.clean import print_cleaned

    print_cleaned(source_from(file, **options), overrides_from(configfile))


@app.command()
def check(configfile: Config = None) -> None:
    """Check the settings, and show what is understood of a sample of each input."""
    from sswe.commands.check import check_inputs

    for line in check_inputs(overrides_from(configfile)):
        typer.echo(line)


@app.command()
@with_options(INPUT)
def predict(
    model: ModelFolder,
    file: Texts = "-",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, instead of standard output.")
    ] = None,
    format: Annotated[
        str | None, typer.Option(help="Write jsonl, json, csv, tsv or parquet. Default: by suffix.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the words that moved each score.")
    ] = False,
    threads: Annotated[int, typer.Option(min=1, help="Cores to use.")] = 1,
    **options: Any,
) -> None:
    """Add to each text its label, its score and the probability of each class."""
    from sswe.commands.predict import write_predictions

    write_predictions(model, source_from(file, **options), output, format, explain, threads)


@app.command()
@with_options(INPUT | LABELS)
def evaluate(
    model: ModelFolder,
    gold: Annotated[str, typer.Argument(help="A labelled set.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    **options: Any,
) -> None:
    """Score the labels that a model gives a labelled set: F1, accuracy and AUC, in percent."""
    from sswe.commands.evaluate import evaluate

    typer.echo(evaluate(load(model), source_from(gold, **options), as_json))


@app.command()
def neighbors(
    vectors: Annotated[Path, typer.Argument(help="A .vec file, or a model folder.")],
    word: str,
    top: Annotated[int, typer.Option(min=1, help="How many to list.")] = 10,
) -> None:
    """List a word's nearest neighbours, with their cosines."""
    from sswe.commands.neighbors import nearest_words

    for neighbor, cosine in nearest_words(vectors, word, top):
        typer.echo(f"{neighbor}\t{cosine:.3f}")


def main() -> None:
    # A console's encoding may lack emojis, or a whole script.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
