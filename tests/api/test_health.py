from scripts.services import free_port
from tests.hosting.browsing import Visitor
from tests.rig.server import Server, eventually


def health(server, **headers):
    answer = Visitor(server.port).get("/healthz", **headers)
    return answer.status, answer.text


def test_a_house_that_can_be_read_but_not_written_to_is_not_healthy(tmp_path):
    with Server(
        tmp_path, DATABASE_URL="", CASINO_PUBLIC_URL="https://cards.example.test"
    ) as server:
        assert health(server, Host="a-balancers-own-name") == (200, "ok\n")
        with server.database() as holder:
            holder.execute("BEGIN IMMEDIATE")
            said = eventually(lambda: (answer := health(server))[0] == 503 and answer[1])
            assert "database" in said
        eventually(lambda: health(server) == (200, "ok\n"))


def test_a_house_without_its_redis_is_healthy_and_says_what_it_lacks(tmp_path):
    with Server(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0") as server:
        eventually(lambda: "Redis cannot be reached" in health(server)[1])
        assert health(server)[0] == 200
