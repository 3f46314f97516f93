"""The embedded server's channel layer."""

from schoolgames.common.local_layer import LocalLayer


async def test_a_channel_hears_its_own_groups_in_order_until_it_leaves_them():
    layer = LocalLayer()
    stays, leaves = await layer.new_channel(), await layer.new_channel()
    await layer.group_add("table", stays)
    await layer.group_add("table", leaves)
    await layer.group_add("other", leaves)
    await layer.group_send("table", {"seq": 1})
    await layer.group_discard("table", leaves)
    for group, seq in (("table", 2), ("nobody's", 3), ("other", 4)):
        await layer.group_send(group, {"seq": seq})
    heard = [(await layer.receive(each))["seq"] for each in (stays, stays, leaves, leaves)]
    assert heard == [1, 2, 1, 4]

    await layer.group_discard("table", stays)
    assert list(layer.groups) == ["other"]
