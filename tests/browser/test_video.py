import numpy as np


def click_clip(visitor, name):
    """Click the thumbnail that shows this name on hover."""
    script = """(plot, name) => {
        plot.parentElement.dispatchEvent(new Event("pointerenter"));
        const trace = plot.data.find((each) => each.hovertext?.includes(name));
        const index = trace.hovertext.indexOf(name);
        return [trace.x[index], trace.y[index]];
    }"""
    visitor.click("embedding", *visitor.panel("embedding").locator(".ks-plot").evaluate(script, name))


def test_uploaded_clips_play_from_the_embedding_and_stay_with_their_owner(visit, test_data):
    files = sorted((test_data / "video/actions").glob("*/*"))[::12]
    owner = visit("video")
    assert owner.thumbnails() == 36
    owner.upload("Add clips", files)
    assert owner.thumbnails() == len(files)

    click_clip(owner, files[3].name)
    player = owner.panel("neighbours").locator("figure").first
    assert player.inner_text() == files[3].name
    owner.page.wait_for_function(
        "video => video.videoWidth > 0 && video.currentTime > 0.1",
        arg=player.locator("video").element_handle(),
    )

    stranger = visit(owner.page.url.removeprefix(f"{owner.server.url}/"))
    assert stranger.thumbnails() == 36
    text = stranger.page.locator("body").inner_text()
    assert "a link cannot hold" in text and files[3].name not in text

    owner.switch("Explore").switch("Video")
    assert owner.thumbnails() == len(files)
    assert owner.panel("neighbours").locator("figure").first.inner_text() == files[3].name


def test_the_gram_matrix_follows_the_decay_while_it_is_held(visit):
    visitor = visit("video")
    gram = (
        "plot => (plot.parentElement.dispatchEvent(new Event('pointerenter')), Array.from(plot.data[0].z[0]))"
    )
    before = visitor.panel("gram").locator(".ks-plot").evaluate(gram)
    box = visitor.control("kernel:decay").locator("input[type=range]").bounding_box()
    visitor.page.mouse.move(box["x"] + 0.57 * box["width"], box["y"] + box["height"] / 2)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=5)
    visitor.page.wait_for_timeout(300)
    visitor.settle()
    assert not np.allclose(visitor.panel("gram").locator(".ks-plot").evaluate(gram), before)
    assert visitor.thumbnails() == 36
    visitor.page.mouse.up()
