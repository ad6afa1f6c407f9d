"""Every step that makes the recommended model, in reading order.

1. `prepare`: the words and vectors to `start` from, a teacher's lessons, `negation` and `contrast`.
2. `pretrain`: each network learns from emojis, stars and those lessons.
3. `zero_shot`: with n-grams from the same texts, they make a model that needs no gold set.
4. `negate`: if the posts showed no negators, they are looked for in Train.
5. `fine_tune`: a copy of each network adapts to Train, as boldly as held-out texts support.
6. `stack`: Train's n-grams join them, and `sums` weighs them all on scores that were held out.
7. `publish`: the model gets its card.

`gate`, `ngrams`, `regression`, `mixing` and `samples` serve those steps.
"""
