"""Each kernel's definition as a slow function of one pair of inputs. It calls no kernel's own code."""

import math
from collections import Counter
from itertools import combinations, product

import numpy as np
from scipy.linalg import expm, orth
from scipy.special import gamma, kv

import kernels as K
from kernels.systems.fitting import MIN_STEPS
from tests.support import graphs, systems


def value(kernel, a, b):
    """k(a, b), for two separate observations unless `a is b`."""
    return DEFINITIONS[type(kernel)](kernel, a, b)


def gram(kernel, X, Y):
    return np.array([[value(kernel, a, b) for b in Y] for a in X], dtype=float)


def normalized(k, a, b):
    squares = value(k.kernel, a, a) * value(k.kernel, b, b)
    return value(k.kernel, a, b) / math.sqrt(squares) if squares else 0


def gaussian_of(k, a, b):
    return math.exp(-k.gamma * (value(k.kernel, a, a) + value(k.kernel, b, b) - 2 * value(k.kernel, a, b)))


def mapped(change):
    def definition(k, a, b):
        first = change(k, a)
        return value(k.kernel, first, first if a is b else change(k, b))

    return definition


def by_step(recording):
    return np.reshape(recording, (len(recording), -1))


def columns_last(k, x):
    return by_step(x) if k.kind == "trajectories" else x


CLOSURE_RULES = {
    K.GaussianOf: gaussian_of,
    K.OnColumns: mapped(lambda k, x: np.take(columns_last(k, x), k.columns, axis=-1)),
    K.Rescaled: mapped(lambda k, x: (columns_last(k, x) - k.centre) / k.spread),
    K.OnAttributes: lambda k, a, b: value(k.kernel, a, b),
    K.Constant: lambda k, a, b: k.variance,
    K.Sum: lambda k, a, b: sum(value(part, a, b) for part in k.parts),
    K.Product: lambda k, a, b: math.prod(value(part, a, b) for part in k.parts),
    K.Scaled: lambda k, a, b: k.scale * value(k.kernel, a, b),
    K.Power: lambda k, a, b: value(k.kernel, a, b) ** k.exponent,
    K.PolynomialOf: lambda k, a, b: sum(c * value(k.kernel, a, b) ** i for i, c in enumerate(k.coefficients)),
    K.Exp: lambda k, a, b: math.exp(value(k.kernel, a, b)),
    K.Normalized: normalized,
}


def r(k, a, b):
    return np.linalg.norm((a - b) / k.length_scale)


def matern(k, a, b):
    z = math.sqrt(2 * k.nu) * r(k, a, b)
    return k.variance * (2 ** (1 - k.nu) / gamma(k.nu) * z**k.nu * kv(k.nu, z) if z else 1)


def mahalanobis(k, a, b):
    square = (a - b) @ np.linalg.solve(k.covariance or np.eye(len(a)), a - b)
    return k.variance * math.exp(-square / (2 * k.length_scale**2))


def periodic(k, a, b):
    return k.variance * math.exp(-2 * sum((np.sin(np.pi * (a - b) / k.period) / k.length_scale) ** 2))


def spectral_mixture(k, a, b):
    """Wilson and Adams's form, by the means μ and variances v of the bells."""
    total = 0
    for p, scale, w in zip(k.periods, k.length_scales, k.weights, strict=True):
        mu, v = 1 / p, 1 / (2 * math.pi * scale) ** 2
        total += w * math.prod(
            math.exp(-2 * math.pi**2 * d**2 * v) * math.cos(2 * math.pi * d * mu) for d in a - b
        )
    return total


ENVELOPES = {
    K.Bump: lambda f, x: math.exp(-sum((x - f.at) ** 2) / (2 * f.width**2)),
    K.Step: lambda f, x: 1 / (1 + math.exp((x[0] - f.at) / f.width * (-1 if f.direction == "up" else 1))),
    K.Ramp: lambda f, x: max(0, x[0] - f.at),
    K.Wave: lambda f, x: math.cos(2 * math.pi * (x[0] - f.at) / f.period),
}


def modulated(k, a, b):
    f = ENVELOPES[type(k.f)]
    return f(k.f, a) * value(k.kernel, a, b) * f(k.f, b)


