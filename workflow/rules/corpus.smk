# In: raw posts and ratings, a shard at a time. Out: results/corpus/, and the same texts as integer ids.

RATED_CORPUS = expand("results/work/ratings/corpus/{shard}.parquet", shard=RATINGS)


rule clean:
    input:
        _given=lambda w: given(inputs.shards[w.shard]),
    output:
        cleaned="results/work/posts/cleaned/{shard}.parquet",
        counts="results/work/posts/cleaned/{shard}.json",
        rejects="results/rejects/{shard}.jsonl",
    resources:
        **needs(mb=1000, minutes_per_mb=0.02),
    params:
        call=Call(
            "corpus.clean:clean_shard",
            sources=lambda w: inputs.shards[w.shard],
            **plan.seed_entries,
            **settings.cleaning.model_dump(exclude={"max_per_template"}),
        ),
    shell:
        SHELL


rule clean_ratings:
    input:
        _given=lambda w: given(inputs.ratings[w.shard]),
    output:
        cleaned="results/work/ratings/cleaned/{shard}.parquet",
        counts="results/work/ratings/cleaned/{shard}.json",
        rejects="results/rejects/ratings/{shard}.jsonl",
    resources:
        **needs(mb=1000, minutes_per_mb=0.02),
    params:
        call=Call(
            "corpus.clean:clean_reviews",
            sources=lambda w: inputs.ratings[w.shard],
            emoticons=plan.emoticons,
            **settings.pick("stars"),
            **settings.cleaning.model_dump(exclude={"max_per_template"}),
        ),
    shell:
        SHELL


rule find_duplicates:
    input:
        cleaned=lambda w: cleaned(w.kind),
        cleaned_counts=lambda w: cleaned(w.kind, "json"),
    output:
        survivors="results/work/{kind}/survivors.npz",
        counts="results/work/{kind}/counts.json",
    resources:
        **needs(mb=800, mb_per_mb=0.2, minutes_per_mb=0.01),
    params:
        call=Call(
            "corpus.deduplicate:find_duplicates",
            **settings.cleaning.pick("max_per_template"),
            seed=settings.seed,
        ),
    shell:
        SHELL


rule deduplicate:
    input:
        cleaned="results/work/posts/cleaned/{shard}.parquet",
        survivors="results/work/posts/survivors.npz",
    output:
        corpus="results/corpus/{shard}.parquet",
    localrule: True
    resources:
        **needs(mb=600, minutes_per_mb=0.01),
    params:
        call=Call("corpus.deduplicate:deduplicate_shard"),
    shell:
        SHELL


rule deduplicate_ratings:
    input:
        cleaned="results/work/ratings/cleaned/{shard}.parquet",
        survivors="results/work/ratings/survivors.npz",
    output:
        corpus="results/work/ratings/corpus/{shard}.parquet",
    localrule: True
    resources:
        **needs(mb=600, minutes_per_mb=0.01),
    params:
        call=Call("corpus.deduplicate:deduplicate_shard"),
    shell:
        SHELL


rule check_labelled:
    """Runs early, to stop a run before training. Only cheap last jobs depend on it."""
    input:
        counts=[POST_COUNTS],
    output:
        checked="results/work/posts/labelled.json",
    priority: 1
    localrule: True
    resources:
        **needs(mb=200),
    params:
        call=Call("corpus.counts:check_labelled", **settings.sswe.pick("min_labelled")),
    shell:
        SHELL


rule encode:
    input:
        post_shards=(
            TARGETS["corpus"] if SHARDS or RATINGS else ["results/work/model/corpus.parquet"]
        ),
        rating_shards=lambda w: optional(w.spelling == "rated", RATED_CORPUS),
    output:
        vocabulary="results/work/encoded/{spelling}/vocabulary.parquet",
        posts="results/work/encoded/{spelling}/posts.parquet",
        ratings="results/work/encoded/{spelling}/ratings.parquet",
    resources:
        **needs(mb=800, mb_per_mb=2, minutes_per_mb=0.02),
    params:
        call=Call(
            "corpus.encoded:encode_corpus",
            **settings.word2vec.pick("min_count", "max_words", "labelled_only"),
            preprocessing_b=lambda w: w.spelling == "b",
        ),
    shell:
        SHELL
