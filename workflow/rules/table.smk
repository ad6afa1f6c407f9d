# In: every row's predictions. Out: results/table.csv, table.md, table.tex and predictions.parquet.

# The recommended model has one file, whatever the run.
PREDICTIONS = dict.fromkeys(plan.predictions(row, run) for row in plan.table_rows for run in RUNS)
SCORED = dict(
    predictions=list(PREDICTIONS),
    tests=TEST_SETS,
    overlaps=expand("results/work/overlap/{test}.npy", test=TESTS),
    train=TRAIN,
    counts=POST_COUNTS,
)
TABLE_FILES = dict(
    csv=report("results/table.csv", caption="../report/table_csv.rst", category="Table"),
    markdown=report("results/table.md", caption="../report/table_md.rst", category="Table"),
    latex=report("results/table.tex", caption="../report/table_tex.rst", category="Table"),
    per_text="results/predictions.parquet",
    unrounded="results/work/table.json",
)


rule assemble_table:
    input:
        **SCORED,
        _checked=MODEL_CHECK + optional(plan.variants, ["results/work/posts/labelled.json"]),
    output:
        **TABLE_FILES,
    localrule: True
    resources:
        **needs(mb=600, mb_per_mb=10, minutes=10),
    params:
        call=Call(
            "paper.table:assemble_table",
            rows=list(map(plan.describe, plan.table_rows)),
            bootstrap=settings.evaluation.bootstrap,
            seed=settings.seed,
            demo=plan.demo,
        ),
    shell:
        SHELL
