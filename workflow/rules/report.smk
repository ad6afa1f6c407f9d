# In: every result of the run. Out: results/report.html.

# Each is left out of the page if this run lacks it.
REPORTED = dict(
    table=optional(plan.table_rows, "results/work/table.json"),
    rating_counts=RATING_COUNTS,
    leanings=optional(SHARDS, "results/work/model/leanings.json"),
    neighbours=optional(plan.variants, "results/work/report/neighbours.json"),
    histories=expand("results/work/run0/history/{name}.json", name=plan.variants),
    lexicons=LEXICONS,
    lexicon_scores=next(iter(LEXICON_SCORES), []),
    model_histories=MODEL_HISTORIES,
    lessons=ABOUT,
    model_scores=MODEL_SCORES,
    teacher_scores=TEACHER_SCORES,
)


report: "../report/workflow.rst"


rule compare_neighbours:
    """The pictures show Word2Vec and the first variant, one without emojis if there is one."""
    input:
        shards=TARGETS["corpus"],
        vectors=expand("results/work/run0/vectors/{name}.npz", name=plan.vectors),
    output:
        neighbours="results/work/report/neighbours.json",
    resources:
        **needs(mb=2000),
    params:
        call=Call(
            "report.neighbours:compare_neighbours",
            shown=["word2vec", *sorted(plan.variants, key=lambda n: plan.variants[n].emojis)[:1]],
            seed=settings.seed,
        ),
    shell:
        SHELL


rule write_report:
    input:
        **SCORED,
        **REPORTED,
    output:
        page=report("results/report.html", caption="../report/page.rst", category="Report"),
    localrule: True
    resources:
        **needs(mb=600, mb_per_mb=10),
    params:
        call=Call(
            "report.page:write_report",
            record=lambda w: this_run.record.facts("gpus", "resources", "monitor", "trends"),
            benchmarks=str(plan.results.root / "benchmarks"),
            demo=plan.demo,
            _templates=templates,
        ),
    shell:
        SHELL
