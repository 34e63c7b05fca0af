import socket

from tests.support.forks import Fork, automa


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = Fork(automa, ["local", "--no-browser", "--port", str(taken.getsockname()[1])], tmp_path)
        with process.stdout, process.stderr:
            (line,) = process.stderr.read().splitlines()
    assert process.wait() == 2
    assert "Choose another with --port" in line
