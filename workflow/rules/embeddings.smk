# In: encoded posts. Out: results/embeddings/, from Word2Vec and from each SSWE variant.
#
# seeds_only, for the lexicon, reads no emoji but the seeds. word2vec_rated also reads ratings.

CONTINUED = ["seeds_only", "word2vec_rated"] if SHARDS and settings.word2vec.reread else []
WORD2VEC = "{name,word2vec|word2vec_b|word2vec_rated|seeds_only}"

VARIANT_TRAINING = dict(
    schedule=settings.sswe.pick("epochs", "batch_size", "learning_rate", "max_tokens"),
    held_out=settings.sswe.held_out,
)


rule word2vec:
    input:
        encoded=lambda w: [encoded(plan.spelling(w.name), kind) for kind in KINDS],
        vocabulary=lambda w: encoded(plan.spelling(w.name), "vocabulary"),
        start=lambda w: optional(
            w.name in CONTINUED,
            [f"results/work/run{w.run}/{part}/word2vec.npz" for part in ("vectors", "contexts")],
        ),
        _given=given(inputs.pretrained),
    output:
        vectors=f"results/work/run{{run}}/vectors/{WORD2VEC}.npz",
        contexts=f"results/work/run{{run}}/contexts/{WORD2VEC}.npz",
    threads: shared_cores(2 * settings.seeds)
    resources:
        **needs(1000, 10, mb_per_mb=1, minutes_per_mb=0.1 * (settings.word2vec.epochs or 5)),
    params:
        call=Call(
            "embeddings.word2vec:train_word2vec",
            **settings.word2vec.model_dump(exclude={"min_count", "pretrained", "reread"}),
            reread=lambda w: settings.word2vec.reread if w.name in CONTINUED else 1,
            pretrained=inputs.pretrained,
            only_emojis=lambda w: plan.all_seeds if w.name == "seeds_only" else None,
            seed=run_seed,
        ),
    shell:
        SHELL


rule train_variant:
    input:
        posts=lambda w: encoded(plan.spelling(w.name), "posts"),
        word2vec=lambda w: vectors_of(w, plan.variants[w.name].start),
    output:
        network=variant_file("networks", "npz"),
        vectors=variant_file("vectors", "npz"),
        history=variant_file("history", "json"),
    threads: shared_cores(len(plan.variants) * settings.seeds)
    resources:
        **needs(2200, 10, mb_per_mb=2, minutes_per_mb=0.4 * settings.sswe.epochs, gpu=True),
    params:
        call=Call(
            "paper.variant:train_variant",
            lambda w: plan.variants[w.name].arguments,
            **VARIANT_TRAINING,
            seed=run_seed,
        ),
    shell:
        SHELL


rule export_vectors:
    input:
        vectors="results/work/run0/vectors/{name}.npz",
        _checked=lambda w: optional(w.name in plan.variants, "results/work/posts/labelled.json"),
    output:
        text="results/embeddings/{name}.vec",
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=3),
    params:
        call=Call("embeddings.files:export_vectors"),
    shell:
        SHELL
