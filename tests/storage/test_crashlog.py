from lantern.storage import crashlog


def failure():
    private = "".join(reversed("terces"))
    try:
        raise ValueError(f"odd \ud800 text of {len(private)} letters")
    except ValueError as error:
        return error


def test_a_log_holds_the_traceback_and_no_variables_value(home):
    path = crashlog.save(failure())
    text = path.read_text(encoding="utf-8")
    assert path.parent == home / "logs"
    assert "in failure" in text and "ValueError: odd \\ud800 text of 6 letters" in text
    assert "secret" not in text


def test_two_errors_in_one_second_get_a_log_each():
    assert crashlog.save(failure()) != crashlog.save(failure())


def test_an_unwritable_folder_does_not_add_a_second_error(home):
    (home / "logs").write_text("a file")
    assert crashlog.save(failure()) is None
