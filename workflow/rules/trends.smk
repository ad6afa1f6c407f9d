# In: results/model, and the monitored shards. Out: results/scored/, results/trends.csv and .html.


rule score_shard:
    input:
        _given=lambda w: given(inputs.followed[w.shard]),
        model="results/model",
    output:
        scored="results/scored/{shard}.parquet",
        rejects="results/rejects/scored/{shard}.jsonl",
    resources:
        **needs(mb=700, minutes_per_mb=0.2),
    params:
        call=Call(
            "trends.scoring:score_shard",
            sources=lambda w: inputs.followed[w.shard],
            **settings.cleaning.pick("max_malformed"),
        ),
    shell:
        SHELL


rule write_trends:
    input:
        scored=expand("results/scored/{shard}.parquet", shard=inputs.followed),
        model="results/model",
    output:
        table="results/trends.csv",
        page="results/trends.html",
    resources:
        **needs(mb=700, minutes_per_mb=0.005),
    params:
        call=Call(
            "report.trends:write_trends",
            view=settings.trends.model_dump(),
            demo=plan.demo,
            _templates=templates,
        ),
    shell:
        SHELL
