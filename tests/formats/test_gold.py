import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.errors import InputError
from sswe.formats.gold import NEUTRAL, read_gold
from sswe.formats.source import Source


def labelled(*labels):
    return "text,label\n" + "".join(f"t{number},{label}\n" for number, label in enumerate(labels))


def sentence(text, *polarities):
    opinions = "".join(f'<Opinion polarity="{polarity}"/>' for polarity in polarities)
    return f"<sentence><text>{text}</text><Opinions>{opinions}</Opinions></sentence>"


@pytest.mark.parametrize(
    "content",
    [
        'text,label\n"bon, très",positive\nNA,negative\n',
        "\ufefftext;label\r\nbon, très;POS\r\nNA; Neg \r\n",
        " Text \tSentiment\nbon, très\t1\nNA\t0\n",
        'Set 2, by Ana\n,\n\nlabel,text\n\n+1,"bon, très"\n,\n-1.0,NA\n',
        'text, label\n"bon, très", "pos"\nNA, "neg"\n',
        "sep=;\nid;text;label;comment\n1;bon, très;1,0\n2;NA;0,0;unsure;;\n",
        'text,label\r\r\n"bon, très",1\r\r\nNA,0\r\r\n',
    ],
)
def test_spreadsheets_as_people_save_them(entry, content):
    gold = read_gold(entry("a.csv", content))
    assert (gold.texts, gold.labels, gold.left_out) == (["bon, très", "NA"], [1, 0], {})


def test_line_breaks_in_quotes(entry):
    gold = read_gold(entry("a.csv", 'text;label\r\n"a\r\n\r\nb";1\r\nc;0\r\n'))
    assert gold.texts == ["a\r\n\r\nb", "c"]


def test_json_labels_may_be_numbers(entry):
    content = '{"text": "a", "label": 1}\n{"text": "b", "label": 0}\n{"text": "c", "label": null}'
    gold = read_gold(entry("a.jsonl", content))
    assert (gold.labels, gold.left_out) == ([1, 0], {"no label": 1})


def test_a_label_may_be_alone_in_a_list(entry):
    content = '[{"text":"a","label":["pos"]},{"text":"b","label":["neg"]},{"text":"c","label":[]}]'
    gold = read_gold(entry("a.json", content))
    assert (gold.labels, gold.left_out) == ([1, 0], {"no label": 1})


def test_rows_without_a_class_are_counted(entry):
    gold = read_gold(
        entry("a.csv", labelled("pos", "neg", "objective", "mixed", "", "N/A") + " ,pos\n")
    )
    assert gold.labels == [1, 0, NEUTRAL]
    assert gold.left_out == {"mixed": 1, "no label": 2, "empty": 1}
    assert len(set(gold.groups)) == 3


def test_zero_is_neutral_beside_minus_one(entry):
    assert read_gold(entry("a.csv", labelled(1, 0, -1))).labels == [1, NEUTRAL, 0]


@pytest.mark.parametrize("labels", [(0, 1, 2), (1, 2), (0, 4), ("pos", "neg", 0), ("oui", "non")])
def test_other_labels_are_never_guessed(entry, labels):
    with pytest.raises(InputError, match=r"a.csv, line \d: .*positive: \[") as error:
        read_gold(entry("a.csv", labelled(*labels)))
    assert all(f"'{label}'" in str(error.value) for label in labels)


def test_a_mapping_gives_the_labels(entry):
    content = labelled(2, 1, 0, "?", "Très Bien")
    options = {"positive": [2, "très bien"], "neutral": [1], "negative": [0], "ignore": ["?"]}
    gold = read_gold(entry("a.csv", content, **options))
    assert (gold.labels, gold.left_out) == ([1, NEUTRAL, 0, 1], {"ignored": 1})


def test_a_mapping_must_be_whole_and_consistent(entry):
    with pytest.raises(InputError, match="line 3: the meaning of the label '1'"):
        read_gold(entry("a.csv", labelled(2, 1, 0), positive=[2], negative=[0]))
    with pytest.raises(InputError, match="two meanings"):
        read_gold(entry("a.csv", labelled(1, 0), positive=[1], negative=[0, 1]))


