"""What is asked of both a release and today's code, and how the answers are read.

The recorder runs this module on a release, so it may use only public entry points.
"""

import csv
import inspect
import json
import shutil
from urllib.parse import parse_qsl

import numpy as np

from kernelscope.board import render
from kernelscope.cli import main
from kernelscope.views import view_of
from tests.support.footage import scene, write

_STUDY = "colour=label&embedding=pca&thumbnails=0&clusters=3"
_SKETCH = "kernel=Matern(nu=1.5, length_scale=0.9) %2B WhiteNoise(variance=0.1)"

# Every tab, and the keys of a URL that need no upload. No value is a default, which a link would leave out.
LINKS = [
    "home",
    "home?style=rough&reach=0.3&seed=2",
    "lessons?lesson=length-scales&lesson.step=2&lesson.guess=3&page.kernel=Matern(nu=2.5)",
    "explore",
    "explore?kernel=Matern(nu=0.5)",
    "explore?kernel=Polynomial(degree=3)&normalize=1&seed=4&at=20",
    "explore?kernel=RBF(length_scale=1.5)&plane=1",
    "explore?kernel=Periodic(period=2)&pinned=RationalQuadratic()",
    "explore?kernel=RBF(length_scale=[0.8, inf])",
    "explore?kernel=TraceKernel(q=2, S=Discount(rate=0.3))",
    "explore?kernel=TrajectoryKernel(decay=0.3)",
    "explore?kernel=SetKernel()",
    "explore?kernel=DiffusionKernel(time=0.5)",
    "explore?kernel=RandomWalkKernel(weight=0.01)",
    "explore?kernel=NGramKernel(n=2)",
    "compose",
    "compose?kernel=2 * RBF() %2B Modulated(Linear(), Step(at=1))&part=A&rule=multiply&with=Cosine&seed=1",
    "compose?kernel=Normalized(Exp(Linear())) * PolynomialOf(Linear(), [1, 0, 2]) %2B Linear() ** 3",
    "compose?view=derive&step=2&scale=0.8&seed=3",
    "compose?view=derive&step=3",
    "compose?view=derive&step=5",
    "mercer",
    "mercer?r=9&kernel=Matern(nu=0.5)&density=bell&seed=1",
    "mercer?view=lift&lift=0.9&radius=0.5&scatter=0.03&shift=0.05",
    "mercer?view=impostors&sigmoid=1.2",
    *(
        f"mercer?view=impostors&impostor={name}"
        for name in ("difference", "periodic", "box", "parabola", "power")
    ),
    "tune",
    f"tune?model=rough&{_SKETCH}&edits=3_1.5_2~7~-1_0.5_0.25&holdout=last&share=30&beyond=40&seed=2",
    "tune?restarts=1&search_seed=5&hold.parts.0.variance=1&samples=0&holdout=random",
    "tune?data=loaves&along=2",
    "tune?view=parts&data=co2&model=seasonal",
    "tune?view=map&map_x=parts.0.variance&map_y=parts.0.length_scale&zoom=3",
    "tune?view=export&data=sunspots&model=full",
    "theorem",
    "theorem?m=3&n=2&q=1&A=1 2 0; 3 4 1; 5 6 2&B=2 0 1; 1 1 0; 0 3 1&pick=1,0,1",
    "theorem?view=areas&tilt=20&spin=70&shear=0.5",
    "theorem?view=cost&size=6&order=2",
    "theorem?view=orders&fredholm=FredholmKernel(mu=0.4)&seed=1",
    "theorem?view=semirings&rows=3&columns=3&routes=3&real_A=2 1 0; 1 3 2; 0 2 1; 1 0 1",
    *(f"theorem?view=semirings&semiring={name}" for name in ("boolean", "tropical", "log")),
    "theorem?view=operators&operator=bridge&nodes=9&rule=midpoint&mu=2&y1=0.2&y2=0.9&between=fredholm&seed=1",
    "theorem?view=operators&operator=exponential&operator_trace=TraceKernel(q=1)",
    "theorem?view=one&diffusion=1&input=3&below=spectrum",
    *(f"theorem?view=one&known={name}" for name in ("polynomial", "anova", "rbf", "martin", "emission")),
    "systems",
    "systems?decay=0.3&radius_a=0.8&frequency_a=0.9&radius_b=0.7&frequency_b=0.3&process=0.05&sensor=0.01"
    "&runs=30&noise=2",
    "systems?time=continuous",
    "systems?view=sets&length=0.8&q=2&bend_a=40&bend_b=-100&seed=1",
    "systems?view=sets&base=quadratic",
    f"systems?view=series&order=4&lags=6&rescale=0&kernel=MartinKernel()&{_STUDY}",
    "systems?view=series&show=kernel&seed=1",
    "systems?view=series&show=scores&neighbours=8",
    "graphs",
    "graphs?graph=ring&graph_size=12&on=DiffusionKernel(time=0.5)&normalize=1&seed=1&vertex=4",
    "graphs?view=pair&first=ring&first_size=5&second=star&second_size=4&walk=RandomWalkKernel(weight=0.05)"
    "&length=2&start=1&shown=2",
    f"graphs?view=collection&collection=molecules&kernel=RandomWalkKernel(weight=0.01)&cosine=0&{_STUDY}",
    "graphs?view=collection&show=kernel",
    "graphs?view=collection&show=scores&collection=models",
    "strings",
    "strings?set=dna&kernel=NGramKernel(n=2)&normalize=0&seed=1&first=2&second=3",
    "strings?texts=the cat sat%0Athe cat ran%0Aa dog ran&ngram=cat",
    "video",
    f"video?preset=look&{_STUDY}",
    "video?preset=paper&neighbours=8&turn=35.5m",
    "video?embedding=tsne&item=waves, snow",
    "video?view=model&model=flow&order=3&spectrum=0&layout=0&pixels=1&mean=0.2",
    "video?view=model&flow=0",
    "video?view=kernel&kernel=SubspaceKernel(q=2)&colour=sample&seed=1",
    "video?view=scores&measure=nearest",
    "video?view=clips",
]

