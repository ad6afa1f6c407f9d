# In: encoded posts and ratings, their Word2Vec, and any Train and lessons. Out: results/model/.

from sswe.workflow.home import PACKAGE

MODEL_VECTORS = "word2vec" if SHARDS and not RATINGS else "word2vec_rated"
POSTS, REVIEWS, VOCABULARY = (
    encoded(plan.spelling(MODEL_VECTORS), part) for part in ("posts", "ratings", "vocabulary")
)
ENCODED = dict(posts=POSTS, ratings=REVIEWS, vocabulary=VOCABULARY)
SOURCES = dict(
    word2vec=f"results/work/run0/vectors/{MODEL_VECTORS}.npz",
    teacher=LESSONS,
    teacher_words=TEACHER_WORDS,
)
PREPARED = dict(lessons=f"{WORK}/lessons.parquet", about=f"{WORK}/lessons.json")
ABOUT = f"{WORK}/tuned_lessons.json" if TRAIN else PREPARED["about"]
DISTANT = dict(
    linear=f"{WORK}/distant_ngrams.npz",
    signs=f"{WORK}/neutral_signs.json",
    samples=f"{WORK}/samples.parquet",
)
FOR_TUNING = dict(
    train=TRAIN,
    folds=f"{WORK}/folds.npy",
    about=ABOUT,
    fitted=FITTED_LESSONS,
)
PRETRAINED = network_files(
    "pretrained", network="npz", graph="onnx", embedding="words", history="json"
)
TUNED = network_files("tuned", graph="onnx", tuned_embedding="words", logits="npy")
SHIPPED = "recommended" if TRAIN else "recommended_zero_shot"
VALIDATION = optional(TRAIN, f"{WORK}/validation/recommended.json")
MODEL_SCORES = f"{WORK}/predictions/{SHIPPED}.json" if TESTS else VALIDATION
MODEL_CHECK = optional(not (TRAIN or LESSONS), [f"{WORK}/labelled.json"])
CARD = (PACKAGE / "training" / "card.md").read_text("utf-8")
MODEL_HISTORIES = each_network("pretrained", "json")


rule train_as_corpus:
    """With no posts or ratings, Word2Vec reads the texts of Train and of teacher.files.

    Test texts are also looked for in it.
    """
    input:
        train=TRAIN,
        teacher=LESSONS,
    output:
        corpus=f"{WORK}/corpus.parquet",
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=10),
    params:
        call=Call("labels.gold:as_corpus", emoticons=plan.emoticons),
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


rule prepare_lessons:
    input:
        **ENCODED,
        **SOURCES,
    output:
        **PREPARED,
        vectors=f"{WORK}/start.npz",
    resources:
        **needs(mb=2500, mb_per_mb=1, minutes=10, minutes_per_mb=0.01),
    params:
        call=Call(
            "training.prepare:prepare_lessons",
            **settings.model.pick("negators", "contrasts", "neutral", "max_words", "held_out"),
            emoticons=plan.emoticons,
            seed=settings.seed,
        ),
    shell:
        SHELL


rule pretrain:
    input:
        **ENCODED | PREPARED,
        vectors=f"{WORK}/start.npz",
    output:
        **PRETRAINED,
    threads: shared_cores(len(NETWORKS) + len(plan.variants))
    resources:
        **needs(2000, 15, 2, 0.2 * (settings.model.pretraining.epochs or 6), gpu=True),
    params:
        call=Call(
            "training.pretrain:pretrain_network",
            architecture=lambda w: paper_architecture(w.network, settings.model),
            schedule=dict(settings.model.pretraining, decay=True),
            **settings.model.pick("max_texts", "held_out"),
            seed=settings.seed,
        ),
    shell:
        SHELL


rule fit_distant_ngrams:
    input:
        **ENCODED | PREPARED,
    output:
        **DISTANT,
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
        **DISTANT,
        about=PREPARED["about"],
        valences=f"{WORK}/valences.json",
        embeddings=each_network("pretrained", "words"),
        graphs=each_network("pretrained", "onnx"),
    output:
        model=directory(f"{WORK}/recommended_zero_shot"),
    localrule: True
    resources:
        **needs(mb=500, mb_per_mb=3),
    params:
        call=Call(
            "training.zero_shot:assemble_zero_shot",
            **settings.model.pick("emoji_weight", "neutral", "neutral_share"),
            emoticons=plan.emoticons,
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


rule negate_from_train:
    input:
        about=PREPARED["about"],
        vectors=f"{WORK}/start.npz",
        train=TRAIN,
    output:
        tuned_about=f"{WORK}/tuned_lessons.json",
    localrule: True
    resources:
        **needs(mb=600, mb_per_mb=10),
    params:
        call=Call("training.negate:negate_from_train", search=settings.model.negators is None),
    shell:
        SHELL


rule fine_tune:
    input:
        **FOR_TUNING,
        **network_files("pretrained", network="npz", embedding="words"),
    output:
        **TUNED,
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=30, minutes_per_mb=1),
    params:
        call=Call(
            "training.fine_tune:fine_tune_network",
            schedules=settings.model.tuning.schedules,
            neutral=settings.model.neutral,
            emoticons=plan.emoticons,
            seed=settings.seed,
        ),
    shell:
        SHELL


rule stack:
    input:
        **FOR_TUNING,
        zero_shot=f"{WORK}/recommended_zero_shot",
        samples=DISTANT["samples"],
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
        about=ABOUT,
        validation=VALIDATION,
        scores=optional(TESTS, MODEL_SCORES),
        _checked=MODEL_CHECK,
    output:
        model=directory("results/model"),
    localrule: True
    resources:
        **needs(mb=600),
    params:
        call=Call("training.publish:publish_model", template=CARD, demo=plan.demo),
    shell:
        SHELL
