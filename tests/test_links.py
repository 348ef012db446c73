import pytest

from classroom import main
from tests.lesson_run import SOURCES

FIRST = "notebooks%2F00_start_here.ipynb"


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("https://github.com/me/course", "gh/me/course"),
        ("git@github.com:me/course.git", "gh/me/course"),
        ("https://me:secret@github.com/me/course.git/", "gh/me/course"),
        ("ssh://git@github.com:22/me/course.git", "gh/me/course"),
        ("gitlab.com/a/b/course", "gl/a%2Fb%2Fcourse"),
        ("https://git.example.edu/me/course", "git/https%3A%2F%2Fgit.example.edu%2Fme%2Fcourse"),
    ],
)
def test_binder_links(address, spec, capsys):
    main(["links", address])
    lines = capsys.readouterr().out.splitlines()
    link = f"https://mybinder.org/v2/{spec}/main?urlpath=lab%2Ftree%2F{FIRST}"
    assert lines[2] == f"| 00. Start here | [open]({link}) |" and len(lines) == len(SOURCES) + 2


@pytest.mark.parametrize("hub", ["https://hub.example.edu", "https://hub.example.edu/hub/home"])
def test_hub_links(hub, capsys):
    main(["links", "https://github.com/me/course.git", "--hub", hub, "--branch", "term/1"])
    assert (
        "(https://hub.example.edu/hub/user-redirect/git-pull?repo=https%3A%2F%2Fgithub.com%2Fme%2Fcourse"
        f"&branch=term%2F1&urlpath=lab%2Ftree%2Fcourse%2F{FIRST})"
    ) in capsys.readouterr().out


@pytest.mark.parametrize(
    "address", ["course", "https://github.com/me", "github.com/a/b)x", "github.com/a/b/tree/dev"]
)
def test_other_addresses_are_refused(address):
    with pytest.raises(SystemExit, match="address"):
        main(["links", address])


@pytest.mark.parametrize("option", ["--branch=", "--branch=a b", "--hub="])
def test_an_empty_option_is_refused(option):
    with pytest.raises(SystemExit, match="branch|hub"):
        main(["links", "github.com/me/course", option])
