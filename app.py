"""Kernelscope. Start it with `kernelscope`, or with `streamlit run app.py`."""

from kernelscope.hosts.streamlit import navigate

navigate()
