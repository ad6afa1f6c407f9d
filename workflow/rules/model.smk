# In: encoded posts and ratings, their Word2Vec, and Train if there is one. Out: results/model/.

MODEL_VECTORS = "word2vec" if SHARDS and not RATINGS else "word2vec_rated"
POSTS, REVIEWS, VOCABULARY = (
    encoded(plan.spelling(MODEL_VECTORS), part) for part in ("posts", "ratings", "vocabulary")
)
SAMPLES = f"{WORK}/samples.parquet"
FOR_TUNING = dict(train=TRAIN, folds=f"{WORK}/folds.npy", samples=SAMPLES)
SHIPPED = "recommended" if TRAIN else "recommended_zero_shot"
VALIDATION = optional(TRAIN, f"{WORK}/validation/recommended.json")
MODEL_SCORES = f"{WORK}/predictions/{SHIPPED}.json" if TESTS else VALIDATION
MODEL_CHECK = optional(not TRAIN, [f"{WORK}/labelled.json"])


MODEL_HISTORIES = each_network("pretrained", "json")


rule train_as_corpus:
    """With no posts or ratings, Word2Vec reads Train's texts."""
    input:
        train=TRAIN,
    output:
        corpus=f"{WORK}/corpus.parquet",
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=10),
    params:
        call=Call("labels.gold:as_corpus"),
    shell:
        SHELL


rule check_labelled_or_rated:
    input:
        counts=[POST_COUNTS, RATING_COUNTS],
    output:
        checked="results/work/model/labelled.json",
    priority: 1
    localrule: True
    resources:
        **needs(mb=200),
    params:
        call=Call(
            "corpus.counts:check_labelled", **settings.sswe.pick("min_labelled"), balanced=False
        ),
    shell:
        SHELL


rule rate_emojis:
    input:
        posts=POSTS,
        vocabulary=VOCABULARY,
    output:
        valences="results/work/model/valences.json",
        leanings="results/work/model/leanings.json",
    resources:
        **needs(mb=800, minutes_per_mb=0.01),
    params:
        call=Call("labels.leaning:rate_emojis", **plan.seed_tokens),
    shell:
        SHELL


rule pretrain:
    input:
        posts=POSTS,
        ratings=REVIEWS,
        word2vec=f"results/work/run0/vectors/{MODEL_VECTORS}.npz",
    output:
        network=f"{WORK}/pretrained/{{network}}.npz",
        graph=f"{WORK}/pretrained/{{network}}.onnx",
        embedding=f"{WORK}/pretrained/{{network}}.words",
        history=f"{WORK}/pretrained/{{network}}.json",
    threads: shared_cores(len(NETWORKS) + len(plan.variants))
    resources:
        **needs(2000, 15, 2, 0.2 * (settings.model.pretraining.epochs or 6), gpu=True),
    params:
        call=Call(
            "training.pretrain:pretrain_network",
            architecture=lambda w: paper_architecture(w.network, settings.model),
            schedule=dict(settings.model.pretraining, decay=True),
            **settings.model.pick("max_words", "max_texts", "held_out"),
            seed=settings.seed,
        ),
    shell:
        SHELL


rule fit_distant_ngrams:
    input:
        posts=POSTS,
        ratings=REVIEWS,
        vocabulary=VOCABULARY,
    output:
        linear=f"{WORK}/distant_ngrams.npz",
        signs=f"{WORK}/neutral_signs.json",
        samples=SAMPLES,
    resources:
        **needs(mb=2500, mb_per_mb=2, minutes=10, minutes_per_mb=0.01),
    params:
        call=Call(
            "training.zero_shot:fit_distant_ngrams",
            held_out=settings.model.held_out,
            seed=settings.seed,
        ),
    shell:
        SHELL


rule assemble_zero_shot:
    input:
        embeddings=each_network("pretrained", "words"),
        graphs=each_network("pretrained", "onnx"),
        linear=f"{WORK}/distant_ngrams.npz",
        signs=f"{WORK}/neutral_signs.json",
        samples=SAMPLES,
        valences=f"{WORK}/valences.json",
    output:
        model=directory(f"{WORK}/recommended_zero_shot"),
    localrule: True
    resources:
        **needs(mb=500, mb_per_mb=3),
    params:
        call=Call(
            "training.zero_shot:assemble_zero_shot",
            emoticons=plan.emoticons,
            emoji_weight=settings.model.emoji_weight,
            neutral_share=settings.model.neutral_share if settings.model.neutral else None,
        ),
    shell:
        SHELL


rule split_train:
    input:
        train=TRAIN,
    output:
        folds=f"{WORK}/folds.npy",
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=10),
    params:
        call=Call(
            "evaluation.folds:split_train", count=settings.evaluation.folds, seed=settings.seed
        ),
    shell:
        SHELL


rule fine_tune:
    input:
        **FOR_TUNING,
        network=f"{WORK}/pretrained/{{network}}.npz",
        embedding=f"{WORK}/pretrained/{{network}}.words",
    output:
        graph=f"{WORK}/tuned/{{network}}.onnx",
        tuned_embedding=f"{WORK}/tuned/{{network}}.words",
        logits=f"{WORK}/tuned/{{network}}.npy",
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=30, minutes_per_mb=1),
    params:
        call=Call(
            "training.fine_tune:fine_tune_network",
            schedules=settings.model.tuning.schedules,
            neutral=settings.model.neutral,
            seed=settings.seed,
        ),
    shell:
        SHELL


rule stack:
    input:
        **FOR_TUNING,
        zero_shot=f"{WORK}/recommended_zero_shot",
        embeddings=each_network("tuned", "words"),
        graphs=each_network("tuned", "onnx"),
        logits=each_network("tuned", "npy"),
    output:
        model=directory(f"{WORK}/recommended"),
        validation=f"{WORK}/validation/recommended.npz",
        scores=f"{WORK}/validation/recommended.json",
    resources:
        **needs(mb=1200, mb_per_mb=20, minutes=10, minutes_per_mb=0.5),
    params:
        call=Call("training.stack:stack_model", balance=settings.model.balance),
    shell:
        SHELL


rule score_model:
    input:
        model=f"{WORK}/{{row}}",
        tests=TEST_SETS or [TRAIN],
    output:
        predictions=f"{WORK}/predictions/{{row}}.npz",
        scores=f"{WORK}/predictions/{{row}}.json",
    localrule: True
    resources:
        **needs(mb=600, mb_per_mb=20, minutes=10),
    params:
        call=Call("evaluation.scores:score_model"),
    shell:
        SHELL


rule publish_model:
    input:
        source=f"{WORK}/{SHIPPED}",
        posts=POST_COUNTS,
        ratings=RATING_COUNTS,
        histories=MODEL_HISTORIES,
        validation=VALIDATION,
        scores=optional(TESTS, MODEL_SCORES),
        _checked=MODEL_CHECK,
    output:
        model=directory("results/model"),
    localrule: True
    resources:
        **needs(mb=600),
    params:
        call=Call("training.publish:publish_model", demo=plan.demo),
    shell:
        SHELL
