"""What only looks like an emoticon: the end of a kaomoji, and "less than three"."""

import re

# A short bracket without a word in it is a face, whose drop of sweat or whisker is no pair of eyes.
_FACE = (
    r"([(（](?![^()（）]{0,12}?(?:[a-zà-öø-ÿа-я]{2}|[^\W_]{4}))[^()（）\n]{2,14}[;；=＝])(?=[)）])"
)
# Only the next word tells "<3 hours" from "<3 you".
_UNITS = (
    r"[%€$£°]|000|[kcm]?m[²³23]?|[km]?g|m?l|[kmgt]b|[kmg]bps|k|h|hrs?|mn|ms|lbs?|oz|ft|mph|fps"
    "|mins?|minut[a-z]+|se[ck]s?|se[ckg][ou]nd[a-z]+|hours|days|weeks|wks|months|years|yrs|miles"
    "|inches|feet|stars|times|people|dollars|bucks|pounds|euros?|eur|usd|percent|points"
    "|heures|jours|semaines|mois|ans|étoiles|fois|personnes|mètres|meters|metres"
    "|horas|d[ií]as|semanas|meses|a[nñ]os|estrel+as|stunden|tagen?|wochen|monaten?|jahren?|sterne"
    "|ore|giorni|settimane|mesi|anni|stelle"
)
_LESS_THAN = rf"(?i)<(?=3(?:-\d|[ \u00a0\u202f](?:{_UNITS})(?![\w'’])))"
# For Arrow. Any text that `part_lookalikes` would change holds this.
MAY_HOLD_LOOKALIKE = "[;；=＝][)）]|<3[ \u00a0\u202f-]"


def part_lookalikes(text: str) -> str:
    return re.sub(_LESS_THAN, "< ", re.sub(_FACE, r"\1 ", text))
