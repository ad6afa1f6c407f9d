import re
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import emoji
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sswe.text.characters import KEYCAP, MARK, normalise
from sswe.text.columns import FEW
from sswe.text.emojis import STYLES, canonical, is_emoji
from sswe.text.tokenizer import Tokenizer

OWN = [")))", "orz", "(T▽T)", "¯\\_(ツ)_/¯"]
TOKENIZER = Tokenizer(OWN)
LONG = " ".join(["mot"] * 28)
FILLERS = [f"é{i}, &amp; 1234567" for i in range(FEW)]

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
FRAGMENTS = [
    *STYLES,
    *OWN,
    *" \n\t\x00…'’.@#&;\\<>()_1aéİ好ั😊❤🏽🇫\ufe0f\u200d\u20e3\u0301\ud83d\ude0a",
    *["RT ", "http://", "b'", "&#", "&amp;", "\\x", "\\ud83d", "<U+", "FFFFFFFF", "<f0>", "f0"],
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=20).map("".join)


def spaced(text, **options):
    return " ".join(TOKENIZER([text], **options).to_lists()[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oui, NON!!!!!? (bof)...", "oui , non !!! ? ( bof ) ..."),
        ("L’été d'avant, don't", "l' été d' avant , don' t"),
        ("'cité' rock 'n' roll", "' cité ' rock ' n ' roll"),
        ("#Joie #trop_bien", "joie trop bien"),
        ("a:-))) b :DD ^___^ t_t XD", "a :) b :D ^_^ T_T xD"),
        ("да)))) orz (T▽T) ¯\\_(ツ)_/¯", "да ⟨)))⟩ ⟨orz⟩ ⟨(T▽T)⟩ ⟨¯\\_(ツ)_/¯⟩"),
        ("a👍🏽❤️🇫🇷🇧🇪b12️⃣™", "a 👍 ❤ 🇫🇷 🇧🇪 b1 2\u20e3 ™"),
        ("🤦🏾‍♀️😊\u200d a", "🤦\u200d♀ 😊 a"),
        ("🤦 \u200d ♀ \ufe0f 1 \ufe0f \u20e3", "🤦\u200d♀ 1\u20e3"),
        ("a \ufe0fb c\u200d d 😊\u200d 😢", "a b c d 😊 😢"),
        ("**Note:** a", "* * note : * * a"),
    ],
)
def test_tokens(text, expected):
    assert spaced(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("RT @a_b: ART et RTL", "art et rtl"),
        ("a @b@c.social d @e.bsky.social f @иван g @小明 h", "a d f g h"),
        ("merci @a.Demain", "merci . demain"),
        ("a https://b.test/c_(d)?e=f#g. h www.i.test, bit.ly/j", "a . h ,"),
        ("(voir http://a.test/b) c", "( voir ) c"),
        ("voir <http://a.b|ce Site> et <https://a.b/c?d=e>!", "voir ce site et !"),
        ("a &lt;https://a.b|b :)&gt;", "a b :)"),
        ("voir[ce site](http://a.b), [b](https://a.b/c_(d)).", "voir ce site , b ."),
        ('![un chat](https://a.b/c.png "titre") super![b](http://a.b)', "un chat super ! b"),
        ("[https://a.b/c](https://a.b/c) [a](b) <a|b>", "[ a ] ( b ) < a | b >"),
        ("a http b https c httpd", "a b c httpd"),
        ("https://a.test/b今天", "今 天"),
        (f"{LONG} cou… https://a.test/b", LONG),
        (f"RT @a: {LONG} cou…", LONG),
        (f"RT @a: {LONG} d’…", LONG),
        ("si déçue… https://t.co/AbC123", "si déçue ..."),
        ("RT @a: si déçue…", "si déçue ..."),
        (f"{LONG} {LONG} nul… https://t.co/a", f"{LONG} {LONG} nul ..."),
        ("RT @a: un mot https://a.te…", "un mot"),
        ("RT @a: un mot https://a.…", "un mot"),
        ("RT @a: un mot https:/…", "un mot"),
        ("un mot htt…", "un mot"),
        (f"RT @a: {LONG} 今天很好…", f"{LONG} 今 天 很 好"),
        ("c'est nul…", "c' est nul ..."),
        ("bon… voir https://a.test/b", "bon ... voir"),
        ("magnifiquepic.twitter.com/AbC123", "magnifique"),
        ("génial.pic.x.com/a bonbit.ly/a topwww.a-b.fr", "génial . bon top"),
        ("beauinstagram.com/p/a m.facebook.com/a pic.twitter.com/a", "beau"),
        (
            "déçu.prix/qualité cher.et/ou nul.note/10",
            "déçu . prix / qualité cher . et / ou nul . note / 10",
        ),
        ("a lemonde.fr/sport wapo.xyz/2aB3 www.b.fr/c/ar... d", "a d"),
        ("https://t.co/AbC123,super https://t.co/ahttps://t.co/b", ", super"),
        ("cansad@s niñ@s cr@p tod@s.Hola", "cansad @ s niñ @ s cr @ p tod @ s . hola"),
        ("RT@a @b@c d .@e (@f)", "d . ( )"),
        ("@lina.roy @Lina.Roy @jean-luc.bsky.social @a.fr @b.c@d.social @e#1234 a", "a"),
        ("<@123456789012345678> <@!1> <@U1|lina> u/lina_r /u/lina déçu/triste", "déçu / triste"),
        ("@taroありがとう @taro감사 よ@taro", "あ り が と う 감사 よ"),
        ("@太郎ありがとう 😊 @たろう ね", "@ 太 郎 あ り が と う 😊 ね"),
        ('<a href="https://a.test/?b&amp;c">1:23</a> a<br><B>b</B>', "1 : 23 a b"),
        ("a.<br /><br />b&lt;br&gt;c<!-- d --><style>p {}</style>", "a . b c"),
        ('<p>@<span class="h">lina</span> a <img alt="😊" src="b.png"></p>', "a 😊"),
        ("a<b and c>d </rant> <3 >_<", "a < b and c > d < / rant > <3 >_<"),
        ("a :thumbsup: :+1::skin-tone-2: b:heart_eyes: (:cry:) :x:", "a 👍 👍 b 😍 ( 😢 ) ❌"),
        ("(a :blobcat_cry:) :blobcat: <:pepe:123456789012345678> <:joy:1>", "( a ) 😂"),
        (
            "Re:art:a 1:100:2 merci:bisous:) :DD:DD",
            "re : art : a 1 : 100 : 2 merci : bisous :) :D :D",
        ),
    ],
)
def test_markup_goes(text, expected):
    assert spaced(text) == expected


