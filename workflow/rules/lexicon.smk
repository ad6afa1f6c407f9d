# In: vectors trained with no emoji but the seeds. Out: results/lexicon.tsv and its rival.


rule sentprop:
    input:
        vectors="results/work/run{run}/vectors/seeds_only.npz",
    output:
        lexicon="results/work/run{run}/lexicon.tsv",
    log:
        "results/logs/sentprop.{run}.log",
    benchmark:
        "results/benchmarks/sentprop.{run}.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=4, minutes=10, minutes_per_mb=0.2),
    params:
        **call(
            "lexicon.sentprop:induce_lexicon",
            lambda w: dict(
                **plan.seed_tokens,
                **settings.lexicon.pick(
                    "words", "neighbors", "damping", "bootstrap", "seed_share"
                ),
                seed=run_seed(w),
            ),
        ),
    shell:
        SHELL


rule publish_lexicon:
    input:
        "results/work/run0/lexicon.tsv",
    output:
        "results/lexicon.tsv",
    log:
        "results/logs/publish_lexicon.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=100, minutes=5),
    shell:
        "(cp {input} {output}.partial && mv {output}.partial {output}) 2>{log}"


rule recommend_lexicon:
    input:
        vectors="results/work/run0/vectors/seeds_only.npz",
        shards=encoded_posts("plain"),
        vocabulary="results/work/vocabulary/plain.parquet",
    output:
        lexicon="results/lexicon_recommended.tsv",
    log:
        "results/logs/recommend_lexicon.log",
    benchmark:
        "results/benchmarks/recommend_lexicon.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=1, minutes=10, minutes_per_mb=0.01),
    params:
        **call(
            "lexicon.recommended:recommend_lexicon",
            dict(
                **plan.seed_tokens,
                **settings.lexicon.pick("words", "bootstrap"),
                seed=settings.seed,
            ),
        ),
    shell:
        SHELL


rule score_lexicons:
    input:
        lexicons=["results/lexicon.tsv", "results/lexicon_recommended.tsv"],
        _files=lambda w: inputs.reference.files,
    output:
        scores="results/lexicon_scores.csv",
    log:
        "results/logs/score_lexicons.log",
    benchmark:
        "results/benchmarks/score_lexicons.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=400, minutes=5),
    params:
        **call(
            "lexicon.reference:score_lexicons",
            lambda w: dict(**inputs.reference.params(), emoticons=plan.emoticons),
        ),
    shell:
        SHELL
