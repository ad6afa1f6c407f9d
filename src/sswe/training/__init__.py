"""Every step that makes the recommended model, in reading order.

1. `pretrain`: each network learns polarity from emojis and stars.
2. `zero_shot`: with n-grams from the same texts, they make a model that needs no gold set.
3. `fine_tune`: each network adapts to Train, as boldly as held-out texts support.
4. `stack`: Train's n-grams join them, and all are weighed on scores that were held out.
5. `publish`: the model gets its card.

`ngrams`, `mixing` and `samples` serve those steps.
"""
