from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import sleep

import numpy as np

from kernels import FeatureSpace, SubspaceKernel
from kernelscope.datasets.video.clips import render
from kernelscope.datasets.video.demo import PAIRS, demo_clips
from kernelscope.progress import quietly
from kernelscope.results import analyse
from kernelscope.video.score_map import DECAYS, score_grids
from kernelscope.video.settings import Settings

MOTIONS, LOOKS = zip(*PAIRS, strict=True)


def agreement(settings, labels):
    gram, distances, _ = demo_clips().compare(settings)
    return analyse(FeatureSpace(gram, distances), labels).scores.adjusted_rand


def test_visitors_who_arrive_together_share_one_collection_of_every_motion_in_every_look():
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: demo_clips(), range(3))
    assert all(other is first for other in others)
    assert [clip.label for clip in first.clips] == list(MOTIONS)
    assert len(set(PAIRS)) == len(set(MOTIONS)) * len(set(LOOKS))


def test_a_clip_is_repeatable_and_moves():
    frames = render("flames", "night")
    np.testing.assert_array_equal(frames, render("flames", "night"))
    assert frames.dtype == np.uint8 and np.diff(frames, axis=0).any(axis=(1, 2, 3)).all()


def test_the_default_groups_by_motion_and_the_mean_frame_by_look():
    assert agreement(Settings(), MOTIONS) > 0.9 and agreement(Settings(), LOOKS) < 0
    by_look = Settings(("pixels",), mean=1)
    assert agreement(by_look, LOOKS) > 0.7 and agreement(by_look, MOTIONS) < 0


def test_the_score_map_falls_towards_a_large_decay_and_towards_the_full_order():
    scores = score_grids(demo_clips(), Settings(), quietly)["ranking"]
    best = scores[:3, : DECAYS.index(0.1) + 1]
    assert best.min() > 0.95
    assert scores[:, -1].max() < best.min() - 0.1 and scores[-1].max() < best.min() - 0.05
    assert scores[-1, -1] == scores.min() < 0.8


def test_a_large_decay_confuses_slow_with_fast():
    def gap(decay):
        """How much more a slow clip is like the other slow ones than like their fast twins."""
        gram = demo_clips().compare(Settings(kernel=SubspaceKernel(q=1, decay=decay), mean=0)).gram
        np.fill_diagonal(gram, np.nan)
        slow, fast = (np.array(MOTIONS) == f"{pace} rings" for pace in ("slow", "fast"))
        return np.nanmean(gram[slow][:, slow]) - gram[slow][:, fast].mean()

    assert gap(0.05) > 3 * gap(2.0)


def test_a_clip_that_many_ask_for_at_once_is_encoded_once():
    calls = []

    def encode():
        calls.append(sleep(0.05))
        return b"movie"

    clip = replace(demo_clips().clips[0], movie=encode)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: clip.preview, range(8))) == {b"movie"}
    assert len(calls) == 1
