# In: encoded posts. Out: results/embeddings/, from Word2Vec and from each SSWE variant.


rule word2vec:
    """seeds_only, for the lexicon, sees no emoji but the seeds. word2vec_rated also reads ratings."""
    input:
        shards=lambda w: encoded_posts(plan.spelling(w.name))
        + encoded_ratings(plan.spelling(w.name)),
        vocabulary=lambda w: f"results/work/vocabulary/{plan.spelling(w.name)}.parquet",
        pretrained=str(inputs.pretrained.files[0]) if inputs.pretrained else [],
    output:
        vectors="results/work/run{run}/vectors/{name}.npz",
    log:
        "results/logs/word2vec.{name}.{run}.log",
    benchmark:
        "results/benchmarks/word2vec.{name}.{run}.tsv"
    wildcard_constraints:
        name="word2vec|word2vec_b|word2vec_rated|seeds_only",
    conda:
        ENV
    threads: shared_cores(2 * settings.seeds)
    resources:
        **needs(mb=1000, mb_per_mb=1, minutes=10, minutes_per_mb=0.1 * settings.word2vec.epochs),
    params:
        **call(
            "embeddings.word2vec:train_word2vec",
            lambda w: dict(
                **settings.word2vec.model_dump(exclude={"min_count", "pretrained"}),
                _pretrained=inputs.pretrained and inputs.pretrained.params(),
                only_emojis=sum(plan.seed_tokens.values(), []) if w.name == "seeds_only" else None,
                seed=run_seed(w),
            ),
        ),
    shell:
        SHELL


rule train_variant:
    input:
        shards=lambda w: encoded_posts(plan.spelling(w.name)),
        word2vec=lambda w: "results/work/run{run}/vectors/%s.npz"
        % ("word2vec_b" if plan.spelling(w.name) == "b" else "word2vec"),
    output:
        network="results/work/run{run}/networks/{name}.npz",
        vectors="results/work/run{run}/vectors/{name}.npz",
        history="results/work/run{run}/history/{name}.json",
    log:
        "results/logs/train_variant.{name}.{run}.log",
    benchmark:
        "results/benchmarks/train_variant.{name}.{run}.tsv"
    wildcard_constraints:
        name=one_of(plan.variants),
    conda:
        TRAINING_ENV
    threads: shared_cores(len(plan.variants) * settings.seeds)
    resources:
        **needs(
            mb=2200, mb_per_mb=2, minutes=10, minutes_per_mb=0.4 * settings.sswe.epochs, gpu=True
        ),
    params:
        **call(
            "networks.variant:train_variant",
            lambda w: dict(
                architecture=plan.variants[w.name].architecture,
                _builder=plan.variants[w.name].builder_hash,
                emojis=plan.variants[w.name].emojis,
                schedule=settings.sswe.pick("epochs", "batch_size", "learning_rate", "max_tokens"),
                held_out=settings.sswe.held_out,
                seed=run_seed(w),
            ),
        ),
    shell:
        SHELL


rule export_vectors:
    input:
        vectors="results/work/run0/vectors/{name}.npz",
        _checked=lambda w: optional(w.name in plan.variants, "results/work/labelled.json"),
    output:
        text="results/embeddings/{name}.vec",
    log:
        "results/logs/export_vectors.{name}.log",
    benchmark:
        "results/benchmarks/export_vectors.{name}.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=300, mb_per_mb=2, minutes=5),
    params:
        **call("embeddings.export:export_vectors"),
    shell:
        SHELL
