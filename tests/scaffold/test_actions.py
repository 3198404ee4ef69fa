import pytest

from catalog.scaffold.action_needs import is_vague, needs, shell_command

ROLES = {
    "read the log files": "read list",
    "read a.py": "read",
    "Reads and fixes typos": "read list edit",
    "modify existing files": "read edit",
    "search the codebase for dead code": "search list",
    "find the test files": "find",
    "list files": "list",
    "create a config": "create",
    "write unit tests": "read list create edit",
    "write the report to report.md": "create",
    "read files, then write the summary to a new file": "read list create",
    "run the tests": "shell",
    "edit code and run tests": "read edit shell",
    "delete old log files": "shell",
    "summarise the git diff": "shell",
    "search the web": "web-search",
    "fetch https://example.org/a.html": "fetch",
    "if the tests do not pass, fix them": "read edit",
    "find files that have no tests and create a test for each": "search list read create edit",
    # A word that can be a powerful verb earns nothing where it is not one.
    "read the run log": "read list",
    "read the test and build logs": "read list",
    "review the commits and changes": "read list",
    "review the write_file function": "read list",
    'search for "stop, then delete files"': "search list",
    "search the web server logs": "search list",
    "remove unused imports from files": "read edit",
    "run a security review": "read list search",
    "write a summary": "",
    "generate a commit message": "",
    "push back on weak arguments": "",
    "add up the totals": "",
    "correct grammar in the input": "",
    "never modify, delete or run anything": "",
    "read files but do not edit them": "read list",
    "read files but don’t edit or run them": "read list",
    "search the code without using the web": "search list",
    "đọc các file log": "read list",
    "đọc file rồi chạy test": "read list shell",
    "doc file va sua loi": "read list edit",
    "đọc file và run tests": "read list shell",
    "tìm kiếm trên web": "web-search",
    "tìm kiếm trong mã nguồn": "search list",
    "tạo tệp mới": "create",
    "viết tóm tắt": "",
    "không sửa hoặc xóa file": "",
}


@pytest.mark.parametrize(("action", "roles"), ROLES.items())
def test_an_action_needs_only_its_roles(action, roles):
    assert needs(action) == (tuple(roles.split()), (), True)


def test_an_unknown_verb_is_not_understood():
    assert needs("escalate the issues") == ((), (), False)
    assert needs("escalate the issues and report the outcome") == ((), (), False)


@pytest.mark.parametrize(
    ("action", "command"),
    [
        ("run `make test`", "make test"),
        ("Run git log --oneline -5", "git log --oneline -5"),
        ("chạy lệnh git status", "git status"),
        ("run git log --grep 'the fix'", "git log --grep 'the fix'"),
        ("run the tests", ""),
        ("run git diff and explain it", ""),
        ("run `git push` if the tests pass", ""),
        ("never run `git push`", ""),
    ],
)
def test_only_a_bare_order_to_run_is_a_shell_command(action, command):
    assert shell_command(action) == command


@pytest.mark.parametrize(
    ("description", "actions", "vague"),
    [
        ("Helps with stuff", [], True),
        ("Reviews code", [], True),
        ("Helps", ["do various things"], True),
        ("Giúp tôi làm vài thứ", [], True),
        ("Translates the given text into French", [], False),
        ("Finds gaps", ["read the tide tables"], False),
    ],
)
def test_vagueness(description, actions, vague):
    assert is_vague([description, *actions]) is vague