@pytest.mark.parametrize(
    "mangled",
    [
        "été <U+0001F60A>",
        "<U+00E9>t<U+00E9> <U+D83D><U+DE0A>",
        "été <ed><a0><bd><ed><b8><8a>",
        "été <f0><U+009F><U+0098><U+008A>",
        r"\xe9t\xe9 \U0001f60a",
        r"\u00e9t\u00e9 \ud83d\ude0a",
        r"été \\ud83d\\ude0a",
        r"été\n\u{1F60A}",
        "été \ud83d\ude0a",
        "été \ud83d 😊",
        r"b'\xc3\xa9t\xc3\xa9\n\xf0\x9f\x98\x8a'",
        r'b"\xc3\xa9t\xc3\xa9 \xf0\x9f\x98\x8a\xf0\x9f"',
        r"b'\xc3\xa9t\xc3\xa9 \xf0\x9f\x98\x8a \xf0\x9f'",
        "&eacute;t&#233;&nbsp;&#x1F60A;",
        "été &#55357;&#56842;",
        "été &amp;#128522;",
        "été 😊 \ufe0f",
    ],
)
def test_mangled_text_is_restored(mangled):
    assert spaced(mangled) == "été 😊"


def test_what_only_looks_escaped_stays():
    assert spaced("this&not that <be><ad> &zzz;") == "this & not that < be > < ad > & zzz ;"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("今天iPhone很好。", "今 天 iphone 很 好 。"),
        ("すごいカ\u3099ｶﾞ", "す ご い ガ ガ"),
        ("น้ำดีมาก", "น้ำ ดี ม า ก"),
        ("बहुत अच्छा।", "बहुत अच्छा ।"),
        ("\u200fجَمِيل جـــدا،\u200e", "جَمِيل جدا ،"),
        ("می\u200cخواهم", "میخواهم"),
        ("שָׁלוֹם", unicodedata.normalize("NFC", "שָׁלוֹם")),
        ("정말 좋다ㅋㅋ", "정말 좋다 ㅋㅋ"),
        ("İYİ i\u0307yi ılık", "iyi iyi ılık"),
        ("ΚΑΛΟΣ καλος", "καλος καλος"),
        ("𝐁𝐨𝐧 ＯＫ\u00a0ﬁn\u200bdu mon\u00adde", "bon ok fin du monde"),
        ("𞤀𞥄𞤣", "𞤢𞥄𞤣"),
    ],
)
def test_scripts(text, expected):
    assert spaced(text) == expected


def test_a_short_code_may_be_an_emoticon_of_ones_own():
    assert Tokenizer([":kappa:", ":cry:"])([":kappa: :cry:"]).words == ["⟨:kappa:⟩", "⟨:cry:⟩"]


