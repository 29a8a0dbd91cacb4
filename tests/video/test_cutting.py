import numpy as np
import pytest

from kernelscope.errors import InputError
from kernelscope.readers.sources import from_paths
from kernelscope.video import limits
from kernelscope.video.cutting import Cutting, cut
from kernelscope.video.opening import open_video
from kernelscope.video.picture import from_arrays
from tests.support.footage import scene, spoil

FILM = np.concatenate([scene("sway", 1, 2), scene("bounce", 2, 1), scene("cross", 3, 2.2)])


def spans(frames, *args, **settings):
    pieces = list(cut(from_arrays(frames, 25), Cutting(*args, **settings), lambda: len(frames) / 25))
    for piece in pieces:
        assert piece.pictures[0].time <= piece.start + 1e-6 < piece.pictures[0].until
        assert piece.pictures[-1].until >= piece.end - 1e-6
    return [(round(piece.start, 2), round(piece.end, 2)) for piece in pieces]


def test_windows_keep_a_remainder_only_if_it_is_half_a_window():
    assert spans(FILM, "windows", 2) == [(0, 2), (2, 4), (4, 5.2)]
    assert spans(FILM, "windows", 2.5) == [(0, 2.5), (2.5, 5)]
    assert spans(FILM, "windows", 12) == [(0, 5.2)]


def test_random_clips_are_distinct_whole_and_seeded():
    found = spans(FILM, "random", 1, count=30)
    assert len(set(found)) == 30
    assert all(end - start == pytest.approx(1) for start, end in found)
    assert found == spans(FILM, "random", 1, count=30) != spans(FILM, "random", 1, count=30, seed=1)
    assert spans(FILM, "random", 5.1, count=30) == [(0, 5.1), (0.04, 5.14), (0.08, 5.18)]
    assert spans(FILM, "random", 9) == [(0, 5.2)]


@pytest.mark.parametrize("worse", [{}, {"gain": 0.15, "noise": 3, "shake": 0.01}])
def test_shots_end_at_cuts(worse):
    assert spans(spoil(FILM, np.random.default_rng(0), **worse), "shots") == [(0, 2), (2, 3), (3, 5.2)]


def test_a_flash_is_no_cut_and_blank_frames_belong_to_no_shot():
    frames = FILM.copy()
    frames[20:22] = 130 + frames[20:22] // 2
    frames[45:55] = 0
    assert spans(frames, "shots") == [(0, 1.8), (2.2, 3), (3, 5.2)]
    with pytest.raises(InputError, match="blank"):
        spans(0 * frames, "shots")


def test_no_piece_outlasts_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_CLIP", 1.4)
    assert spans(FILM, "whole", 1) == [(0, 1.4)]
    assert spans(FILM, "shots", 1) == [(0, 1.4), (1.4, 2), (2, 3), (3, 4.4), (4.4, 5.2)]


def after_a_pause(still, moving):
    motion = scene("sway", seconds=moving)
    return np.concatenate([np.repeat(motion[:1], round(25 * still), axis=0), motion])


@pytest.mark.parametrize("worse", [{}, {"noise": 3}, {"gain": 0.2, "noise": 1}])
@pytest.mark.parametrize(("still", "moving", "end"), [(16, 3, 19), (12, 5, 17), (20, 17, 35)])
def test_a_long_video_that_starts_still_is_used_from_where_it_moves(still, moving, end, worse):
    (span,) = spans(spoil(after_a_pause(still, moving), np.random.default_rng(0), **worse), "whole")
    assert span == pytest.approx((still, end), abs=0.45)


@pytest.mark.parametrize("start", ["hand-held", "bumped", "fading in"])
def test_a_still_start_need_not_be_perfect(start):
    frames = after_a_pause(16, 3)
    if start == "fading in":
        frames[:25] = frames[:25] * np.linspace(0, 1, 25)[:, None, None]
    else:
        count, shake = (len(frames), 0.002) if start == "hand-held" else (15, 0.03)
        frames[:count] = spoil(frames[:count], np.random.default_rng(0), shake=shake)
    assert spans(frames, "whole")[0][0] == pytest.approx(16, abs=0.45)


def test_a_cut_between_two_still_pictures_is_no_motion():
    frames = after_a_pause(20, 2)
    frames[:250] = 0
    assert spans(frames, "whole")[0][0] == pytest.approx(20, abs=0.45)


@pytest.mark.parametrize(("still", "moving", "end"), [(10, 3, 13), (3, 14, 15), (17, 0.4, 15)])
def test_a_video_keeps_its_start_if_it_fits_moves_early_or_hardly_moves(still, moving, end):
    assert spans(after_a_pause(still, moving), "whole") == [(0, end)]


def test_slow_motion_is_not_passed_over_for_quicker_motion_later():
    frames = np.concatenate([scene("cross", times=np.arange(400) / 500), scene("sway")])
    assert spans(frames, "whole") == [(0, 15)]


def test_a_real_film_has_about_as_many_shots_as_it_should(test_data):
    with open_video(from_paths([test_data / "video/films/tears_of_steel_battle_70s.webm"])[0]) as video:
        starts = [round(piece.start, 1) for piece in cut(video.pictures(), Cutting("shots"), video.seconds)]
    assert 23 <= len(starts) <= 29
    assert {32.8, 59.6, 61.3} <= set(starts)  # amid fast action
    assert starts[:5] == [0, 2.2, 5.1, 6.6, 9.2]


@pytest.mark.parametrize(
    "bad", [{"mode": "scenes"}, {"seconds": 0}, {"seconds": np.nan}, {"count": 0}, {"seed": -1}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError, match="must"):
        Cutting(**bad)
