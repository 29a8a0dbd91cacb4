from tests.support.tabs import table


def test_a_dropped_file_opens_its_page_and_can_be_sent_to_another(visit):
    visitor = visit("")
    visitor.send("Drop any file", {"name": "a.csv", "mimeType": "text/csv", "buffer": table().encode()})
    visitor.page.wait_for_url("**/tune?*data=upload*")
    assert "a.csv was taken for a table" in visitor.settle().said
    visitor.task("alert").get_by_role("button", name="Graphs").click()
    visitor.page.wait_for_url("**/graphs?*upload*")
    assert visitor.settle().held() == ["a.csv"]
    visitor.task("alert").get_by_role("button", name="OK").click()
    visitor.task("alert").wait_for(state="detached")
