import pytest

from sswe.errors import InputError

BARE = {"columns": ["label", "text"]}


@pytest.mark.parametrize(
    ("name", "content", "options", "texts"),
    [
        ("a.tsv", "pos\ta, b\nneg\tc, d\n", BARE, ["a, b", "c, d"]),
        ("a.txt", "pos\ta, b\t\nneg\tc; d\t\n", BARE, ["a, b", "c; d"]),
        ("a.csv", "pos\ta, b\nneg\tc, d\n", BARE | {"format": "tsv"}, ["a, b", "c, d"]),
        ("a.csv", "pos;a, b\nneg;c\n", BARE, ["a, b", "c"]),
        ("a.tsv", "text\na, b\nc\n", {}, ["a, b", "c"]),
        ("a.csv", ",text,kind\n0,a,comment\n1,b,comment\n", {}, ["a", "b"]),
        ("a.csv", 'id,text\n1,"a \\"b\\""\n2,"c \\\\"\n', {}, ['a "b"', "c \\"]),
        ("a.csv", 'id;text\n1;"\\"a\\"; b\nc"\n', {}, ['"a"; b\nc']),
        ("a.csv", 'id,text\n1,"C:\\"\n2,"a \\""b\\"""\n', {}, ["C:\\", 'a \\"b\\"']),
        ("a.csv", 'text,id\n"a "b", c",1\n""d" e",2\nf,3\n', {}, ['a "b", c', '"d" e', "f"]),
    ],
)
def test_cells(entry, posts, name, content, options, texts):
    assert posts(entry(name, content, **options)) == texts


def test_two_delimiters_that_fit_are_not_guessed_between(entry, posts):
    with pytest.raises(InputError, match="',' or ';' could divide the cells"):
        posts(entry("a.csv", "pos;a, b\nneg;c, d\n", **BARE))


@pytest.mark.parametrize("header", [",avis,kind", ",avis,", ",,avis", "n,avis,kind"])
@pytest.mark.parametrize("rows", ["0,a,comment\n1,b,post\n", "x,a,comment\ny,b,comment\n"])
def test_a_row_of_data_is_not_the_header(entry, posts, header, rows):
    with pytest.raises(InputError, match=r"line 1: no column for the text among .*'avis'"):
        posts(entry("a.csv", f"{header}\n{rows}"))


@pytest.mark.parametrize(
    "line",
    [
        "\u200e[12.03.24, 18:01:02] Ana: Hallo",
        "[3/12/24, 6:01:02\u202fPM] Ana: Hi",
        "12/03/2024 à 18:01 - Les messages sont chiffrés.",
        "12/3/24, 6:01 p. m. - Ana: Hola",
        "2024/3/12 下午6:01 - Ana: 你好",
        "[2024-03-12 18:01] Ana: Hi",
        "18:01 <ana> hi",
    ],
)
def test_a_chat_is_named(entry, posts, line):
    with pytest.raises(InputError, match="chat export"):
        posts(entry("a.txt", line))
    assert posts(entry("a.txt", line, format="text")) == [line]


@pytest.mark.parametrize("line", ["18:01 and still no train", "12/03/2024 - a day to forget: rain"])
def test_a_post_may_start_with_a_time(entry, posts, line):
    assert posts(entry("a.txt", line)) == [line]


@pytest.mark.parametrize("options", [{}, {"text": "text"}, BARE])
def test_commas_in_a_file_named_tsv(entry, posts, options):
    content = 'label,text\npos,a\nneg,"b, c"\n'
    with pytest.raises(InputError, match=r"line 1: .*only at tabs.*`delimiter: ','`"):
        posts(entry("a.tsv", content, **options))
    assert posts(entry("a.tsv", content, delimiter=",", **options)) == ["a", "b, c"]
