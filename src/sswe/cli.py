"""The `sswe` command. Each verb imports what it needs when it runs, so that all start quickly."""

import os
import re
import shlex
import signal
import sys
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from sswe import InputError, load

if TYPE_CHECKING:
    from sswe.formats.source import Source

Command = Callable[..., None]
T = TypeVar("T")

INPUT = {
    "text": (str, "The column or field that holds the text."),
    "encoding": (str, "The input's encoding, if not UTF-8."),
    "input_format": (str, "jsonl, json, csv, tsv, text, parquet, xlsx or xml."),
    "sheet": (str, "The workbook's sheet."),
    "delimiter": (str, "The character between a table's cells."),
    "columns": (str, "Names for a table with no header: label,text."),
}
LABELS = {"label": (str, "The column that holds the label.")} | dict.fromkeys(
    ("positive", "negative", "neutral", "ignore"),
    (list[str], "A label with this meaning. Repeatable."),
)
DATED = {
    "time": (str, "The column that holds the time."),
    "time_format": (str, "The times' format, such as %d/%m/%Y."),
    "group": (str, "A column to split the periods by."),
    "language": (str, "Keep only the posts marked with this language."),
}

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


def _with_options(options: dict[str, Any]) -> Callable[[Command], Command]:
    """Shows Typer these options in place of a command's last parameter, `**options`.

    The library's errors name an option as a config does, and the command's name its flag.
    """

    def as_flag(found: re.Match[str]) -> str:
        name = "input_format" if found[1] == "format" else found[1]
        value = (found[2] or "").strip("'")
        if value.startswith("["):
            value = value.strip("[]").replace(", ", ",")
        flag = f"--{name.replace('_', '-')} {value and shlex.quote(value)}".strip()
        return f"`{flag}`" if name in options else found[0]

    def declare(command: Command) -> Command:
        @wraps(command)
        def with_flags(**arguments: Any) -> None:
            try:
                command(**arguments)
            except InputError as error:
                raise InputError(re.sub(r"`(\w+)(?:: ([^`]+))?`", as_flag, str(error))) from None

        *parameters, _ = signature(command).parameters.values()
        for name, (kind, help) in options.items():
            typed: Any = Annotated[kind | None, typer.Option(help=help)]
            parameters += [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=typed)]
        vars(with_flags)["__signature__"] = signature(command).replace(parameters=parameters)
        return with_flags

    return declare


def _source(path: str, input_format: str | None, columns: str | None, **rest: Any) -> "Source":
    from sswe.formats.source import Source

    names = columns.split(",") if columns else None
    return _checked(Source, path=path, format=input_format, columns=names, **rest)


def _checked(kind: Callable[..., T], **fields: Any) -> T:
    from pydantic import ValidationError

    try:
        return kind(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        named = f"{fault['loc'][0]}: {fault['msg']}"
        raise InputError(named.partition(": Value error, ")[2] or named) from None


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
@_with_options(INPUT)
def clean(file: Texts = "-", configfile: Config = None, **options: Any) -> None:
    """Print each post's tokens and emoji label, as JSON Lines."""
    from sswe.commands.check import print_cleaned

    print_cleaned(_source(file, **options), configfile)


@app.command()
def check(configfile: Config = None) -> None:
    """Check the settings, and show what is understood of a sample of each input."""
    from sswe.commands.check import check_inputs

    for line in check_inputs(configfile):
        typer.echo(line)


@app.command()
@_with_options(INPUT)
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
    from sswe.commands.predict import write_predictions

    write_predictions(model, _source(file, **options), output, format, explain, threads)


@app.command()
@_with_options(DATED | INPUT)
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
    view = _checked(View, by=by, zone=zone, once=once, correct=correct, keywords=keywords)
    sources = [_source(file, **options) for file in files]
    for note in follow(model, sources, view, output or [Path("-")], threads):
        typer.echo(note, err=True)


@app.command()
@_with_options(INPUT | LABELS)
def evaluate(
    model: ModelFolder,
    gold: Annotated[str, typer.Argument(help="A labelled set.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    **options: Any,
) -> None:
    """Score the labels that a model gives a labelled set: F1, accuracy and AUC, in percent."""
    from sswe.commands.evaluate import evaluate

    typer.echo(evaluate(load(model), _source(gold, **options), as_json))


@app.command()
@_with_options({"language": DATED["language"]} | INPUT)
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

    sources = [_source(file, **options) for file in files]
    earlier = [_source(file, None, None) for file in skip or []]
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
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Drafts are removed.
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
