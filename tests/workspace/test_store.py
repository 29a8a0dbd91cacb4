from kernelscope.workspace.store import VisitorStore


def test_memory_is_private_survives_a_short_absence_and_is_freed_after_a_long_one():
    store = VisitorStore(grace=100)
    leaver, stayer = store.memory("leaver"), store.memory("stayer")
    leaver["clips"] = stayer["table"] = b"..."
    assert "clips" not in stayer
    for now, present in [(0, {"stayer"}), (90, {"stayer", "leaver"}), (110, {"stayer"}), (200, {"stayer"})]:
        assert not store.expire(present.__contains__, now)
    assert store.expire({"stayer"}.__contains__, 210) == ["leaver"]
    assert not leaver
    assert stayer