def test_case_can_be_kept():
    assert spaced("RT Très BIEN :d", lowercase=False) == "Très BIEN :D"


def test_every_form_of_input_gives_the_same():
    given = ["a b", None, "", "c &lt;3"]
    columns = [
        given,
        pa.array(given),
        pa.array(given, pa.large_string()),
        pa.array(["x", *given])[1:],
        pa.chunked_array([given[:1], given[1:]], pa.string()),
    ]
    for column in columns:
        assert TOKENIZER(column).to_lists() == [["a", "b"], [], [], ["c", "<3"]]
    assert TOKENIZER([]).to_lists() == TOKENIZER(pa.chunked_array([], pa.string())).to_lists() == []


@pytest.mark.parametrize("frame", ["{}", "a{}b", "1{}2", "好{}好", "@a{}", "http://a.test/b{}"])
def test_no_emoji_is_split_or_lost(frame):
    known = list(emoji.EMOJI_DATA)
    tokens = TOKENIZER([frame.format(each) for each in known]).to_lists()
    assert [list(filter(is_emoji, t)) for t in tokens] == [[canonical(each)] for each in known]


@seeded
@given(st.lists(st.sampled_from(sorted(e for e in emoji.EMOJI_DATA if e not in "🏻🏼🏽🏾🏿"))))
def test_stacked_emojis_come_apart(stack):
    assert TOKENIZER(["".join(stack)]).to_lists() == [list(map(canonical, stack))]


@seeded
@given(st.lists(texts, max_size=4))
def test_any_text_gives_sound_tokens_whatever_its_batch(batch):
    tokens = TOKENIZER(batch)
    assert tokens.to_lists() == [TOKENIZER([text]).to_lists()[0] for text in batch]
    # A large batch is searched by Arrow, and a small one by RE2 itself.
    assert TOKENIZER(batch + FILLERS).to_lists()[: len(batch)] == tokens.to_lists()
    assert len(set(tokens.words)) == len(tokens.words)
    assert all(word.split() == [word] for word in tokens.words)
    assert tokens.emojis.tolist() == list(map(is_emoji, tokens.words))
    assert not emoji.emoji_count(" ".join(tokens.without_emojis().words))


@seeded
@given(st.text("aeEéÉñüçệйё한글がカ :D(@#'…", max_size=12))
def test_composed_and_decomposed_are_alike(text):
    assert spaced(unicodedata.normalize("NFD", text)) == spaced(text)


def test_no_mark_is_overlooked():
    characters = "".join(map(chr, range(0x1F000))).replace(KEYCAP, "")
    marks = {c for c in characters if unicodedata.category(c)[0] == "M"}
    assert marks <= set(re.findall(MARK, characters))


def test_shortcuts_agree_with_the_lexer():
    lexer = Tokenizer()
    words = [f"a{chr(code)}b" for code in range(0xA0, 0x1100)]
    pieces = [lexer.cut(normalise(word)).split() for word in words]
    assert TOKENIZER(words).to_lists() == [[lexer.spell(p, True) for p in each] for each in pieces]


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "http.",
        "a.",
        "@a.",
        "&amp;",
        ":(",
        "(",
        "\u0301\u0316",
        "😊\u200d",
        "… ",
        "T_",
        "1 ",
        "a@",
        "a..",
        "<a b='",
        "<!--",
        "<http://a|",
        "[a](http://",
        '[](http://a "',
        "a@b.",
        ":a",
        ";)",
    ],
)
def test_a_long_post_ends(unit):
    """Quadratic work on these would take minutes."""
    assert spaced(f"RT a{unit * 50_000}… fin").endswith("fin")


def test_threads_share_a_tokenizer():
    batches = [[f"mot{i} l'été :) {j}" for j in range(50)] for i in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = [tokens.to_lists() for tokens in pool.map(TOKENIZER, batches)]
    assert together == [TOKENIZER(batch).to_lists() for batch in batches]


def test_start_up_imports_nothing_slow():
    code = """if True:
        import sys, sswe.text.emojis
        assert "pyarrow" not in sys.modules
        from sswe.text.tokenizer import Tokenizer
        Tokenizer()(["\\xc9t\\xe9, &lt;3 @a :)"]).words
        assert not {"emoji", "pyarrow.compute"} & set(sys.modules)
        from sswe.text.seeds import Labeller
        labeller = Labeller([":)"], [":("])
        tokens = labeller.tokenizer(["\\xc9t\\xe9, &lt;3 \\u2026 @a :)", None])
        labeller(tokens), tokens.without_emojis().to_lists(), tokens.to_arrow()
        assert "pandas" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True)
