"""Made-up files in the shapes of real exports and posts, through the commands."""

import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sswe import InputError
from sswe.cli import app

CASES = Path(__file__).parent / "cases"
MODEL = Path(__file__).parents[1] / "model" / "format-1"


@pytest.fixture(autouse=True)
def among_the_cases(monkeypatch):
    monkeypatch.chdir(CASES)


def sswe(command):
    arguments = [str(MODEL) if word == "MODEL" else word for word in shlex.split(command)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def answers(command):
    return [json.loads(line) for line in sswe(command).splitlines()]


# Each post's tokens, after + if it is positive and - if it is negative.
CLEANED = {
    "scweet.csv --text Embedded_text": [
        "+ quelle belle journée 😊",
        "- encore un train annulé 😡",
    ],
    "index-and-kind.csv --text commentaire": [
        "+ super vidéo 😊",
        "- son horrible 😡",
        "+ merci beaucoup 👍",
    ],
    "less-than-three.txt": [
        "battery lasts < 3 hours , useless",
        "chambre sale , < 3 m2 , à fuir",
    ],
    "telegram.json": ["+ super soirée 😊", "- son horrible 😡"],
    "telegram.json --text messages.text": ["+ super soirée 😊", "- son horrible 😡"],
    "telegram-pieces.jsonl": ["+ super soirée 😊", "- vraiment nul 😡"],
    "word-before-link.txt": ["concert magnifique", "très déçu . prix / qualité mauvais"],
    "short-post-ellipsis.txt": ["je suis tellement déçue ..."],
    "at-inside-word.txt": ["estamos cansad @ s y hart @ s", "what a load of cr @ p"],
    "dotted-handle.txt": ["+ merci 😊", "+ bravo 👏"],
    "bluesky-handles.jsonl": ["+ merci 😊", "+ merci 😊"],
    "youtube-html.csv": ["+ 1 : 23 best part love it 😍"],
    "review-breaks.csv": ["a fine cast . a dull plot ."],
    "short-codes.txt": [
        "+ great work 👍 😍",
        "- build failed again 😞",
        "- lost the final ( so sad 😢 )",
    ],
    "mastodon-shortcode.jsonl": ["quelle horreur ( vraiment )"],
    "backslash-quotes.csv": ['- they call it " fresh " , sure 😒', "+ lovely place 😊"],
    "bare-quotes.csv": ['- she said " never again " and left 😞', "+ lovely place 😊"],
    r"delimiter-backslash-t.txt --columns label,text --delimiter '\t'": [
        "quel régal",
        "plus jamais ça",
    ],
    "x-posts.jsonl": [
        "+ début du long message qui est coupé ici et finit bien 😊",
        "- quelle journée vraiment horrible 😢",
    ],
    "personal-data.txt": [
        "+ appelle - moi au <number> ou au <number> 😊",
        "- écris à <email> , carte <number> 😡",
    ],
}


@pytest.mark.parametrize("arguments", CLEANED)
def test_tokens_and_labels(arguments):
    signs = {"positive": ["+"], "negative": ["-"], None: []}
    posts = answers(f"clean {arguments}")
    assert [" ".join(signs[post["label"]] + post["tokens"]) for post in posts] == CLEANED[arguments]


@pytest.mark.parametrize(("name", "count"), [("kaomoji.txt", 3), ("kaomoji-other-faces.txt", 2)])
def test_a_sweating_face_does_not_wink(name, count):
    posts = answers(f"clean {name}")
    assert [(post["label"], ";)" in post["tokens"]) for post in posts] == [(None, False)] * count


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("predict MODEL index-and-kind.csv", "line 1: .*'commentaire', 'type'.*`--text NAME`"),
        ("clean index-unknown-column.csv", "line 1: .*'auteur', 'avis'"),
        ("clean scweet.csv", "`--text Embedded_text`"),
        ("clean whatsapp-iphone.txt", "chat export.*WhatsApp.*`--input-format text`"),
        ("clean whatsapp-android.txt", "chat export.*WhatsApp"),
        ("clean pandas-default.json", 'orient="records"'),
        ("evaluate MODEL notice-no-header.csv --columns id,text,label", "lines above the data"),
        ("evaluate MODEL french-labels.csv", r"`--positive \.\.\.`, `--negative \.\.\.`"),
        ("clean tabs-no-header.tsv", "`--columns label,text`"),
        ("clean to-xls.csv --delimiter ab", r"`--delimiter` .*\\t for a tab"),
        ("clean to-xls.csv --encoding hex", "`--encoding`"),
        ("clean to-xls.csv --input-format xls", "`--input-format` takes jsonl"),
    ],
)
def test_a_refusal_names_its_cause_and_the_flag(command, message):
    with pytest.raises(InputError, match=message):
        sswe(command)


def test_a_suggested_flag_can_be_pasted(tmp_path):
    (tmp_path / "a.csv").write_text("Full text,body\na,b\n")
    with pytest.raises(InputError, match="`--text 'Full text'` or `--text body`"):
        sswe(f"clean '{tmp_path}/a.csv'")


def test_tabs_are_not_commas():
    rows = answers("predict MODEL tabs-no-header.tsv --columns label,text")
    assert [(row["input_label"], row["text"]) for row in rows] == [
        ("pos", "Quel régal, on reviendra"),
        ("neg", "Horrible, merci bien"),
    ]


@pytest.mark.parametrize(
    ("arguments", "counts"),
    [
        ("tabs-trailing-tab.txt --columns id,label,text", (3, 2)),
        ("french-labels.csv --positive Positif --negative Négatif", (2, 2)),
    ],
)
def test_every_row_is_evaluated(arguments, counts):
    [scores] = answers(f"evaluate MODEL {arguments} --json")
    assert (scores["n"], scores["n_polar"]) == counts


def test_long_ids_keep_their_digits():
    rows = answers("predict MODEL long-ids.xlsx")
    assert [row["id"] for row in rows] == ["1204535068812810000", "20240305120000000"]


@pytest.mark.parametrize("name", ["scored.xls", "scored.txt", "scored.ods.gz"])
def test_an_output_suffix_must_name_a_format(tmp_path, name):
    with pytest.raises(InputError, match="jsonl, json, csv, tsv, parquet, xlsx"):
        sswe(f"predict MODEL to-xls.csv -o '{tmp_path / name}'")
    assert not list(tmp_path.iterdir())


def test_a_header_alone_is_answered_with_a_header(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n")
    assert sswe(f"predict MODEL '{tmp_path}/a.csv' --format csv --explain") == (
        "id,text,label,score,p_negative,p_neutral,p_positive,explanation\n"
    )
    assert sswe(f"clean '{tmp_path}/a.csv'") == ""


@pytest.mark.parametrize(
    ("name", "nearest"),
    [("word-with-space.vec", "très bien"), ("word2vec-binary.bin", "bien"), ("glove.txt", "bien")],
)
def test_files_of_vectors(name, nearest):
    assert sswe(f"neighbors {name} bon") == f"{nearest}\t0.991\nnul\t-0.429\n"


def test_unrated_reviews_are_not_negative(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_text(json.dumps({"ratings": str(CASES / "unrated.csv")}))
    shown = sswe("check")
    assert "1 positive, 1 negative" in shown
    assert "no_rating 2" in shown
