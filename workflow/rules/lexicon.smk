# In: vectors trained with no emoji but the seeds. Out: results/lexicon.tsv and its rival.


rule sentprop:
    input:
        vectors="results/work/run{run}/vectors/seeds_only.npz",
    output:
        lexicon="results/work/run{run}/lexicon.tsv",
    resources:
        **needs(mb=600, mb_per_mb=4, minutes=10, minutes_per_mb=0.2),
    params:
        call=Call(
            "lexicon.sentprop:induce_lexicon",
            **plan.seed_tokens,
            **settings.lexicon.model_dump(exclude={"reference"}),
            seed=run_seed,
        ),
    shell:
        SHELL


rule publish_lexicon:
    input:
        induced="results/work/run0/lexicon.tsv",
    output:
        lexicon="results/lexicon.tsv",
    localrule: True
    resources:
        **needs(mb=200),
    params:
        call=Call("lexicon.lexicon:publish_lexicon"),
    shell:
        SHELL


rule recommend_lexicon:
    input:
        vectors="results/work/run0/vectors/seeds_only.npz",
        posts=encoded("plain", "posts"),
        vocabulary=encoded("plain", "vocabulary"),
    output:
        lexicon="results/lexicon_recommended.tsv",
    resources:
        **needs(mb=600, mb_per_mb=1, minutes=10, minutes_per_mb=0.01),
    params:
        call=Call(
            "lexicon.recommended:recommend_lexicon",
            **plan.seed_tokens,
            **settings.lexicon.pick("words", "bootstrap"),
            seed=settings.seed,
        ),
    shell:
        SHELL


rule score_lexicons:
    input:
        lexicons=LEXICONS,
        _given=given(inputs.reference),
    output:
        scores="results/lexicon_scores.csv",
    localrule: True
    resources:
        **needs(mb=400),
    params:
        call=Call(
            "lexicon.lexicon:score_lexicons", sources=inputs.reference, emoticons=plan.emoticons
        ),
    shell:
        SHELL
