"""The baseline of `feel`: Explore's matrix, spectrum and samples with `st.slider` and `st.plotly_chart`."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from kernels import RBF, Spectrum

st.set_page_config(layout="wide")
x = np.linspace(-3, 3, 200)
gram = RBF(st.sidebar.slider("length scale", 0.05, 3.0, 0.7, 0.04))(x)
spectrum = Spectrum(gram)
figures = [
    go.Figure(go.Heatmap(z=gram, x=x, y=x)),
    go.Figure(go.Scatter(y=np.abs(spectrum.values), mode="markers"), {"yaxis_type": "log"}),
    go.Figure([go.Scatter(x=x, y=sample) for sample in spectrum.samples(3)]),
]
for column, figure in zip(st.columns(3), figures, strict=True):
    column.plotly_chart(figure, height=320)
