from tests.designs import tool


def test_search_finds_toolsets_by_their_name_or_a_tools(studio):
    orders, parts = (
        studio.create(tool(), name="주문 100%"),
        studio.create(tool("list_Parts"), name="b"),
    )
    for query, found, other in [
        ("주문", orders, parts),
        ("%", orders, parts),
        ("PARTS", parts, orders),
    ]:
        page = studio.client.get("/", params={"q": query}).text
        assert found in page
        assert other not in page


def test_a_deleted_toolset_can_be_restored_until_it_is_erased(studio):
    toolset = studio.create(tool())
    assert studio.client.post(f"{toolset}/erase").status_code == 422
    studio.client.post(f"{toolset}/delete")
    assert studio.client.get(toolset).status_code == 404
    studio.client.post(f"{toolset}/restore")
    assert studio.tools(toolset) == [tool()]
    studio.client.post(f"{toolset}/delete")
    studio.client.post(f"{toolset}/erase")
    assert studio.client.post(f"{toolset}/restore").status_code == 404
