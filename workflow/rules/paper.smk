# In: gold sets, vectors, networks and the lexicon. Out: each row's predictions.
#
# One job fits a row on Train and another scores it, so no test set can reach a fitted model.


CLASSIFIER_READS = dict(
    vectors=row_vectors,
    lexicon=lambda w: optional(plan.rows[w.row].lexicon, f"results/work/run{w.run}/lexicon.tsv"),
)
TRANSFER_READS = dict(
    network=lambda w: f"results/work/run{w.run}/networks/{plan.rows[w.row].vectors}.npz",
    vectors=row_vectors,
)


rule prepare_train:
    input:
        _given=given(inputs.train),
    output:
        gold="results/work/train.parquet",
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=40),
    params:
        call=Call(
            "labels.gold:prepare_gold",
            sources=inputs.train,
            name="cross-validation",
            emoticons=plan.emoticons,
        ),
    shell:
        SHELL


rule prepare_test:
    input:
        _given=lambda w: given(inputs.tests[w.test]),
    output:
        gold="results/work/tests/{test}.parquet",
    localrule: True
    resources:
        **needs(mb=400, mb_per_mb=40),
    params:
        call=Call(
            "labels.gold:prepare_gold",
            sources=lambda w: inputs.tests[w.test],
            name=lambda w: w.test,
            emoticons=plan.emoticons,
        ),
    shell:
        SHELL


TAUGHT_TEXTS = optional(inputs.teacher_files, [f"{WORK}/corpus.parquet"])


rule find_overlap:
    input:
        test="results/work/tests/{test}.parquet",
        cleaned=cleaned("posts") + cleaned("ratings") + TAUGHT_TEXTS,
        train=TRAIN,
    output:
        overlap="results/work/overlap/{test}.npy",
    localrule: True
    resources:
        **needs(mb=500),
    params:
        call=Call("evaluation.overlap:find_overlap"),
    shell:
        SHELL


rule fit_classifier:
    input:
        **CLASSIFIER_READS,
        train=TRAIN,
    output:
        **fit_outputs("classifier", "pickle"),
    resources:
        **needs(mb=600, mb_per_mb=4, minutes=20, minutes_per_mb=0.1),
    params:
        call=Call(
            "paper.sweep:fit_classifier",
            row_preprocessing,
            **settings.evaluation.pick("classifier", "folds"),
            grid=lambda w: plan.sweep(plan.rows[w.row]),
            seed=run_seed,
        ),
    shell:
        SHELL


rule score_classifier:
    input:
        **CLASSIFIER_READS,
        fitted="results/work/run{run}/fitted/{row}.pickle",
        tests=TEST_SETS,
    output:
        predictions=row_file("classifier", "predictions"),
    localrule: True
    resources:
        **needs(mb=500, mb_per_mb=3),
    params:
        call=Call("paper.classifier:score_classifier", row_preprocessing),
    shell:
        SHELL


rule fit_transfer:
    input:
        **TRANSFER_READS,
        train=TRAIN,
    output:
        **fit_outputs("transfer", "npz"),
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=20, minutes_per_mb=0.1),
    params:
        call=Call(
            "paper.transfer:fit_transfer",
            row_preprocessing,
            **settings.evaluation.transfer.model_dump(),
            folds=settings.evaluation.folds,
            seed=run_seed,
        ),
    shell:
        SHELL


rule score_transfer:
    input:
        **TRANSFER_READS,
        fitted="results/work/run{run}/fitted/{row}.npz",
        tests=TEST_SETS,
    output:
        predictions=row_file("transfer", "predictions"),
    localrule: True
    resources:
        **needs(mb=1600, mb_per_mb=4),
    params:
        call=Call("paper.transfer:score_transfer", row_preprocessing),
    shell:
        SHELL


rule score_vote:
    input:
        lexicon="results/work/run{run}/lexicon.tsv",
        tests=TEST_SETS or [TRAIN],
    output:
        predictions=row_file("vote", "predictions"),
    localrule: True
    resources:
        **needs(mb=500),
    params:
        call=Call("paper.classifier:score_vote"),
    shell:
        SHELL
