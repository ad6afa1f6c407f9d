# In: vectors trained with no emoji but the seeds. Out: results/lexicon.tsv.


rule sentprop:
    input:
        vectors="results/work/run{run}/vectors/seeds_only.npz",
    output:
        lexicon="results/work/run{run}/lexicon.tsv",
    log:
        "results/logs/sentprop.{run}.log",
    benchmark:
        "results/benchmarks/sentprop.{run}.tsv"
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=600, mb_per_mb=4, minutes=10, minutes_per_mb=0.2),
    params:
        **call(
            "lexicon.sentprop:induce_lexicon",
            lambda w: dict(
                **plan.seed_tokens,
                **settings.lexicon.pick(
                    "words", "neighbors", "damping", "bootstrap", "seed_share"
                ),
                seed=run_seed(w),
            ),
        ),
    shell:
        SHELL


rule publish_lexicon:
    input:
        "results/work/run0/lexicon.tsv",
    output:
        "results/lexicon.tsv",
    log:
        "results/logs/publish_lexicon.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(mb=100, minutes=5),
    shell:
        "(cp {input} {output}.partial && mv {output}.partial {output}) 2>{log}"
