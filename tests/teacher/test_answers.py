import numpy as np
import pyarrow.parquet as pq
import pytest

from sswe.formats.source import Source
from sswe.teacher import answers
from sswe.teacher.folder import Teacher
from sswe.teacher.questions import pick_questions, sample_posts


def posts_in(path, lines):
    path.write_text("\n".join(lines))
    return [Source(path=path)]


def test_the_sample_depends_on_the_texts_alone(tmp_path, texts, monkeypatch):
    small = sample_posts(posts_in(tmp_path / "a.txt", texts), 20)
    monkeypatch.setattr("sswe.formats.posts.BATCH_POSTS", 7)
    large = sample_posts(posts_in(tmp_path / "b.txt", [*reversed(texts), *texts]), 50)
    assert len(set(large)) == 50 and large[:20] == small


def test_markup_is_stripped_and_a_template_is_asked_once(tmp_path):
    bot = [f"I just earned {n} points in this game" for n in range(9)]
    lines = ["RT @ann: Tea &amp; cake 😊 https://t.co/x", "@bob https://t.co/y", *bot]
    sample = sorted(sample_posts(posts_in(tmp_path / "a.txt", lines), 10))
    assert sample[0] in bot and sample[1:] == ["Tea & cake 😊"]


def test_the_vocabulary_fills_up_the_words(tmp_path, classifier, monkeypatch):
    monkeypatch.setattr("sswe.teacher.questions.MIN_TEXTS", 2)
    sources = posts_in(tmp_path / "a.txt", ["Bala zut !", "bala ZUT balo !", "bala 😊 😊"])
    questions = tmp_path / "questions"
    pick_questions(sources=sources, teacher=classifier, posts=9, words=9, questions=questions)
    words = pq.read_table(questions, filters=[("kind", "=", "word")])["text"].to_pylist()
    assert words[:2] == ["bala", "zut"] and {"balo", "balabala"} < set(words)
    assert "хорошо" not in words


def test_an_interrupted_job_resumes_and_no_text_is_asked_twice(
    tmp_path, classifier, texts, monkeypatch
):
    teacher, texts, asked, real = Teacher.load(classifier), list(texts), [], answers.answer

    def one_batch(*arguments):
        batches = real(*arguments)
        batch = next(batches)
        asked.extend(batch["text"].to_pylist())
        yield batch
        raise KeyboardInterrupt

    monkeypatch.setattr(answers, "answer", one_batch)
    monkeypatch.setattr(answers, "SAVE_SECONDS", 0)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            answers.ask(teacher, texts, tmp_path, 1, False)
    (tmp_path / teacher.key / ".partial.killed.parquet").write_text("PAR1")
    assert answers.ask(teacher, texts, tmp_path, 1, False)["text"].to_pylist() == texts
    assert sorted(asked) == sorted(texts)


def test_pytorch_gives_like_answers(tmp_path, classifier, texts, monkeypatch):
    """The path of a GPU job, on the CPU."""
    monkeypatch.setattr("sswe.teacher.network.own_gpu", lambda: "cpu")
    teacher, texts = Teacher.load(classifier), [*texts, "", "good " * 500]
    tables = [answers.ask(teacher, texts, tmp_path / str(gpu), 1, gpu) for gpu in (False, True)]
    for column in ("logits", "vector"):
        assert np.corrcoef([np.ravel(t[column].to_pylist()) for t in tables])[0, 1] > 0.99
