# From raw posts to sentiment embeddings, a lexicon, a classifier and a table of results.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/lexicon.smk"
include: "workflow/rules/paper.smk"
include: "workflow/rules/teacher.smk"
include: "workflow/rules/model.smk"
include: "workflow/rules/table.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/trends.smk"


rule all:
    input:
        [paths for name, paths in TARGETS.items() if name != "trends" or inputs.monitor],


rule corpus:
    input:
        target("corpus", needs="posts"),


rule embeddings:
    input:
        target("embeddings", needs="posts"),


rule lexicon:
    input:
        target("lexicon", needs="posts"),


rule table:
    input:
        target("table", needs="gold"),


rule teacher:
    input:
        target("teacher", needs="teacher"),


rule model:
    input:
        TARGETS["model"],


rule report:
    input:
        TARGETS["report"],


rule trends:
    input:
        target("trends", needs="monitor"),


this_run.adopt({name: proxy.rule for name, proxy in rules._rules.items()})


onstart:
    announce_demo()


onsuccess:
    announce_demo()


onerror:
    for error in job_errors(workflow.scheduler.failed):
        logger.error(error)