# What follows `kernelscope embed`, in the folder that `make_videos` fills. Together they use every flag.
COMMANDS = [
    "clips",
    "clips --preset paper --method pca --clusters 3",
    "clips.zip --observations pixels,flow --order 3 --kernel SubspaceKernel(q=2) --mean 0.25 --neighbours 3",
    "clips/sway clips/bounce --preset default --method tsne --clusters 2",
    "films/film.mkv --cut shots",
    "films/film.mkv --cut windows --seconds 0.8",
    "films/film.mkv --cut random --count 5 --seconds 1 --seed 3",
]

# The result folders that are kept, models included, and what each is saved from.
SAVED = {
    "folders": "clips",
    "windows": "films/film.mkv --cut windows --seconds 0.8 "
    "--observations flow --order 3 --kernel MartinKernel()",
    "pixels": "films/film.mkv --cut shots --preset paper --order 1",  # each state of each clip takes 25 kB
}


def parameters(function):
    """Each parameter as `name`, `name=default` or `*name`; and the keyword-only ones apart."""
    positional, keywords = [], []
    for parameter in inspect.signature(function).parameters.values():
        text = str(parameter.replace(annotation=parameter.empty))
        (keywords if parameter.kind is parameter.KEYWORD_ONLY else positional).append(text)
    return positional, keywords


def settings_of(link):
    return dict(parse_qsl(link.partition("?")[2]))


def follow(link, memory):
    """The board that a visitor gets from a link."""
    return render(view_of(link.partition("?")[0]), settings_of(link), memory=memory, from_link=True)


def make_videos(folder):
    """Lossless files, so that the encoder's version does not matter."""
    for motion in ("bounce", "sway"):
        for look in range(3):
            write(folder / "clips" / motion / f"{motion}{look}.mp4", scene(motion, look, 1.2), qp="0")
    (folder / "clips" / "notes.mp4").write_text("Not a video.")
    shutil.make_archive(folder / "clips", "zip", folder / "clips")
    shots = [scene("bounce", 0), 255 - scene("sway", 1), scene("cross", 2)]
    write(folder / "films" / "film.mkv", np.concatenate(shots), qp="0")


def embed(out, *arguments):
    """Run `kernelscope embed`, and read its results."""
    assert main(["embed", *map(str, arguments), "--out", str(out), "--quiet"]) == 0
    return read_results(out)


def read_results(out):
    """The rows of embedding.csv, the Gram matrix and the report."""
    with (out / "embedding.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    report = json.loads((out / "report.json").read_text("utf-8"))
    return rows, np.load(out / "gram.npy", allow_pickle=False), report
