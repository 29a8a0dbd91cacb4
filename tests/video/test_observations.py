import numpy as np
import pytest

from kernelscope.video.motion import find_motion
from kernelscope.video.observations import OBSERVATIONS, motion_observations
from kernelscope.video.shake import camera_moves
from tests.support.footage import scene, spoil, texture


def mean_flow(frames):
    weight, across, down = find_motion(frames)
    return np.average(across, weights=weight), np.average(down, weights=weight)


def likeness(a, b):
    a, b = (np.hstack(list(motion_observations(frames).values())).ravel() for frames in (a, b))
    return a @ b / np.sqrt((a @ a) * (b @ b))


def panning(steps=20):
    ground = (255 * texture(0, (96, 128), 2)).astype(np.uint8)
    return np.array([np.roll(ground, step, axis=0) for step in range(steps)])


def test_flow_has_the_direction_and_about_the_speed_of_the_disc():
    across, down = mean_flow(scene("cross", seconds=3, rate=50))  # 0.8 pixels a step
    assert across == pytest.approx(0.8, abs=0.25)
    assert abs(down) < 0.05


def test_the_camera_is_tracked_by_the_background_alone():
    frames = scene("bounce")
    moves = camera_moves(
        np.array([np.roll(frame, 2 * (step % 2), axis=1) for step, frame in enumerate(frames)])
    )
    assert np.allclose(moves[:, 1], np.resize([2, -2], len(moves)), atol=0.1)
    assert (
        camera_moves(np.where(frames != np.median(frames, axis=0), frames, 0)[:, ::-1] // 128 * 255) is None
    )


def test_a_picture_that_moves_as_a_whole_keeps_its_motion():
    assert mean_flow(panning()) == pytest.approx((0, 1), abs=0.2)


@pytest.mark.parametrize(
    "worse", [{"noise": 12}, {"shake": 0.01}, {"shift": 0.1}, {"zoom": 1.3}, {"gain": 0.2}]
)
def test_a_worse_copy_is_much_nearer_than_another_motion(worse):
    copy = spoil(scene("bounce"), np.random.default_rng(1), **worse)
    assert 1 - likeness(copy, scene("bounce")) < (1 - likeness(copy, scene("sway"))) / 3


def test_flickering_exposure_is_not_motion():
    frames = scene("bounce")
    gains = np.random.default_rng(0).uniform(0.8, 1, len(frames))[:, None, None]
    assert likeness(frames, (gains * frames).astype(np.uint8)) > 0.97


def test_a_mirror_image_gives_the_same_observations():
    assert likeness(scene("cross"), np.ascontiguousarray(scene("cross")[:, :, ::-1])) > 0.99


@pytest.mark.parametrize("shape", [(12, 42, 166), (13, 166, 42), (12, 73, 95)])
@pytest.mark.parametrize("content", ["noise", "flash", "one dot"])
def test_odd_clips_give_finite_observations(shape, content):
    frames = np.zeros(shape, np.uint8)
    if content == "noise":
        frames = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    frames[5 if content == "flash" else (5, 20, 20)] = 255
    for name, rows in motion_observations(frames).items():
        assert rows.shape == (shape[0] - 2, np.prod(OBSERVATIONS[name].shape))
        assert np.isfinite(rows).all()
