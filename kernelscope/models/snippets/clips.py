"""The snippet for clips: what `video.comparison` computes, as one kernel."""

from kernels import Normalized
from kernels.core.value import literal
from kernelscope.errors import InputError
from kernelscope.models.snippets import assigned, example_call, snippet
from kernelscope.models.snippets.files import paths_of, read_call
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.comparison import SHARPNESS, dynamics_kernel
from kernelscope.video.library import ClipLibrary
from kernelscope.video.settings import Settings

# `FittedSystems` gives each channel a sensor noise of its own, which only the sensor term can tell.
_SHARED_NOISE = '''

class Fitted(Mapped):
    """A system for each recording, with one sensor noise for all its channels."""

    kind = "trajectories"

    def map(self, X, name):
        return [self.fit(rows) for rows in X]

    def fit(self, rows):
        if np.ptp(rows, axis=0).any():
            return LDS.fit(rows, {order})
        return LDS(np.zeros((rows.shape[1], 1)), [[0]], mean=rows[0])

'''
_SAVED_SYSTEMS = """

def systems(observation):
    orders, R = saved[f"{observation}.order"], saved[f"{observation}.R"]
    means = saved[f"{observation}.mean"].reshape(len(orders), -1)
    sizes = {"P": means.shape[1] * orders, "Q": orders**2, "S": orders**2, "x0": orders}
    P, Q, S, x0 = (np.split(saved[f"{observation}.{name}"], sizes[name].cumsum()) for name in sizes)
    return [
        LDS(P[i].reshape(-1, n), Q[i].reshape(n, n), S[i].reshape(n, n), R[i], x0=x0[i], mean=means[i])
        for i, n in enumerate(orders)
    ]
"""


def clips_snippet(settings: Settings, clip_set: ClipSet, library: ClipLibrary | None) -> str:
    """With no `library`, the clips are the demo's. So are any in `clip_set` that follow the library's."""
    parts, share = _parts(settings)
    count, ending = len(settings.observations), _diagonal(settings, clip_set)
    among = bool(library and clip_set is not library.clip_set)
    if library and library.saved_fits:
        if among:
            raise InputError("Code cannot join saved models to the demo. Turn off “Among the demo clips”.")
        opened = f"saved = np.load({_only_models(library)!r})\n{_SAVED_SYSTEMS}"
        gram = f"np.mean([kernel(systems(name)) for name in {list(settings.observations)!r}], axis=0)"
        return snippet("\n".join([*parts, f"kernel = {share}"]), opened, gram=gram + ending)
    fitted = f"FittedSystems({share}, order={settings.order})"
    if settings.mean < 1 and any(p.path.endswith("sensor") and p.value for p in settings.kernel.parameters()):
        parts, fitted = [*parts, _SHARED_NOISE.format(order=settings.order)], f"Fitted({share})"
    terms = " + ".join(f"Observed(fitted, {name!r})" for name in settings.observations)
    lines = [*parts, f"fitted = {fitted}", assigned("kernel", f"({terms}) / {count}" if count > 1 else terms)]
    inputs = _reading(library) if library else [f"X = {example_call('clips')}.items"]
    inputs += [f"X = [*X, *{example_call('clips')}.items]"] if among else []
    return snippet("\n".join(lines), *inputs, gram="kernel(X)" + ending)


def _parts(settings: Settings) -> tuple[list[str], str]:
    """The lines that build the kernels on systems, and the expression that gives each its share."""
    cosine = "Normalized(TrajectoryKernel(start=0, process=0, sensor=0, mean=1))"
    parts = {
        "dynamics": (1 - settings.mean, repr(Normalized(dynamics_kernel(settings)))),
        "means": (settings.mean, f"Exp({SHARPNESS} * {cosine}) / np.exp({SHARPNESS})"),
    }
    used = {name: part for name, part in parts.items() if part[0]}
    terms = [
        name if share == 1 else f"{literal(round(share, 15))} * {name}" for name, (share, _) in used.items()
    ]
    return [assigned(name, kernel) for name, (_, kernel) in used.items()], " + ".join(terms)


def _diagonal(settings: Settings, clip_set: ClipSet) -> str:
    kernel = Normalized(dynamics_kernel(settings))
    if all(
        kernel.diag(systems).all() and all(system.mean.any() for system in systems)
        for systems in clip_set.systems(settings)
    ):
        return ""
    return "\nnp.fill_diagonal(gram, 1)  # a clip without dynamics is still like itself"


def _reading(library: ClipLibrary) -> list[str]:
    cutting = library.cutting.describe().items()
    told = {"cut" if key == "mode" else key: value for key, value in cutting if value != "whole"}
    call = read_call("clips", paths_of(file.name for file in library.videos), told)
    if not library.removed:
        return [assigned("X", f"{call}.items")]
    return [
        assigned("clips", call),
        assigned("kept", repr([clip.name for clip in library.clip_set.clips])),
        "X = [clips.items[clips.names.index(name)] for name in kept]",
    ]


def _only_models(library: ClipLibrary) -> str:
    """The name of the file of saved models that holds all the clips, and no others."""
    file, *others = library.data.files
    if others or library.removed or len(library.models_in(file).clips) != len(library.clip_set.clips):
        raise InputError(
            "Code can start from videos, or from one whole file of saved models. "
            "Save these clips with “Models”, under Export, and open that file alone."
        )
    return file.name
