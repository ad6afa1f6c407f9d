# In: encoded posts and ratings, their Word2Vec, and Train if there is one. Out: results/model/.

NETWORKS = sorted(set(settings.model.networks))
MODEL_VECTORS = "word2vec_rated" if RATINGS else "word2vec"
POSTS, REVIEWS, VOCABULARY = (
    encoded(plan.spelling(MODEL_VECTORS), part) for part in ("posts", "ratings", "vocabulary")
)
SHIPPED = "recommended" if TRAIN else "recommended_zero_shot"
MODEL_HISTORIES = expand("results/work/model/history/{network}.json", network=NETWORKS)
MODEL_SCORES = optional(TESTS, f"results/work/model/scores/{SHIPPED}.json")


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
        network="results/work/model/pretrained/{network}.npz",
        graph="results/work/model/pretrained/{network}.onnx",
        embedding="results/work/model/embeddings/{network}.npz",
        rehearsal="results/work/model/rehearsal/{network}.npz",
        history="results/work/model/history/{network}.json",
    threads: shared_cores(len(NETWORKS) + len(plan.variants))
    resources:
        **needs(2000, 15, 2, minutes_per_mb=0.2 * settings.model.pretraining.epochs, gpu=True),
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
        linear="results/work/model/distant_ngrams.npz",
    resources:
        **needs(mb=1500, mb_per_mb=10, minutes=10, minutes_per_mb=0.01),
    params:
        call=Call("training.distant_ngrams:fit_distant_ngrams"),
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
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=3),
    params:
        call=Call(
            "training.zero_shot:assemble_zero_shot",
            emoticons=plan.emoticons,
            emoji_weight=settings.model.emoji_weight,
            neutral_band=settings.model.neutral_band if settings.model.neutral else None,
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
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=15, minutes_per_mb=0.5),
    params:
        call=Call(
            "training.fine_tune:fine_tune_network",
            schedule=dict(settings.model.tuning, decay=True, embedding_rate=0),
            folds=settings.evaluation.folds,
            seed=settings.seed,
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
    resources:
        **needs(mb=800, mb_per_mb=60, minutes=10, minutes_per_mb=0.5),
    params:
        call=Call(
            "training.stack:stack_model",
            neutral=settings.model.neutral,
            folds=settings.evaluation.folds,
            seed=settings.seed,
        ),
    shell:
        SHELL


rule score_model:
    input:
        model="results/work/model/{row}",
        tests=TEST_SETS or [TRAIN],
    output:
        predictions="results/work/model/predictions/{row}.npz",
        scores="results/work/model/scores/{row}.json",
    localrule: True
    resources:
        **needs(mb=600, mb_per_mb=20, minutes=10),
    params:
        call=Call("evaluation.scores:score_model"),
    shell:
        SHELL


rule publish_model:
    input:
        source=f"results/work/model/{SHIPPED}",
        posts=POST_COUNTS,
        ratings=RATING_COUNTS,
        histories=MODEL_HISTORIES,
        train=TRAIN,
        validation=optional(TRAIN, "results/work/model/validation/recommended.npz"),
        scores=MODEL_SCORES,
        _checked="results/work/model/labelled.json",
    output:
        model=directory("results/model"),
    localrule: True
    resources:
        **needs(mb=600),
    params:
        call=Call("training.publish:publish_model", demo=plan.demo),
    shell:
        SHELL