ON_VECTORS = {
    K.RBF: lambda k, a, b: k.variance * math.exp(-(r(k, a, b) ** 2) / 2),
    K.Matern: matern,
    K.RationalQuadratic: lambda k, a, b: k.variance * (1 + r(k, a, b) ** 2 / (2 * k.alpha)) ** -k.alpha,
    K.Mahalanobis: mahalanobis,
    K.Periodic: periodic,
    K.Cosine: lambda k, a, b: k.variance * math.prod(np.cos(2 * np.pi * (a - b) / k.period)),
    K.SpectralMixture: spectral_mixture,
    K.Linear: lambda k, a, b: k.variance * a @ np.array(k.A or np.eye(len(a))) @ b,
    K.Polynomial: lambda k, a, b: k.variance * (a @ b + k.offset) ** k.degree,
    K.WhiteNoise: lambda k, a, b: k.variance * (a is b),
    K.CategoryKernel: lambda k, a, b: k.variance * math.prod(np.where(a == b, 1, np.exp(-np.array(k.gamma)))),
    K.Modulated: modulated,
}

PROFILES = {
    K.Discount: lambda w, t: math.exp(-w.rate * t),
    K.Window: lambda w, t: float(w.start <= t < w.start + w.length),
    K.Snapshot: lambda w, t: float(t == w.at),
}


def weight(w, size):
    if type(w) in PROFILES:
        return np.diag([PROFILES[type(w)](w, t) for t in range(size)])
    return np.eye(size) if w is None else np.diag(w) if np.ndim(w) == 1 else np.array(w)


def compound(k, A, B, q):
    """C_q(M) for M = S AᵀT B."""
    M = weight(k.S, A.shape[1]) @ A.T @ weight(getattr(k, "T", None), len(A)) @ B
    subsets = list(combinations(range(len(M)), q))
    return np.array([[np.linalg.det(M[np.ix_(i, j)]) for j in subsets] for i in subsets])


def over_orders(k, terms):
    """Either Fredholm form, from the terms of order 1, 2, …"""
    if k.form == "series":
        return sum(k.mu**q / math.factorial(q) * term for q, term in enumerate(terms, 1))
    return 1 + sum(k.mu**q * term for q, term in enumerate(terms, 1))


def trace(k, A, B):
    return np.trace(compound(k, A, B, k.q))


def determinant(k, A, B):
    return np.linalg.det(compound(k, A, B, k.q))


def fredholm(k, A, B):
    return over_orders(k, [np.trace(compound(k, A, B, q)) for q in range(1, A.shape[1] + 1)])


ON_MATRICES = {
    K.TraceKernel: trace,
    K.DeterminantKernel: determinant,
    K.FredholmKernel: fredholm,
    K.QRKernel: lambda k, A, B: np.linalg.det(orth(A).T @ orth(B)) ** 2,
}


def elementary(values, q):
    return sum(math.prod(chosen) for chosen in combinations(values, q))


def trajectory(k, a, b):
    """The sums over time, term by term."""
    seen = [systems.observability(system, k.decay, steps=150) for system in (a, b)]
    start = np.vdot(seen[0][1:] @ a.x0, seen[1][1:] @ b.x0)
    gains = []
    for system in (a, b):
        left, roots, _ = np.linalg.svd(system.P @ np.linalg.cholesky(system.S), full_matrices=False)
        gains.append(np.linalg.pinv(system.P) @ (left * roots) @ left.T)  # P⁺ (P S Pᵀ)^½
    noise = k.process * np.vdot(seen[0] @ gains[0], seen[1] @ gains[1]) + k.sensor * np.sqrt(a.R * b.R).sum()
    return k.start * start + noise / math.expm1(k.decay) + k.mean * a.mean @ b.mean


def subspace_fredholm(k, a, b):
    squares = systems.squared_cosines(a, b, k.decay)
    return over_orders(k, [elementary(squares, q) for q in range(1, len(squares) + 1)])


ON_SYSTEMS = {
    K.TrajectoryKernel: trajectory,
    K.SubspaceKernel: lambda k, a, b: elementary(systems.squared_cosines(a, b, k.decay), k.q),
    K.SubspaceFredholmKernel: subspace_fredholm,
    K.MartinKernel: lambda k, a, b: math.prod(systems.squared_cosines(a, b, k.decay)),
}


def cosines(k, A, B):
    """The inner products between orthonormal bases of two spans, made from explicit features."""
    members = [*A, *B]
    values, vectors = np.linalg.eigh(gram(k.kernel, members, members))
    features = vectors * np.sqrt(values.clip(min=0))
    bases = []
    for own in (features[: len(A)], features[len(A) :]):
        _, lengths, directions = np.linalg.svd(own, full_matrices=False)
        bases.append(directions[lengths**2 > 1e-9 * lengths[0] ** 2][: k.rank or None])
    return bases[0] @ bases[1].T


def set_order(k, A, B):
    return elementary(np.linalg.svd(cosines(k, A, B), compute_uv=False) ** 2, k.q)


