"""The `sswe` command. Each verb imports what it needs when it runs, so that all start quickly."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from sswe import InputError, load
from sswe.commands.options import DATED, INPUT, LABELS, checked, source_of, with_options

app = typer.Typer(
    help="Sentiment analysis for any language, from posts that emojis label.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Texts = Annotated[str, typer.Argument(help="A file, folder or glob; - is standard input.")]
ModelFolder = Annotated[Path, typer.Argument(help="A model folder, such as results/model.")]
Threads = Annotated[int, typer.Option(min=1, help="Cores to use.")]
# Beyond four, the threads mostly wait for each other.
CORES = min(4, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)
Config = Annotated[
    Path | None, typer.Option("--configfile", help="Settings to lay over ./config.yaml.")
]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"sswe {version('sswe')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def init(folder: Annotated[Path, typer.Argument()] = Path()) -> None:
    """Start a project: a folder with a config.yaml to fill in."""
    from sswe.commands.project import init_project

    typer.echo(init_project(folder))


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
    options_metavar="[TARGET]... [OPTIONS]",
)
def run(context: typer.Context) -> None:
    """Run the workflow in this folder. Takes Snakemake's arguments.

    A target is corpus, embeddings, lexicon, table, teacher, model, report or trends. With none, it
    makes all that config.yaml allows, and redoes only what has changed.

    \b
      -n, --dry-run             List the jobs, and why each would run.
      -c, --cores N             Use N cores. Default: all.
      --configfile FILE         Lay settings over ./config.yaml.
      --config KEY=VALUE        Change a setting for this run. Put it last.
      -d, --directory FOLDER    Work in another folder.
      --profile profiles/slurm  Submit the jobs to SLURM.
      -k, --keep-going          Go on with other jobs after one fails.
      -R, --forcerun RULE       Redo a rule's jobs.
      --unlock                  Free the folder after a run was killed.

    `snakemake --help` lists the rest.
    """
    from sswe.commands.project import run_workflow

    arguments = sys.argv[sys.argv.index(str(context.info_name)) + 1 :]
    if {"-h", "--help"} & set(arguments):
        typer.echo(context.get_help())
    else:
        run_workflow(arguments)


@app.command()
@with_options(INPUT)
def clean(file: Texts = "-", configfile: Config = None, **options: Any) -> None:
    """Print each post's tokens and emoji label, as JSON Lines."""
    from sswe.commands.check import print_cleaned

    print_cleaned(source_of(file, **options), configfile)


@app.command()
def check(configfile: Config = None) -> None:
    """Check the settings, and show what is understood of a sample of each input."""
    from sswe.commands.check import check_inputs

    for line in check_inputs(configfile):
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
        str | None,
        typer.Option(help="Write jsonl, json, csv, tsv, parquet or xlsx. Default: by suffix."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the words that moved each score.")
    ] = False,
    threads: Threads = CORES,
    **options: Any,
) -> None:
    """Add to each text its label, its score and the probability of each class."""
    if "numpy" not in sys.modules:  # The model has its own threads, and BLAS's would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from sswe.commands.predict import write_predictions

    write_predictions(model, source_of(file, **options), output, format, explain, threads)


@app.command()
@with_options(DATED | INPUT)
def trend(
    model: ModelFolder,
    files: Annotated[list[str], typer.Argument(help="Files, folders or globs of posts.")],
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="A .html, .csv, .tsv or .xlsx file. Repeatable."),
    ] = None,
    by: Annotated[str, typer.Option(help="A period: day, week or month.")] = "month",
    zone: Annotated[str, typer.Option(help="Where days begin, such as Europe/Paris.")] = "UTC",
    once: Annotated[bool, typer.Option("--once", help="Count a text once in a period.")] = False,
    correct: Annotated[
        bool, typer.Option(help="Correct the shares for the model's mistakes on Train.")
    ] = True,
    keyword: Annotated[
        list[str] | None,
        typer.Option(help="Also follow the posts that hold any of: screen,display. Repeatable."),
    ] = None,
    threads: Threads = CORES,
    **options: Any,
) -> None:
    """Follow sentiment over time, and show what moved it."""
    from sswe.commands.trend import follow
    from sswe.trends.view import View

    keywords = [words.split(",") for words in keyword or []]
    view = checked(View, by=by, zone=zone, once=once, correct=correct, keywords=keywords)
    sources = [source_of(file, **options) for file in files]
    for note in follow(model, sources, view, output or [Path("-")], threads):
        typer.echo(note, err=True)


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

    typer.echo(evaluate(load(model), source_of(gold, **options), as_json))


@app.command()
@with_options({"language": DATED["language"]} | INPUT)
def sample(
    model: ModelFolder,
    files: Annotated[list[str], typer.Argument(help="Files, folders or globs of texts.")],
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="How many texts.")] = 500,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A new .xlsx, .csv, .tsv or .jsonl file.")
    ] = Path("to-label.xlsx"),
    skip: Annotated[
        list[str] | None,
        typer.Option(help="Leave out this file's texts, such as an earlier round. Repeatable."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other texts.")] = 0,
    **options: Any,
) -> None:
    """Choose distinct texts to label. Once `label` is filled in, the file is a gold set."""
    from sswe.commands.sample import write_sample

    sources = [source_of(file, **options) for file in files]
    earlier = [source_of(file, None, None) for file in skip or []]
    typer.echo(write_sample(model, sources, earlier, count, seed, output), err=True)


@app.command()
def neighbors(
    vectors: Annotated[Path, typer.Argument(help="A file of vectors, or a model folder.")],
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
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:  # As under nohup.
            signal.signal(stop, lambda number, _: sys.exit(128 + number))  # Drafts are removed.
    # Imports and blocks of records make many objects and few cycles, and searching them is slow.
    gc.set_threshold(200_000)
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    finally:
        gc.freeze()  # Spares the searches at exit.
