# In: raw posts and ratings, a shard at a time. Out: results/corpus/, and the same texts as integer ids.


rule clean:
    input:
        _files=lambda w: inputs.shards[w.shard].files,
    output:
        cleaned="results/work/cleaned/{shard}.parquet",
        counts="results/work/cleaned/{shard}.json",
        rejects="results/rejects/{shard}.jsonl",
    log:
        "results/logs/clean.{shard}.log",
    benchmark:
        "results/benchmarks/clean.{shard}.tsv"
    wildcard_constraints:
        shard=one_of(SHARDS),
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=1000, minutes=5, minutes_per_mb=0.02),
    params:
        **call(
            "corpus.clean:clean_shard",
            lambda w: dict(
                **inputs.shards[w.shard].params(),
                **plan.seed_entries,
                **settings.cleaning.pick(
                    "min_words", "template_words", "max_posts", "max_malformed"
                ),
            ),
        ),
    shell:
        SHELL


rule deduplicate:
    input:
        cleaned="results/work/cleaned/{shard}.parquet",
        cleaned_counts="results/work/cleaned/{shard}.json",
        earlier=lambda w: expand(
            "results/work/cleaned/{shard}.parquet", shard=SHARDS[: SHARDS.index(w.shard)]
        ),
    output:
        corpus="results/corpus/{shard}.parquet",
        counts="results/work/counts/{shard}.json",
    log:
        "results/logs/deduplicate.{shard}.log",
    benchmark:
        "results/benchmarks/deduplicate.{shard}.tsv"
    wildcard_constraints:
        shard=one_of(SHARDS),
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=2, minutes=5, minutes_per_mb=0.01),
    params:
        **call(
            "corpus.deduplicate:deduplicate_shard",
            dict(max_per_template=settings.cleaning.max_per_template, seed=settings.seed),
        ),
    shell:
        SHELL


use rule clean as clean_ratings with:
    input:
        _files=lambda w: inputs.ratings[w.shard].files,
    output:
        cleaned="results/work/ratings/cleaned/{shard}.parquet",
        counts="results/work/ratings/cleaned/{shard}.json",
        rejects="results/rejects/ratings/{shard}.jsonl",
    log:
        "results/logs/clean_ratings.{shard}.log",
    benchmark:
        "results/benchmarks/clean_ratings.{shard}.tsv"
    wildcard_constraints:
        shard=one_of(RATINGS),
    params:
        **call(
            "corpus.reviews:clean_reviews",
            lambda w: dict(
                **inputs.ratings[w.shard].params(),
                **settings.cleaning.model_dump(exclude={"max_per_template"}),
                **settings.pick("stars"),
                emoticons=plan.emoticons,
            ),
        ),


use rule deduplicate as deduplicate_ratings with:
    input:
        cleaned="results/work/ratings/cleaned/{shard}.parquet",
        cleaned_counts="results/work/ratings/cleaned/{shard}.json",
        earlier=lambda w: expand(
            "results/work/ratings/cleaned/{shard}.parquet", shard=RATINGS[: RATINGS.index(w.shard)]
        ),
    output:
        corpus="results/work/ratings/corpus/{shard}.parquet",
        counts="results/work/ratings/counts/{shard}.json",
    log:
        "results/logs/deduplicate_ratings.{shard}.log",
    benchmark:
        "results/benchmarks/deduplicate_ratings.{shard}.tsv"
    wildcard_constraints:
        shard=one_of(RATINGS),


# This runs first, so it stops a run before training. Only cheap last jobs depend on it, so that
# changing the minimum trains nothing. It cannot be an ancient() input of training instead: when
# it reran, Snakemake would overlook that training's own settings had changed too.
rule check_labelled:
    input:
        counts=expand("results/work/counts/{shard}.json", shard=SHARDS),
    output:
        checked="results/work/labelled.json",
    log:
        "results/logs/check_labelled.log",
    benchmark:
        "results/benchmarks/check_labelled.tsv"
    priority: 1
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=200, minutes=5),
    params:
        **call("corpus.enough:check_labelled", settings.sswe.pick("min_labelled")),
    shell:
        SHELL


rule count_vocabulary:
    input:
        shards=lambda w: TARGETS["corpus"] + (RATED_CORPUS if w.spelling == "rated" else []),
    output:
        vocabulary="results/work/vocabulary/{spelling}.parquet",
    log:
        "results/logs/count_vocabulary.{spelling}.log",
    benchmark:
        "results/benchmarks/count_vocabulary.{spelling}.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=800, mb_per_mb=2, minutes=5, minutes_per_mb=0.01),
    params:
        **call(
            "corpus.vocabulary:count_vocabulary",
            lambda w: dict(
                **settings.word2vec.pick("min_count", "max_words", "labelled_only"),
                preprocessing_b=w.spelling == "b",
            ),
        ),
    shell:
        SHELL


rule encode:
    input:
        shard="results/corpus/{shard}.parquet",
        vocabulary="results/work/vocabulary/{spelling}.parquet",
    output:
        encoded="results/work/encoded/{spelling}/{shard}.parquet",
    log:
        "results/logs/encode.{spelling}.{shard}.log",
    benchmark:
        "results/benchmarks/encode.{spelling}.{shard}.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=800, minutes=5, minutes_per_mb=0.01),
    params:
        **call("corpus.encoded:encode_shard", lambda w: dict(preprocessing_b=w.spelling == "b")),
    shell:
        SHELL


use rule encode as encode_ratings with:
    input:
        shard="results/work/ratings/corpus/{shard}.parquet",
        vocabulary="results/work/vocabulary/{spelling}.parquet",
    output:
        encoded="results/work/ratings/encoded/{spelling}/{shard}.parquet",
    log:
        "results/logs/encode_ratings.{spelling}.{shard}.log",
    benchmark:
        "results/benchmarks/encode_ratings.{spelling}.{shard}.tsv"
