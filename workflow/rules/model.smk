# In: encoded posts and ratings, their Word2Vec, and Train if there is one. Out: results/model/.

NETWORKS = sorted(set(settings.model.networks))
MODEL_VECTORS = "word2vec_rated" if RATINGS else "word2vec"
MODEL_SPELLING = plan.spelling(MODEL_VECTORS)
SHIPPED = "recommended" if TRAIN else "recommended_zero_shot"
POST_COUNTS = expand("results/work/counts/{shard}.json", shard=SHARDS)
RATING_COUNTS = expand("results/work/ratings/counts/{shard}.json", shard=RATINGS)


use rule check_labelled as check_labelled_or_rated with:
    input:
        counts=POST_COUNTS + RATING_COUNTS,
    output:
        checked="results/work/model/labelled.json",
    log:
        "results/logs/check_labelled_or_rated.log",
    benchmark:
        "results/benchmarks/check_labelled_or_rated.tsv"
    localrule: True
    params:
        **call(
            "corpus.enough:check_labelled",
            dict(min_labelled=settings.sswe.min_labelled, balanced=False),
        ),


rule rate_emojis:
    input:
        shards=encoded_posts(MODEL_SPELLING),
        vocabulary=f"results/work/vocabulary/{MODEL_SPELLING}.parquet",
    output:
        valences="results/work/model/valences.json",
    log:
        "results/logs/rate_emojis.log",
    benchmark:
        "results/benchmarks/rate_emojis.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, minutes=5, minutes_per_mb=0.01),
    params:
        **call("recipe.emojis:rate_emojis", plan.seed_tokens),
    shell:
        SHELL


rule pretrain:
    input:
        posts=encoded_posts(MODEL_SPELLING),
        ratings=encoded_ratings(MODEL_SPELLING),
        word2vec=f"results/work/run0/vectors/{MODEL_VECTORS}.npz",
    output:
        network="results/work/model/pretrained/{network}.npz",
        graph="results/work/model/pretrained/{network}.onnx",
        embedding="results/work/model/embeddings/{network}.npz",
        rehearsal="results/work/model/rehearsal/{network}.npz",
        history="results/work/model/history/{network}.json",
    log:
        "results/logs/pretrain.{network}.log",
    benchmark:
        "results/benchmarks/pretrain.{network}.tsv"
    conda:
        TRAINING_ENV
    threads: shared_cores(len(NETWORKS) + len(plan.variants))
    resources:
        **needs(
            mb=2000,
            mb_per_mb=2,
            minutes=15,
            minutes_per_mb=0.2 * settings.model.pretraining.epochs,
            gpu=True,
        ),
    params:
        **call(
            "networks.pretrain:pretrain_network",
            lambda w: dict(
                architecture=paper_architecture(w.network, settings.model, settings.model.dropout),
                schedule=dict(settings.model.pretraining, decay=True),
                **settings.model.pick("max_words", "max_texts", "held_out"),
                seed=settings.seed,
            ),
        ),
    shell:
        SHELL


rule fit_distant_ngrams:
    input:
        posts=encoded_posts(MODEL_SPELLING),
        ratings=encoded_ratings(MODEL_SPELLING),
        vocabulary=f"results/work/vocabulary/{MODEL_SPELLING}.parquet",
    output:
        linear="results/work/model/distant_ngrams.npz",
    log:
        "results/logs/fit_distant_ngrams.log",
    benchmark:
        "results/benchmarks/fit_distant_ngrams.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=1500, mb_per_mb=10, minutes=10, minutes_per_mb=0.01),
    params:
        **call("recipe.distant_ngrams:fit_distant_ngrams"),
    shell:
        SHELL


rule assemble_zero_shot:
    input:
        embeddings=expand("results/work/model/embeddings/{network}.npz", network=NETWORKS),
        graphs=expand("results/work/model/pretrained/{network}.onnx", network=NETWORKS),
        linear="results/work/model/distant_ngrams.npz",
        valences="results/work/model/valences.json",
    output:
        model=directory("results/work/model/recommended_zero_shot"),
    log:
        "results/logs/assemble_zero_shot.log",
    benchmark:
        "results/benchmarks/assemble_zero_shot.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=400, mb_per_mb=3, minutes=5),
    params:
        **call(
            "recipe.zero_shot:assemble_zero_shot",
            dict(
                emoticons=plan.emoticons,
                emoji_weight=settings.model.emoji_weight,
                neutral_band=settings.model.neutral_band if settings.model.neutral else None,
            ),
        ),
    shell:
        SHELL


rule fine_tune:
    input:
        network="results/work/model/pretrained/{network}.npz",
        embedding="results/work/model/embeddings/{network}.npz",
        rehearsal="results/work/model/rehearsal/{network}.npz",
        train=TRAIN,
    output:
        graph="results/work/model/tuned/{network}.onnx",
        logits="results/work/model/tuned/{network}.npy",
    log:
        "results/logs/fine_tune.{network}.log",
    benchmark:
        "results/benchmarks/fine_tune.{network}.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=15, minutes_per_mb=0.5),
    params:
        **call(
            "networks.fine_tune:fine_tune_network",
            dict(
                schedule=dict(settings.model.tuning, decay=True, embedding_rate=0),
                folds=settings.evaluation.folds,
                seed=settings.seed,
            ),
        ),
    shell:
        SHELL


rule stack:
    input:
        zero_shot="results/work/model/recommended_zero_shot",
        graphs=expand("results/work/model/tuned/{network}.onnx", network=NETWORKS),
        logits=expand("results/work/model/tuned/{network}.npy", network=NETWORKS),
        rehearsal=f"results/work/model/rehearsal/{NETWORKS[0]}.npz",
        train=TRAIN,
    output:
        model=directory("results/work/model/recommended"),
        validation="results/work/model/validation/recommended.npz",
    log:
        "results/logs/stack.log",
    benchmark:
        "results/benchmarks/stack.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=800, mb_per_mb=60, minutes=10, minutes_per_mb=0.5),
    params:
        **call(
            "recipe.stack:stack_model",
            dict(
                neutral=settings.model.neutral, folds=settings.evaluation.folds, seed=settings.seed
            ),
        ),
    shell:
        SHELL


rule score_model:
    input:
        model="results/work/model/{row}",
        tests=expand("results/work/tests/{test}.parquet", test=TESTS) or [TRAIN],
    output:
        predictions="results/work/model/predictions/{row}.npz",
        scores="results/work/model/scores/{row}.json",
    log:
        "results/logs/score_model.{row}.log",
    benchmark:
        "results/benchmarks/score_model.{row}.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=20, minutes=10),
    params:
        **call("recipe.score:score_model"),
    shell:
        SHELL


rule publish_model:
    input:
        source=f"results/work/model/{SHIPPED}",
        posts=POST_COUNTS,
        ratings=RATING_COUNTS,
        histories=expand("results/work/model/history/{network}.json", network=NETWORKS),
        train=TRAIN,
        validation=optional(TRAIN, "results/work/model/validation/recommended.npz"),
        scores=optional(TESTS, f"results/work/model/scores/{SHIPPED}.json"),
        _checked="results/work/model/labelled.json",
    output:
        model=directory("results/model"),
    log:
        "results/logs/publish_model.log",
    benchmark:
        "results/benchmarks/publish_model.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, minutes=5),
    params:
        **call("recipe.publish:publish_model", dict(demo=plan.demo)),
    shell:
        SHELL