def test_named_columns_and_groups(entry):
    content = "avis,note,auteur\na,1,x\nb,0,x\nc,0,y\n"
    gold = read_gold(entry("a.csv", content, text="avis", label="note", group="auteur"))
    assert (gold.texts, gold.labels, gold.groups) == (["a", "b", "c"], [1, 0, 0], ["x", "x", "y"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", labelled("pos", "pos", "neutral"), "2 positive and 0 negative"),
        ("a.csv", "", "needs both classes"),
        ("a.csv", "text,note\na,1\n", "line 1: no column for the label among 'text', 'note'"),
        ("a.jsonl", '{"text": "a", "note": 1}', "line 1: no column for the label"),
        ("a.csv", "text,label,polarity\na,1,0\n", "`label: label`"),
        ("a.csv", labelled(1, 0) + "a, b,1\n", "line 4: 3 cells under a header of 2"),
        ("a.csv", labelled(1, 0).encode() + b"\xe9,1\n", "line 4: .*`encoding"),
        ("a.xlsx", "not a workbook", "cannot be read as xlsx"),
        ("a.ods", b"PK\x03\x04\x14\0\0\0", "zip archive or a spreadsheet"),
        ("a.xml", "<Reviews>\n<sentence>", "line 2: not valid XML"),
        ("a.xml", "<html/>", "not SemEval"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "never expanded"),
        ("a.xml", '<!DOCTYPE a SYSTEM "a.dtd"><a>&b;</a>', "never expanded"),
    ],
)
def test_faults_are_named(entry, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_gold(entry(name, content))


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "utf-16"])
def test_semeval(entry, encoding):
    first = sentence("é &amp; b", "positive", "neutral") + sentence("c", "positive", "negative")
    second = sentence("d", "negative", "negative") + sentence("e", "neutral") + sentence("f")
    content = (
        f'<?xml version="1.0" encoding="{encoding}"?>'
        f'<Reviews><Review rid="r1">{first}</Review><Review rid="r2">{second}</Review></Reviews>'
    )
    gold = read_gold(entry("a.xml", content.encode(encoding)))
    assert (gold.texts, gold.labels) == (["é & b", "d", "e"], [1, 0, NEUTRAL])
    assert (gold.groups, gold.left_out) == (["r1", "r2", "r2"], {"mixed": 1, "no opinion": 1})


def test_workbook(workbook):
    rows = [["My labels"], [], [None, "TEXT", "Label "], [None, "NA", 1], [], [None, 42, -1]]
    gold = read_gold(Source(path=workbook(Notes=[["read me"]], Data=rows)))
    assert (gold.texts, gold.labels) == (["NA", "42"], [1, 0])


def test_two_sheets_are_not_chosen_between(workbook):
    header = ["text", "label"]
    path = workbook(Ana=[header, ["a", 1], ["b", 0]], Bo=[header, ["a", 0], ["b", 1]])
    with pytest.raises(InputError, match="'Ana', 'Bo'; say which, as in `sheet: Ana`"):
        read_gold(Source(path=path))
    with pytest.raises(InputError, match="no sheet 'Cy'"):
        read_gold(Source(path=path, sheet="Cy"))
    assert read_gold(Source(path=path, sheet="Bo")).labels == [0, 1]


@pytest.mark.parametrize(
    ("options", "labels"),
    [({}, [1, 0]), ({"positive": [1], "negative": ["pos"]}, [0, 1])],
)
def test_hugging_face_class_names_say_what_the_numbers_mean(tmp_path, options, labels):
    features = {"label": {"names": ["pos", "neg"], "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    table = pa.table({"text": ["bien", "nul", "bof"], "label": [0, 1, -1]}, metadata=metadata)
    pq.write_table(table, tmp_path / "gold.parquet")
    gold = read_gold(Source(path=str(tmp_path / "gold.parquet"), **options))
    assert (gold.labels, gold.left_out) == (labels, {"no label": 1})
