import pytest

from sswe.text.personal import EMAIL, NUMBER, mask
from sswe.text.tokenizer import Tokenizer

ADDRESSES = [
    "lina.roy@example.org",
    "LINA_ROY+avis@MAIL.EXAMPLE.CO.UK",
    "zoé-0639981234@exemple.fr",
    "o'neil@x.com",
    "иван@example.ru",
    "lina＠example.jp",
    "lina [at] example.org",
    "LINA [AT] EXAMPLE [DOT] ORG",
    "lina{at}example(dot)org",
    "lina.roy at example dot org",
    "lina at gmail.com",
    "lina @gmail.com",
    "lina.roy @ example.org",
    "lina@gmail",
    "lina@hotmail,com",
    "lina%40example.org",
    "lina\\_roy@example.org",
    "o’neil@example.org",
    "lina\u200b@example.org",
    "иван@пример.рф",
    "lina&#64;example.org",
    "<b>lina</b>@example.org",
]
NUMBERS = [
    "0639981234",
    "06 39 98 56 78",
    "06\u00a039\u00a098\u00a056\u00a078",
    "06.39.98.56.78",
    "06/39/98/56/78",
    "+33 (0)6 39 98 56 78",
    "(202) 555-0123",
    "555-0123",
    "20 12 34 56",
    "4111111111111111",
    "4111 1111 1111 1111",
    "4111 - 1111 - 1111 - 1111",
    "٠٥٠١٢٣٤٥٦٧",
    "０９０－１２３４－５６７８",
    "（０３）１２３４　５６７８",
    "202 – 555 – 0123",
    "202 . 555 . 0123",
    "202--555--0123",
    "202·555·0123",
    "202_555_0123",
    "202\u2007555\u200b0123",
    "202&nbsp;555&nbsp;0123",
    "4111*1111*1111*1111",
    "௯௮௪௦௧௨௩௪௫௬",
    "⓪⑥③⑨⑨⑧⑤⑥⑦⑧",
]


@pytest.mark.parametrize("frame", ["{}", "à {}, merci", "bon...{}😊", "連絡{}です", "<3 {} :)"])
@pytest.mark.parametrize("secret", ADDRESSES + NUMBERS)
def test_a_quoted_text_and_its_tokens_have_a_placeholder(frame, secret):
    placeholder = EMAIL if secret in ADDRESSES else NUMBER
    assert mask(frame.format(secret)) == frame.format(placeholder)
    raw, masked = Tokenizer()([frame.format(secret), frame.format(placeholder)]).to_lists()
    assert raw == masked
    assert placeholder in raw


@pytest.mark.parametrize(
    "text",
    [
        "le 12/03/2024 18:01, ou 2024-03-12 10h",
        "saison 2017-2018, 10/10, 123456",
        "1 000 000 ou 20000000",
        "6-4 6-3 7-6 6-2",
        "55555555 <33333333",
        "@lina@example.social tod@s.Hola",
        "deals @ shop.com, angry at yahoo, thanks @gmail and @lina.bsky.social",
        "1999 – 2005, 100... 2000 &amp; <b>more</b>",
    ],
)
def test_what_identifies_nobody_stays(text):
    assert mask(text) == text


def test_a_placeholder_is_neither_an_emoji_nor_a_word():
    tokens = Tokenizer()(["a@example.org 0639981234 https://a.test/0639981234 @a0639981234"])
    assert tokens.to_lists() == [[EMAIL, NUMBER]]
    assert not (tokens.emojis | tokens.lexical).any()
