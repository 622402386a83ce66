"""How a command turns a host down."""


def the_one_line(done):
    assert done.returncode != 0
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line
