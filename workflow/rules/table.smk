# In: every row's predictions. Out: results/table.csv and table.md.


rule assemble_table:
    input:
        predictions=[plan.predictions(row, run=0) for row in plan.table_rows],
        tests=expand("results/work/tests/{test}.parquet", test=TESTS),
        overlaps=expand("results/work/overlap/{test}.npy", test=TESTS),
        train=TRAIN,
        counts=expand("results/work/counts/{shard}.json", shard=SHARDS),
    output:
        csv="results/table.csv",
        markdown="results/table.md",
    log:
        "results/logs/assemble_table.log",
    benchmark:
        "results/benchmarks/assemble_table.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=10, minutes=10),
    params:
        **call(
            "evaluation.table:assemble_table",
            dict(
                rows=list(map(plan.describe, plan.table_rows)),
                bootstrap=settings.evaluation.bootstrap,
                seed=settings.seed,
                demo=plan.demo,
            ),
        ),
    shell:
        SHELL
