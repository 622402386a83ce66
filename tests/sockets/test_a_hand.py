def test_every_socket_sees_the_same_hand(server, join):
    slug = server.open_table(cards="4S 3H JD TC 2S 5H")
    mei, watcher = join(slug, "Mei", seat=3), join(slug)
    mei.do("bet", hand=1, bets={"banker": 10_000})
    mei.do("ready", hand=1)

    result = mei.next("result")
    assert (result["player"], result["banker"]) == (["4S", "JD", "2S"], ["3H", "TC", "5H"])
    assert [payout["returned"] for payout in result["payouts"]] == [19_500]
    assert watcher.next("result") == result
    assert mei.sync()["seats"][0]["stack"] == 109_500
