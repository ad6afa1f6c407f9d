"""What a checkpoint's fingerprint depends on."""

from sswe.workflow.runner import _fingerprint


def test_the_fingerprint_follows_settings_code_and_data_but_not_time_stamps(tmp_path):
    data = tmp_path / "shard"

    def fingerprint(content="a", code="1", epochs=1):
        data.write_text(content)
        return _fingerprint(
            {"code": code, "arguments": {"epochs": epochs}}, {"shards": [str(data)]}
        )

    assert fingerprint() == fingerprint()
    assert len({fingerprint(), fingerprint("b"), fingerprint(code="2"), fingerprint(epochs=2)}) == 4
