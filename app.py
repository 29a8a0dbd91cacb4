"""Kernelscope. Start it with `kernelscope`, or with `streamlit run app.py`."""

from kernelscope.widgets import navigate

navigate()
