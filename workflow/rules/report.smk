# In: every result of the run. Out: results/report.html.

from sswe.workflow.home import PACKAGE

TARGETS["report"] = ["results/report.html"]


report: "../report/workflow.rst"


rule audit_seeds:
    input:
        shards=TARGETS["corpus"],
    output:
        audit="results/work/report/audit.json",
    log:
        "results/logs/audit_seeds.log",
    benchmark:
        "results/benchmarks/audit_seeds.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=2000, minutes=5),
    params:
        **call("report.audit:audit_seeds", dict(**plan.seed_tokens, seed=settings.seed)),
    shell:
        SHELL


rule compare_neighbours:
    """The pictures show Word2Vec and the first variant, one without emojis if there is one."""
    input:
        shards=TARGETS["corpus"],
        vectors=expand("results/work/run0/vectors/{name}.npz", name=plan.vectors),
    output:
        neighbours="results/work/report/neighbours.json",
    log:
        "results/logs/compare_neighbours.log",
    benchmark:
        "results/benchmarks/compare_neighbours.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=2000, minutes=5),
    params:
        **call(
            "report.neighbours:compare_neighbours",
            lambda w: dict(
                shown=["word2vec", min(plan.variants, key=lambda n: plan.variants[n].emojis)],
                seed=settings.seed,
            ),
        ),
    shell:
        SHELL


rule write_report:
    input:
        **SCORED,
        table=optional(plan.table_rows, "results/work/table.json"),
        rating_counts=RATING_COUNTS,
        audit=optional(SHARDS, "results/work/report/audit.json"),
        neighbours=optional(plan.variants, "results/work/report/neighbours.json"),
        histories=expand("results/work/run0/history/{name}.json", name=plan.variants),
        lexicons=[path for path in TARGETS["lexicon"] if path.endswith(".tsv")],
        lexicon_scores=optional(SHARDS and inputs.reference, "results/lexicon_scores.csv"),
        model_histories=expand("results/work/model/history/{network}.json", network=NETWORKS),
        model_scores=optional(TESTS, f"results/work/model/scores/{SHIPPED}.json"),
        _templates=sorted((PACKAGE / "report" / "templates").iterdir()),
    output:
        page=report("results/report.html", caption="../report/page.rst", category="Report"),
    log:
        "results/logs/write_report.log",
    benchmark:
        "results/benchmarks/write_report.tsv"
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=10, minutes=5),
    params:
        **call(
            "report.page:write_report",
            dict(record="results/run.json", benchmarks="results/benchmarks", demo=plan.demo),
        ),
    shell:
        SHELL
