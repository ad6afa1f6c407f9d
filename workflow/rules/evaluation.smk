# In: gold sets, vectors, networks and the lexicon. Out: each row's predictions.
#
# One job fits a row on Train and another scores it, so no test set can reach a fitted model.


rule prepare_train:
    input:
        _files=lambda w: inputs.train.files,
    output:
        gold="results/work/train.parquet",
    log:
        "results/logs/prepare_train.log",
    benchmark:
        "results/benchmarks/prepare_train.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=400, mb_per_mb=40, minutes=5),
    params:
        **call(
            "evaluation.prepare:prepare_gold",
            lambda w: dict(
                **inputs.train.params(), name="cross-validation", emoticons=plan.emoticons
            ),
        ),
    shell:
        SHELL


rule prepare_test:
    input:
        _files=lambda w: inputs.tests[w.test].files,
    output:
        gold="results/work/tests/{test}.parquet",
    log:
        "results/logs/prepare_test.{test}.log",
    benchmark:
        "results/benchmarks/prepare_test.{test}.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=400, mb_per_mb=40, minutes=5),
    params:
        **call(
            "evaluation.prepare:prepare_gold",
            lambda w: dict(**inputs.tests[w.test].params(), name=w.test, emoticons=plan.emoticons),
        ),
    shell:
        SHELL


rule find_overlap:
    input:
        test="results/work/tests/{test}.parquet",
        cleaned=expand("results/work/cleaned/{shard}.parquet", shard=SHARDS)
        + expand("results/work/ratings/cleaned/{shard}.parquet", shard=RATINGS),
        train=TRAIN,
    output:
        overlap="results/work/overlap/{test}.npy",
    log:
        "results/logs/find_overlap.{test}.log",
    benchmark:
        "results/benchmarks/find_overlap.{test}.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=500, minutes=5),
    params:
        **call("evaluation.overlap:find_overlap"),
    shell:
        SHELL


rule fit_classifier:
    input:
        train=TRAIN,
        vectors=lambda w: optional(
            plan.rows[w.row].vectors,
            f"results/work/run{w.run}/vectors/{plan.rows[w.row].vectors}.npz",
        ),
        lexicon=lambda w: optional(plan.rows[w.row].lexicon, f"results/work/run{w.run}/lexicon.tsv"),
    output:
        fitted="results/work/run{run}/fitted/{row}.pickle",
        choice="results/work/run{run}/choices/{row}.json",
        validation="results/work/run{run}/validation/{row}.npz",
    log:
        "results/logs/fit_classifier.{row}.{run}.log",
    benchmark:
        "results/benchmarks/fit_classifier.{row}.{run}.tsv"
    wildcard_constraints:
        row=one_of(plan.rows_of("classifier")),
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=4, minutes=20, minutes_per_mb=0.1),
    params:
        **call(
            "evaluation.classifier:fit_classifier",
            lambda w: dict(
                **plan.preprocessing(plan.rows[w.row].vectors),
                **settings.evaluation.pick("classifier", "folds"),
                grid=plan.sweep(plan.rows[w.row]),
                seed=run_seed(w),
            ),
        ),
    shell:
        SHELL


rule score_classifier:
    input:
        fitted="results/work/run{run}/fitted/{row}.pickle",
        tests=expand("results/work/tests/{test}.parquet", test=TESTS),
        vectors=lambda w: optional(
            plan.rows[w.row].vectors,
            f"results/work/run{w.run}/vectors/{plan.rows[w.row].vectors}.npz",
        ),
        lexicon=lambda w: optional(plan.rows[w.row].lexicon, f"results/work/run{w.run}/lexicon.tsv"),
    output:
        predictions="results/work/run{run}/predictions/{row}.npz",
    log:
        "results/logs/score_classifier.{row}.{run}.log",
    benchmark:
        "results/benchmarks/score_classifier.{row}.{run}.tsv"
    wildcard_constraints:
        row=one_of(plan.rows_of("classifier")),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=500, mb_per_mb=3, minutes=5),
    params:
        **call(
            "evaluation.score:score_classifier",
            lambda w: plan.preprocessing(plan.rows[w.row].vectors),
        ),
    shell:
        SHELL


rule fit_transfer:
    input:
        train=TRAIN,
        network=lambda w: f"results/work/run{w.run}/networks/{plan.rows[w.row].vectors}.npz",
        vectors=lambda w: f"results/work/run{w.run}/vectors/{plan.rows[w.row].vectors}.npz",
    output:
        fitted="results/work/run{run}/fitted/{row}.npz",
        choice="results/work/run{run}/choices/{row}.json",
        validation="results/work/run{run}/validation/{row}.npz",
    log:
        "results/logs/fit_transfer.{row}.{run}.log",
    benchmark:
        "results/benchmarks/fit_transfer.{row}.{run}.tsv"
    wildcard_constraints:
        row=one_of(plan.rows_of("transfer")),
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=20, minutes_per_mb=0.1),
    params:
        **call(
            "networks.transfer:fit_transfer",
            lambda w: dict(
                **plan.preprocessing(plan.rows[w.row].vectors),
                **settings.evaluation.transfer.model_dump(),
                folds=settings.evaluation.folds,
                seed=run_seed(w),
            ),
        ),
    shell:
        SHELL


rule score_transfer:
    input:
        fitted="results/work/run{run}/fitted/{row}.npz",
        tests=expand("results/work/tests/{test}.parquet", test=TESTS),
        network=lambda w: f"results/work/run{w.run}/networks/{plan.rows[w.row].vectors}.npz",
        vectors=lambda w: f"results/work/run{w.run}/vectors/{plan.rows[w.row].vectors}.npz",
    output:
        predictions="results/work/run{run}/predictions/{row}.npz",
    log:
        "results/logs/score_transfer.{row}.{run}.log",
    benchmark:
        "results/benchmarks/score_transfer.{row}.{run}.tsv"
    wildcard_constraints:
        row=one_of(plan.rows_of("transfer")),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=1600, mb_per_mb=4, minutes=5),
    params:
        **call(
            "networks.transfer:score_transfer",
            lambda w: plan.preprocessing(plan.rows[w.row].vectors),
        ),
    shell:
        SHELL


rule score_vote:
    input:
        lexicon="results/work/run{run}/lexicon.tsv",
        tests=expand("results/work/tests/{test}.parquet", test=TESTS) or [TRAIN],
    output:
        predictions="results/work/run{run}/predictions/{row}.npz",
    log:
        "results/logs/score_vote.{row}.{run}.log",
    benchmark:
        "results/benchmarks/score_vote.{row}.{run}.tsv"
    wildcard_constraints:
        row=one_of(plan.rows_of("vote")),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=500, minutes=5),
    params:
        **call("evaluation.vote:score_vote"),
    shell:
        SHELL
