import re
import subprocess

import pytest

COMMANDS = [
    "solve",
    "check",
    "repair",
    "measure",
    "legend",
    "draw",
    "generate",
    "validate",
    "verify",
    "stress",
    "formats",
]


def options_of(cli, command):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", cli(command, "--help").stdout, re.MULTILINE))


def completions(cli, *words):
    script = (
        cli("--bash-completion").stdout
        + '\nCOMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))\n'
        + '_keymaze "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"'
    )
    return set(
        subprocess.run(
            ["bash", "-c", script, "bash", "keymaze", *words], capture_output=True, text=True
        ).stdout.split()
    )


def test_the_overview_lists_every_command(cli):
    assert re.findall(r"^  ([a-z]+)  +\w", cli("--help").stdout, re.MULTILINE) == COMMANDS
    assert re.fullmatch(r"keymaze \d+\.\d+\.\d+\n", cli("--version").stdout)
    assert completions(cli, "") >= set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_man_page_the_completion_and_the_manual_know_every_option(cli, root, command):
    options = options_of(cli, command)
    assert "--help" in options
    assert completions(cli, command, "--") == options
    man_page, manual = cli("--man-page").stdout.replace("\\-", "-"), (root / "docs/command.md").read_text()
    assert [option for option in options if option not in man_page or option not in manual] == []


def test_values_are_completed(cli):
    assert completions(cli, "solve", "--goal", "k") == {"keys", "keys-then-exit"}