def set_determinant(k, A, B):
    matrix = cosines(k, A, B)
    return np.linalg.det(matrix) ** 2 if len(matrix) == matrix.shape[1] else 0


def windows(k, y):
    return [np.ravel(y[t : t + k.window]) for t in range(len(y) - k.window + 1)]


ON_SETS = {
    K.SetKernel: set_order,
    K.SetDeterminantKernel: set_determinant,
    K.NonlinearTrajectoryKernel: lambda k, a, b: set_order(k, windows(k, a), windows(k, b)),
}


def standard(rows):
    return np.transpose([(x - x.mean()) / x.std() if np.ptp(x) else 0 * x for x in rows.T])


def course(k, recording):
    """Each step is repeated m times, so that the whole falls into m equal stretches."""
    rows = standard(by_step(recording)) if k.standardize else by_step(recording)
    if k.of == "differences":
        rows = rows[1:] - rows[:-1] if len(rows) > 1 else 0 * rows
    if k.of == "spectrum":
        turns = np.outer(range(len(rows) // 2 + 1), range(len(rows))) / len(rows)
        rows = np.abs(np.exp(-2j * np.pi * turns) @ rows) / math.sqrt(len(rows))
    return [stretch.mean(axis=0) for stretch in np.split(rows.repeat(k.steps, axis=0), k.steps)]


def raw_trace(k, a, b):
    pairs = enumerate(zip(course(k, a), course(k, b), strict=True))
    return sum(math.exp(-k.decay * t / k.steps) * x @ y for t, (x, y) in pairs) / k.steps


def delay_windows(k, recording):
    rows, offsets = by_step(recording), k.spacing * np.arange(k.taps)
    for start in range(max(len(rows) - offsets[-1], 1)):
        window = rows[np.minimum(start + offsets, len(rows) - 1)]
        if k.windows == "standardised":
            yield standard(window)
        else:
            yield window - (k.windows == "centred") * window.mean(axis=0)


def mean_over_windows(k, a, b):
    pairs = product(delay_windows(k, a), delay_windows(k, b))
    return np.mean([math.exp(-np.mean((v - w) ** 2) / (2 * k.length_scale**2)) for v, w in pairs])


def fitted(k, recording):
    rows = list(by_step(recording))
    while len(rows) - k.lags + 1 < MIN_STEPS:
        rows.append(rows[-1])
    return K.LDS.fit(rows, k.order, lags=k.lags, noise="diagonal")


ON_RECORDINGS = {
    K.RawTraceKernel: raw_trace,
    K.DelayWindowKernel: mean_over_windows,
    K.FittedSystems: mapped(fitted),
}


def heat(graph, time):
    """exp(−τL̃): a column for each starting vertex."""
    return expm(-time * graphs.laplacian(graph))


def seen_by_time(k, graph):
    """What the labels show, on the axes (time, label, starting vertex)."""
    if hasattr(k, "time"):
        return np.array([graphs.emission(graph) @ heat(graph, k.time)])
    states, gain = [np.eye(len(graph))], getattr(k, "gain", 0)
    for _ in range(k.steps):
        moved = graphs.transition(graph) @ states[-1]
        states.append(np.tanh(gain * moved) / gain if gain else moved)
    return graphs.emission(graph) @ np.array(states)


def diffusion(a, b, time):
    states = heat(a.graph, time)
    return states[:, a.number] @ states[:, b.number]


def regularized_laplacian(k, a, b):
    """∫ exp(−λt) ⟨x(t), x′(t)⟩ dt. The product of the two states is itself a linear system."""
    L, identity = graphs.laplacian(a.graph), np.eye(len(a.graph))
    rates = np.kron(L, identity) + np.kron(identity, L) + k.decay * np.eye(L.size)
    return identity.ravel() @ np.linalg.solve(rates, np.kron(identity[a.number], identity[b.number]))


def vertex_emission(k, a, b):
    seen = seen_by_time(k, a.graph)
    return np.vdot(seen[..., a.number], seen[..., b.number])


ON_VERTICES = {
    K.DiffusionKernel: lambda k, a, b: diffusion(a, b, k.time),
    K.RegularizedLaplacianKernel: regularized_laplacian,
    K.VertexEmissionKernel: vertex_emission,
    K.LabelDiffusionKernel: vertex_emission,
}


def observed(k, G, H):
    """The mean over pairs of starting vertices."""
    left, right = seen_by_time(k, G), seen_by_time(k, H)
    pairs = product(range(len(G)), range(len(H)))
    counted = [(i, j) for i, j in pairs if k.starts == "all" or G.labels[i] == H.labels[j]]
    return sum(np.vdot(left[..., i], right[..., j]) for i, j in counted) / (len(G) * len(H))


def walk_trajectory(k, graph):
    """Y: a column a time, and a row a label, or a pair of current and starting label."""
    seen = seen_by_time(k, graph)
    starts = np.ones((1, len(graph))) if k.starts == "all" else graphs.emission(graph)
    return np.hstack([seen @ start for start in starts]).T / len(graph)


def on_trajectories(function):
    return lambda k, G, H: function(k, walk_trajectory(k, G), walk_trajectory(k, H))


def product_graph(k, G, H, left, right):
    """The pairs of vertices whose labels agree, and the products of `left` and `right` between them."""
    pairs = list(product(range(len(G)), range(len(H))))
    if k.labels in ("vertices", "both"):
        pairs = [(i, j) for i, j in pairs if G.labels[i] == H.labels[j]]
    W = np.zeros((len(pairs), len(pairs)))
    for (row, (i, j)), (column, (u, v)) in product(enumerate(pairs), repeat=2):
        if k.labels in ("none", "vertices") or G.edge_labels.get((i, u)) == H.edge_labels.get((j, v)):
            W[row, column] = left[i, u] * right[j, v]
    return pairs, W


def random_walk(k, G, H):
    _, W = product_graph(k, G, H, G.adjacency, H.adjacency)
    return np.linalg.inv(np.eye(len(W)) - k.weight * W).sum()


def n_step_walk(k, G, H):
    _, W = product_graph(k, G, H, G.adjacency, H.adjacency)
    return sum(np.linalg.matrix_power(k.weight * W, t).sum() for t in range(k.steps + 1))


def marginalized(k, G, H):
    steps, stops = [], []
    for graph in (G, H):
        steps.append(np.array([(1 - k.stop) * row / (row.sum() or 1) for row in graph.adjacency]))
        stops.append([k.stop if row.any() else 1 for row in graph.adjacency])
    pairs, W = product_graph(k, G, H, *steps)
    both_stop = np.array([stops[0][i] * stops[1][j] for i, j in pairs])
    return np.linalg.solve(np.eye(len(W)) - W, both_stop).sum() / (len(G) * len(H))


def same_trees(k, G, H):
    """Whether the trees around two vertices match, depth by depth, with no colours in between."""
    same = np.array([[a == b for b in H.labels] for a in G.labels])
    for _ in range(k.rounds + 1):
        yield same
        deeper = np.zeros_like(same)
        for i, j in np.argwhere(same).tolist():
            unmatched = np.flatnonzero(H.adjacency[j]).tolist()
            for u in np.flatnonzero(G.adjacency[i]).tolist():
                bond = G.edge_labels.get((i, u))
                fitting = [v for v in unmatched if same[u, v]]
                if k.edge_labels:
                    fitting = [v for v in fitting if H.edge_labels.get((j, v)) == bond]
                if not fitting:
                    break
                unmatched.remove(fitting[0])
            else:
                deeper[i, j] = not unmatched
        same = deeper


def subtrees(k, G, H):
    """A colour on m vertices of G and n of H gives mn pairs, each of which counts (mn)^(p − 1)."""
    pairs = [np.outer(same.sum(axis=1), same.sum(axis=0))[same > 0] for same in same_trees(k, G, H)]
    return sum(k.weight**t * np.sum(counts ** (k.power - 1.0)) for t, counts in enumerate(pairs))


ON_GRAPHS = {
    K.WeisfeilerLehmanKernel: subtrees,
    K.RandomWalkKernel: random_walk,
    K.NStepWalkKernel: n_step_walk,
    K.MarginalizedKernel: marginalized,
    K.LabelEmissionKernel: observed,
    K.GraphDiffusionKernel: observed,
    K.NonlinearWalkKernel: observed,
    K.WalkTraceKernel: on_trajectories(trace),
    K.WalkDeterminantKernel: on_trajectories(determinant),
    K.WalkFredholmKernel: on_trajectories(fredholm),
}


def n_grams(k, a, b):
    """For ASCII letters and spaces."""
    counts = []
    for text in (a, b):
        text = text.lower() if k.ignore_case else text
        units = text.split() if k.unit == "words" else text
        counts.append(Counter(tuple(units[i : i + k.n]) for i in range(len(units) - k.n + 1)))
    return sum(count * counts[1][run] for run, count in counts[0].items())


DEFINITIONS = {
    **CLOSURE_RULES,
    **ON_VECTORS,
    **ON_MATRICES,
    **ON_SYSTEMS,
    **ON_SETS,
    **ON_RECORDINGS,
    **ON_VERTICES,
    **ON_GRAPHS,
    K.NGramKernel: n_grams,
}
