# In: teacher.model, the raw posts, Train and teacher.files. Out: lessons for the model to learn.
#
# Answers are also kept in results/work/teacher/cache/, which no rule owns, so none deletes it.

from sswe.workflow.inputs import joined

TEACHING = "results/work/teacher"
TEACHER = optional(settings.teacher.model, f"{TEACHING}/model")
TEACHER_FILES = joined(inputs.teacher_files)
TAUGHT = TEACHER or inputs.teacher_files
LESSONS = optional(TAUGHT, f"{TEACHING}/lessons.parquet")
FITTED_LESSONS = optional(TAUGHT, f"{TEACHING}/fitted.npz")
TEACHER_WORDS = optional(TAUGHT, f"{TEACHING}/words.npz")
TEACHER_SCORES = optional(TEACHER and TESTS, f"{TEACHING}/predictions/teacher.json")
TARGETS["teacher"] = optional(TAUGHT, [LESSONS, FITTED_LESSONS, TEACHER_WORDS])

PARTS = min(8, 1 + (settings.teacher.posts + settings.teacher.words) // 1000)
RAW_POSTS = joined(inputs.shards or inputs.ratings)
CACHE = str(plan.results.root / "work" / "teacher" / "cache")
ANSWERED = dict(
    teacher=TEACHER,
    questions=optional(TEACHER, f"{TEACHING}/questions.parquet"),
    answers=optional(TEACHER, [f"{TEACHING}/answers/{part}.parquet" for part in range(PARTS)]),
)


rule fetch_teacher:
    output:
        teacher=directory(f"{TEACHING}/model"),
    priority: 1
    localrule: True
    resources:
        **needs(mb=6000, minutes=30),
    params:
        call=Call(
            "teacher.fetch:fetch_teacher",
            **settings.teacher.pick("model", "classes"),
            for_gpu=settings.gpus > 0,
            _folder=lambda w: folder_checksums(settings.teacher.model),
        ),
    shell:
        SHELL


rule pick_questions:
    input:
        _given=given(RAW_POSTS),
        teacher=TEACHER,
        train=TRAIN,
    output:
        questions=f"{TEACHING}/questions.parquet",
    resources:
        **needs(mb=1500, minutes_per_mb=0.02),
    params:
        call=Call(
            "teacher.questions:pick_questions",
            sources=RAW_POSTS,
            **settings.teacher.pick("posts", "words"),
        ),
    shell:
        SHELL


rule ask_teacher:
    input:
        teacher=TEACHER,
        questions=f"{TEACHING}/questions.parquet",
    output:
        answers=f"{TEACHING}/answers/{{part}}.parquet",
    threads: shared_cores(PARTS)
    resources:
        **needs(1500, 20 + settings.teacher.posts / PARTS / 100, 2, gpu=True),
    params:
        call=Call("teacher.answers:answer_part", part=lambda w: w.part, parts=PARTS, cache=CACHE),
    shell:
        SHELL


rule write_lessons:
    input:
        **ANSWERED,
        _given=given(TEACHER_FILES),
    output:
        lessons=f"{TEACHING}/lessons.parquet",
        words=f"{TEACHING}/words.npz",
    resources:
        **needs(mb=800, mb_per_mb=10),
    params:
        call=Call(
            "teacher.lessons:write_lessons",
            sources=TEACHER_FILES,
            names=list(inputs.teacher_files),
        ),
    shell:
        SHELL


rule fit_teacher:
    input:
        **ANSWERED,
        train=TRAIN,
        folds=optional(TRAIN, f"{WORK}/folds.npy"),
    output:
        fitted=f"{TEACHING}/fitted.npz",
        head=f"{TEACHING}/head.npy",
    resources:
        **needs(mb=800, mb_per_mb=10, minutes=15),
    params:
        call=Call("teacher.head:fit_head", neutral=settings.model.neutral),
    shell:
        SHELL


rule test_teacher:
    input:
        teacher=TEACHER,
        test="results/work/tests/{test}.parquet",
    output:
        answers=f"{TEACHING}/tests/{{test}}.parquet",
    threads: shared_cores(PARTS)
    resources:
        **needs(mb=1500, minutes=20, mb_per_mb=2, minutes_per_mb=20, gpu=True),
    params:
        call=Call("teacher.answers:answer_test", cache=CACHE),
    shell:
        SHELL


rule score_teacher:
    input:
        teacher=TEACHER,
        head=f"{TEACHING}/head.npy",
        tests=TEST_SETS,
        answers=expand(f"{TEACHING}/tests/{{test}}.parquet", test=TESTS),
    output:
        predictions=f"{TEACHING}/predictions/teacher.npz",
        scores=f"{TEACHING}/predictions/teacher.json",
    localrule: True
    resources:
        **needs(mb=600, mb_per_mb=10),
    params:
        call=Call("teacher.scores:score_teacher"),
    shell:
        SHELL
